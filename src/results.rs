//! The figures of a run, by name.

use crate::experiment::{Config, Job, Numbers};
use crate::game::{MetricKind, Spot, Stakes};
use crate::output::Span;
use crate::runner::{Outcome, Tallied};
use crate::stats::{Figure, Tally};
use crate::text;

/// What an [`Experiment`](crate::Experiment) found.
#[derive(Clone, Debug)]
pub struct Results {
    pub(crate) configurations: Vec<Configuration>,
    pub(crate) skipped: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

impl Results {
    /// One for each cell of the grid that could be played, in order.
    pub fn configurations(&self) -> &[Configuration] {
        &self.configurations
    }

    /// The impossible cells of the grid, each with its reason.
    pub fn skipped(&self) -> &[String] {
        &self.skipped
    }

    /// What the command would warn of, such as a bot that later calls left with no place.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// One game under one choice of options and bots, with its figures. Names are those of
/// `paiju list GAME`; one that does not apply gives `None`.
#[derive(Clone, Debug)]
pub struct Configuration {
    pub(crate) number: usize,
    pub(crate) config: Config,
    pub(crate) deals: u64,
    pub(crate) outcome: Outcome,
}

impl Configuration {
    /// Its number from 1, as in the `config` column.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The game's name.
    pub fn game(&self) -> &str {
        self.config.info().name
    }

    /// The value of a rule option.
    pub fn option(&self, name: &str) -> Option<String> {
        let found =
            self.config.options.iter().find(|(setting, _)| text::same_name(setting.name, name));
        found.map(|(_, value)| value.to_string())
    }

    /// Who played, as in the `bots` column.
    pub fn bots(&self) -> String {
        self.config.bots()
    }

    /// How many deals were played.
    pub fn deals(&self) -> u64 {
        self.deals
    }

    /// The mean of a number, or the rate of a yes-or-no metric.
    pub fn metric(&self, name: &str) -> Option<Figure> {
        self.whole().metric(self.config.metric(name)?)
    }

    /// As [`metric`](Self::metric), over the games in which the metric `by` had `value`. The
    /// experiment must have been split [`by`](crate::Experiment::by) it.
    pub fn metric_by(&self, name: &str, by: &str, value: &str) -> Option<Figure> {
        let by = self.config.metric(by)?;
        let value = self.config.info().metrics[by].parse(value).ok()?;
        self.groups().find(|group| group.by == Some((by, value)))?.metric(self.config.metric(name)?)
    }

    /// How often a metric had `value`, out of the games that report it.
    pub fn share(&self, metric: &str, value: &str) -> Option<Figure> {
        let metric = self.config.metric(metric)?;
        let wanted = self.config.info().metrics[metric].parse(value).ok()?;
        Some(Figure::share_of(&self.outcome.whole[metric], |value| value == wanted))
    }

    /// How often a role, a side or a seat (`"1"`) won.
    pub fn win(&self, place: &str) -> Option<Figure> {
        self.whole().win(self.spot(place)?)
    }

    /// The mean payoff of a role, a side or a seat (`"1"`).
    pub fn payoff(&self, place: &str) -> Option<Figure> {
        self.whole().payoff(self.spot(place)?)
    }

    fn spot(&self, place: &str) -> Option<usize> {
        let wanted = Spot::parse(self.config.info(), place).ok()?;
        self.config.spots.iter().position(|&spot| spot == wanted)
    }

    pub(crate) fn whole(&self) -> Group<'_> {
        Group { config: &self.config, by: None, tallies: &self.outcome.whole }
    }

    /// The groups that `--by` makes.
    pub(crate) fn groups(&self) -> impl Iterator<Item = Group<'_>> {
        self.outcome.groups(&self.config.by).map(|(by, tallies)| Group {
            config: &self.config,
            by: Some(by),
            tallies,
        })
    }
}

/// A job with what has been tallied of it.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub job: Job,
    pub numbers: Numbers,
    pub tallied: Tallied,
    /// For each configuration of a stored job, where its rows are.
    pub rows: Vec<Vec<Span>>,
}

impl Played {
    pub fn configurations(&self) -> impl Iterator<Item = Configuration> {
        let numbered =
            self.job.configs.iter().zip(&self.tallied.configs).zip(self.numbers.config..);
        numbered.map(|((config, outcome), number)| Configuration {
            number,
            config: config.clone(),
            deals: self.tallied.deals,
            outcome: outcome.clone(),
        })
    }
}

/// The games of a configuration: all of them, or those with one value of a metric.
#[derive(Clone, Copy)]
pub(crate) struct Group<'a> {
    pub config: &'a Config,
    /// The metric and its value.
    pub by: Option<(usize, i64)>,
    pub tallies: &'a [Tally],
}

impl<'a> Group<'a> {
    /// `None` for a label.
    pub fn metric(self, metric: usize) -> Option<Figure> {
        match self.config.info().metrics[metric].kind {
            MetricKind::Number => Some(Figure::mean_of(&self.tallies[metric])),
            MetricKind::Rate => Some(Figure::share_of(&self.tallies[metric], |value| value == 1)),
            MetricKind::Label(_) => None,
        }
    }

    /// The payoffs of a spot, by its position in [`Config::spots`].
    pub fn payoffs(self, spot: usize) -> &'a Tally {
        &self.tallies[self.config.info().metrics.len() + spot]
    }

    pub fn win(self, spot: usize) -> Option<Figure> {
        (self.config.stakes != Stakes::Payoffs)
            .then(|| Figure::share_of(self.payoffs(spot), |payoff| payoff > 0))
    }

    pub fn payoff(self, spot: usize) -> Option<Figure> {
        (self.config.stakes != Stakes::Wins).then(|| Figure::mean_of(self.payoffs(spot)))
    }
}
