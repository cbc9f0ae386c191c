//! Monte Carlo strategy analysis for five Chinese games.

mod game;
pub mod games;
mod text;

pub use game::{Game, Seat, Stream};
