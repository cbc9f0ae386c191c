//! Tallies, and the figures and intervals that follow from them.

mod bins;
mod counter;
mod difference;
mod distribution;
mod effects;
mod figure;
mod influence;
mod tally;

pub use figure::Figure;

pub(crate) use bins::Bins;
pub(crate) use counter::Counter;
pub(crate) use difference::{Difference, Margin, Significance, Verdict};
pub(crate) use effects::{Effects, Factor, Interaction, MainEffect};
pub(crate) use influence::Influence;
pub(crate) use tally::Tally;
