//! Monte Carlo strategy analysis for five Chinese games: Pig Kill, Cat Fishing, 1A2B, Mahjong and
//! Baohuang. The same experiment gives the same figures with any number of threads.
//!
//! ```
//! let results = paiju::Experiment::new("pig-kill").deals(20_000).set("pigs=4..5").run()?;
//! for configuration in results.configurations() {
//!     let (low, high) = configuration.metric("lord_win").unwrap().interval().unwrap();
//!     println!("{} pigs: {low:.3} to {high:.3}", configuration.option("pigs").unwrap());
//! }
//! # Ok::<(), paiju::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Run an experiment and read its figures | [`Experiment`] |
//! | Write a bot | [`Bot`], and your game's module in [`games`] |
//! | Use that bot in every `paiju` command | [`Cli`] |
//! | Compute an optimal 1A2B guess tree | [`games::bulls_cows::Solver`] |

mod bots;
mod cli;
mod error;
mod experiment;
mod game;
pub mod games;
mod input;
mod library;
mod output;
mod results;
mod runner;
mod stats;
mod text;

pub use cli::Cli;
pub use error::{Error, ErrorKind, ParseError};
pub use game::{Bot, BotError, Game, Seat, Stream};
pub use library::Experiment;
pub use results::{Configuration, Results};
pub use stats::Figure;
