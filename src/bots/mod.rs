//! Bots that serve any game.

mod search;

pub(crate) use search::Search;
