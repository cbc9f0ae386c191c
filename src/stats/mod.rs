//! Tallies, and the figures and intervals that follow from them.

mod bins;
mod counter;
#[cfg(test)]
mod coverage;
mod difference;
mod distribution;
#[cfg(test)]
mod error_rates;
mod figure;
mod tally;

pub use figure::Figure;

pub(crate) use bins::Bins;
pub(crate) use counter::Counter;
pub(crate) use difference::{Difference, Strictness, Verdict};
pub(crate) use tally::Tally;
