//! Bots that serve any game.

mod guests;
mod process;
mod program;
mod search;

pub(crate) use guests::{DEFAULT_MOVE_TIMEOUT, Guests, Maker, is_plain_name};
pub(crate) use process::kill_all;
pub(crate) use search::Search;
