//! The games: each module has the types that a bot for it meets. Cat Fishing has none,
//! since nobody decides anything in it.

pub mod baohuang;
pub mod bulls_cows;
mod cat_fishing;
pub mod mahjong;
pub mod pig_kill;

use std::any::TypeId;

use crate::game::{BotInfo, Entry, Game};
use crate::text;

/// Every game, in the order of `paiju list` and of a run.
pub(crate) const ALL: &[Entry] = &[
    Entry::of::<pig_kill::PigKill>(),
    Entry::of::<cat_fishing::CatFishing>(),
    Entry::of::<bulls_cows::BullsCows>(),
    Entry::of::<mahjong::Mahjong>(),
    Entry::of::<baohuang::Baohuang>(),
];

/// The game with this name or alias.
pub(crate) fn find(typed: &str) -> Result<Entry, String> {
    if typed.contains('=') {
        return Err(format!(
            "'{typed}' is not a game: give each option its own --set, and each bot its own --bot"
        ));
    }
    let by_alias =
        ALL.iter().find(|game| game.info.aliases.iter().any(|alias| text::same_name(alias, typed)));
    by_alias.map_or_else(|| text::find("game", typed, ALL, |game| game.info.name), Ok).copied()
}

/// Whether some game has a rule option of this name.
pub(crate) fn is_option(typed: &str) -> bool {
    ALL.iter().flat_map(|game| game.info.options).any(|option| text::same_name(option.name, typed))
}

pub(crate) fn name_of<G: Game>() -> &'static str {
    ALL.iter()
        .find(|game| game.type_id == TypeId::of::<G>())
        .expect("every game is listed")
        .info
        .name
}

/// A built-in bot that takes no parameters.
const fn plain_bot(name: &'static str, meaning: &'static str) -> BotInfo {
    BotInfo { name, meaning, params: &[] }
}
