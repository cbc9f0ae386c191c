//! The first results of a folder, which are shown, together with what varies over all of them.

use std::collections::HashSet;

use indexmap::IndexMap;
use itertools::{Itertools, chain};

use super::verdict::Verdicts;
use super::{MOST_COMPARISONS, MOST_ROWS};
use crate::experiment::Config;
use crate::game::Lang;
use crate::runner::{ConfigResult, JobResult};
use crate::text;

/// All that can tell a configuration's results from another's of the same game, by name.
pub fn facts(config: &Config, deals: u64) -> impl Iterator<Item = (&'static str, String)> {
    let options = config.options.iter().map(|(setting, value)| (setting.name, value.to_string()));
    let rest = [
        ("hand", config.hands.join("; ")),
        ("given", config.given_text()),
        ("bots", config.bots()),
        ("rotate", config.rotate.to_string()),
        ("seed", config.seed.to_string()),
        ("deals", text::count(deals)),
    ];
    chain!(options, rest)
}

/// Which of the [`facts`] differ among some configurations of one game.
#[derive(Default)]
pub struct Varying {
    first: Vec<String>,
    names: HashSet<&'static str>,
}

impl Varying {
    fn add(&mut self, config: &Config, deals: u64) {
        for (position, (name, value)) in facts(config, deals).enumerate() {
            match self.first.get(position) {
                None => self.first.push(value),
                Some(first) => self.names.extend((*first != value).then_some(name)),
            }
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }
}

/// Some configurations of one game, from runs.
#[derive(Default)]
pub struct Grid {
    /// The first of them.
    pub shown: Vec<ConfigResult>,
    pub count: usize,
    pub varying: Varying,
    /// The metrics whose tallies are not the same in all of them.
    pub differing: HashSet<String>,
    pub has_unfinished: bool,
}

impl Grid {
    pub fn add(&mut self, one: ConfigResult) {
        self.count += 1;
        self.varying.add(&one.config, one.deals);
        self.has_unfinished |= one.whole().unfinished() > 0;
        if let Some(first) = self.shown.first() {
            for (cell, metric) in one.config.tallied() {
                let in_first = first.config.metric(metric.name).map(|at| &first.tallies.whole[at]);
                if in_first.is_some_and(|tally| *tally != one.tallies.whole[cell]) {
                    self.differing.insert(metric.name.into());
                }
            }
        }
        self.shown.extend((self.count <= MOST_ROWS).then_some(one));
    }
}

/// The comparisons of a folder.
#[derive(Default)]
pub struct Comparisons {
    shown: Vec<JobResult>,
    pub count: usize,
    /// By game.
    varying: IndexMap<&'static str, Varying>,
}

impl Comparisons {
    pub fn add(&mut self, result: JobResult) {
        let config = result.job.first();
        self.varying.entry(config.info().name).or_default().add(config, result.tallies.deals);
        self.count += 1;
        self.shown.extend((self.count <= MOST_COMPARISONS).then_some(result));
    }

    /// Those of the first comparisons.
    pub fn verdicts(&self, lang: Lang) -> Vec<Verdicts<'_>> {
        let varying = |result: &JobResult| &self.varying[result.job.first().info().name];
        self.shown
            .iter()
            .filter_map(|result| Verdicts::of(result, varying(result), lang))
            .collect_vec()
    }
}
