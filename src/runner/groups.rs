//! The groups that `--by` makes.

use crate::error::{Error, Result};
use crate::experiment::{Config, MAX_CROSSED};
use crate::text;

const MAX_GROUPS: usize = 10_000;

/// A group's values of the metrics of its split. Keys sort by value, with unreported ones last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GroupKey([i64; MAX_CROSSED]);

impl GroupKey {
    #[inline]
    pub fn new(values: impl IntoIterator<Item = i64>) -> Self {
        let mut key = Self::default();
        // The mark of an unreported value is the least number, and this makes it the greatest.
        key.0.iter_mut().zip(values).for_each(|(part, value)| *part = value.wrapping_sub(1));
        key
    }

    /// Reads the values of a split's metrics, as [`shown`](Self::shown) gives them, with colons between.
    pub fn parse(config: &Config, split: &[usize], typed: &str) -> Result<Self, String> {
        let values = typed.splitn(split.len(), ':').chain(std::iter::repeat(""));
        let values =
            split.iter().zip(values).map(|(&cell, value)| config.declared(cell).parse(value));
        values.collect::<Result<Vec<_>, _>>().map(Self::new)
    }

    /// The key of some of the split's metrics, by their positions in it.
    pub fn part(self, positions: &[usize]) -> Self {
        Self::new(positions.iter().map(|&at| self.0[at].wrapping_add(1)))
    }

    /// The values of the split's metrics, and after them some that mean nothing.
    pub fn values(self) -> [i64; MAX_CROSSED] {
        self.0.map(|part| part.wrapping_add(1))
    }

    /// The values as the CSV files have them.
    pub fn shown(self, config: &Config, split: &[usize]) -> Vec<String> {
        split
            .iter()
            .zip(self.values())
            .map(|(&cell, own)| config.declared(cell).show(own))
            .collect()
    }
}

/// Stops a run if a split has too many groups. `counts` has their number for each split. The first release
/// had no limit, so a split by one standard metric still has none.
pub(super) fn check_counts(config: &Config, counts: impl Iterator<Item = usize>) -> Result<()> {
    let is_limited =
        |split: &[usize]| split.len() > 1 || split[0] >= config.info().standard_metrics();
    match config
        .by
        .iter()
        .zip(counts)
        .find(|&(split, count)| count > MAX_GROUPS && is_limited(split))
    {
        None => Ok(()),
        Some((split, _)) => Err(Error::failed(format!(
            "--by {} makes more groups than the limit of {}: split by bins instead, as in --metric 'band={}/25*25' --by band",
            config.split_name(split),
            text::count(MAX_GROUPS as u64),
            config.declared(split[0]).name
        ))),
    }
}
