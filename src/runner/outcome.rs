//! All that is tallied of one configuration.

use std::collections::BTreeMap;

use crate::experiment::Config;
use crate::stats::Tally;

/// The tallies of some deals of one configuration: one for each cell of its rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub deals: u64,
    pub whole: Vec<Tally>,
    /// For each metric of [`Config::by`], the tallies of the deals with each of its values.
    pub by: Vec<BTreeMap<i64, Vec<Tally>>>,
}

impl Outcome {
    pub fn new(config: &Config) -> Self {
        Self {
            deals: 0,
            whole: vec![Tally::default(); config.width()],
            by: vec![BTreeMap::new(); config.by.len()],
        }
    }

    pub fn add(&mut self, other: &Self) {
        fn add_each(sums: &mut Vec<Tally>, tallies: &[Tally]) {
            sums.resize(tallies.len(), Tally::default());
            sums.iter_mut().zip(tallies).for_each(|(sum, tally)| sum.add(tally));
        }
        self.deals += other.deals;
        add_each(&mut self.whole, &other.whole);
        for (groups, others) in self.by.iter_mut().zip(&other.by) {
            others
                .iter()
                .for_each(|(&value, tallies)| add_each(groups.entry(value).or_default(), tallies));
        }
    }
}
