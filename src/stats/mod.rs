//! Tallies, and the figures and intervals that follow from them.

mod counter;
#[cfg(test)]
mod coverage;
mod distribution;
mod figure;
mod tally;

pub use figure::Figure;

pub(crate) use counter::Counter;
pub(crate) use tally::Tally;
