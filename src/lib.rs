//! Monte Carlo strategy analysis for Chinese games: Mahjong, Official Mahjong, Baohuang, Pig Kill,
//! Cat Fishing and 1A2B. The same experiment gives the same figures with any number of threads.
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
//! | Test it on one position | [`Experiment::decision`] |
//! | Use that bot in every `paiju` command | [`Cli`] |
//! | Compute an optimal 1A2B guess tree | [`games::bulls_cows::Solver`] |

// Each module uses only those before it in this order, and `tests/cli/layers.rs` checks that:
// text, error, input, game, games, playout, bots, engine, stats, experiment, runner, store, output,
// api, cli, embed.
mod api;
mod bots;
mod cli;
#[doc(hidden)]
pub mod embed;
mod engine;
mod error;
mod experiment;
mod game;
pub mod games;
mod input;
mod output;
mod playout;
mod runner;
mod stats;
mod store;
mod text;

pub use api::{Configuration, Experiment, Results};
pub use cli::Cli;
pub use engine::Decision;
pub use error::{Error, ErrorKind, ParseError};
pub use game::{Bot, BotError, Game, Seat, Stream};
pub use stats::Figure;
