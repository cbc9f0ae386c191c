//! Mahjong's tests, and what they share.

mod audit;
mod exact;
mod figures;
mod golden;
mod patterns;
mod reading;
mod shanten;
mod table;

use super::*;
use crate::game::suite;

fn game(options: &str) -> Mahjong {
    suite::game(options)
}

fn hand(text: &str) -> Hand {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn tiles(text: &str) -> Vec<Tile> {
    notation::tiles(text).unwrap()
}

fn kinds(text: &str) -> Kinds {
    tiles(text).into_iter().fold(Kinds::NONE, |kinds, tile| kinds | Kinds::only(tile))
}
