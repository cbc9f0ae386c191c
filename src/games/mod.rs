//! The games: each module has the types that a bot for it meets.

pub mod baohuang;
pub mod bulls_cows;
pub mod cat_fishing;
pub mod mahjong;
pub mod pig_kill;
