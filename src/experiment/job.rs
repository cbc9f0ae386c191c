//! The unit of work: configurations that play the same deals and stop together.

use std::hash::Hash;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Comparison, Config, ShardBlocks, StopRule};

/// One configuration of a run, or all those of one comparison.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Job {
    /// Distinct, and all of one game under the same options.
    pub configs: Vec<Config>,
    pub comparison: Option<Comparison>,
    /// How many deals to play, or with a stopping rule the most.
    pub deals: u64,
    pub stop: Option<StopRule>,
    /// The blocks of deals that this shard plays: all of them in a whole run.
    pub share: ShardBlocks,
}

/// The numbers, from 1, of a job in the `config` and `comparison` columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct JobNumbers {
    /// The number of the job's first configuration. Its others are numbered in order from there.
    pub config: usize,
    /// The number of the job's comparison, if it has one.
    pub comparison: usize,
}

/// A job that a later table of a sweep asks for again. It is played once, and reported with both tables.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Repeat {
    /// The position of the later table.
    pub request: usize,
    /// The number of the job's first configuration.
    pub config: usize,
}

impl Job {
    /// The first configuration, for reading what they all share: the game, options and metrics.
    pub fn first(&self) -> &Config {
        &self.configs[0]
    }

    /// The names of the users' bots that play, perhaps with repeats.
    pub fn user_bots(&self) -> impl Iterator<Item = &str> {
        let bots = self.configs.iter().flat_map(|config| &config.lineup.0).map(|(_, bot)| bot);
        bots.filter(|bot| !bot.is_builtin).map(|bot| bot.name.as_str())
    }

    /// How many deals are to be played at most: all of them, or those of this shard.
    pub fn own_deals(&self) -> u64 {
        self.share.count(self.deals)
    }

    /// What stored work is matched by. Jobs that differ only in their deals or precision continue one another.
    pub fn identity(&self) -> impl Eq + Hash + '_ {
        (&self.configs, &self.comparison, self.stop.as_ref().map(StopRule::subject))
    }

    /// The flags that make the job what it is, for messages.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        let bots = self.comparison.iter().flat_map(Comparison::flags);
        let stop = self.stop.iter().map(|stop| match stop {
            StopRule::UntilDecided => "--until-decided".into(),
            StopRule::Precision { metric, half_width } => format!(
                "--precision {}{half_width}",
                metric.iter().map(|name| format!("{name}=")).join("")
            ),
        });
        self.configs
            .iter()
            .flat_map(Config::flags)
            .chain(bots)
            .chain(stop)
            .chain(self.user_bots().map(|name| format!("your own bot {name}")))
    }

    /// Where a bot's payoffs are, place by place: each is a configuration, and a cell of its rows.
    pub fn payoff_cells(&self, comparison: &Comparison, bot: usize) -> Vec<(usize, usize)> {
        let cell = |(at, &seating): (usize, &usize)| {
            let (config, place) = (&self.configs[seating], at / comparison.repeats());
            let position = config.places.iter().position(|&own| own == comparison.places[place]);
            (seating, config.metric_cells() + position.expect("every side is tallied"))
        };
        comparison.seatings[bot].iter().enumerate().map(cell).collect()
    }
}

impl JobNumbers {
    pub const FIRST: Self = Self { config: 1, comparison: 1 };

    pub fn after(self, job: &Job) -> Self {
        Self {
            config: self.config + job.configs.len(),
            comparison: self.comparison + usize::from(job.comparison.is_some()),
        }
    }
}
