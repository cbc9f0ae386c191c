//! What to play: a user's request, and the configurations that its grids expand to.

mod bot_grid;
mod condition;
mod config;
mod grid;
mod plan;
mod request;

pub(crate) use condition::Condition;
pub(crate) use config::Config;
pub(crate) use plan::{Plan, single_options};
pub(crate) use request::Request;

pub(crate) const MAX_DEALS: u64 = 1_000_000_000_000;
/// Fifteen digits, which a spreadsheet keeps whole.
pub(crate) const MAX_SEED: u64 = 999_999_999_999_999;
pub(crate) const MAX_CONFIGS: usize = 100_000;
