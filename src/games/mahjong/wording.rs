//! What people call tiles, sets, patterns and moves. All but the patterns can be typed back.

use itertools::Itertools;

use super::notation::{self, NUMERALS};
use super::{Action, Meld, Pattern, Suit, Tile};
use crate::game::{Lang, say};

pub(super) const HONOURS: [&str; 7] = ["East", "South", "West", "North", "White", "Green", "Red"];

/// One tile in a sentence: `5p` and `7z (Red)`, or 五饼 and 红中.
pub(super) fn tile(tile: Tile, lang: Lang) -> String {
    match (lang, notation::chinese_names(tile)) {
        (Lang::Zh, Some((full, _))) => full.into(),
        (Lang::En, _) if tile.suit() == Suit::Honours => {
            format!("{tile} ({})", HONOURS[tile.rank() - 1])
        }
        _ => tiles([tile], lang),
    }
}

/// Tiles in the order given, a word for each run of the same suit: `123m 11z`, or 一二三万 东东.
pub(super) fn tiles(tiles: impl IntoIterator<Item = Tile>, lang: Lang) -> String {
    let stretches = tiles.into_iter().chunk_by(|tile| tile.suit());
    let words = stretches.into_iter().map(|(suit, stretch)| match lang {
        Lang::En => format!("{}{}", stretch.map(Tile::rank).format(""), suit.letter()),
        Lang::Zh => stretch.map(chinese_rank).join("") + ["万", "饼", "条", "", ""][suit as usize],
    });
    words.collect::<Vec<_>>().join(" ")
}

fn chinese_rank(tile: Tile) -> String {
    notation::chinese_names(tile)
        .map_or_else(|| NUMERALS[tile.rank() - 1].into(), |(_, short)| short.into())
}

pub(super) fn meld(meld: Meld, lang: Lang) -> String {
    match (meld.lowest(), meld.is_exposed()) {
        (None, _) => say!(lang, "{meld}", "(暗杠)"),
        (_, true) => format!("[{}]", tiles(meld.tiles(), lang)),
        (_, false) => format!("({})", tiles(meld.tiles(), lang)),
    }
}

/// Melds, and then concealed tiles.
pub(super) fn hand(melds: &[Meld], held: impl IntoIterator<Item = Tile>, lang: Lang) -> String {
    melds.iter().map(|&set| meld(set, lang)).chain([tiles(held, lang)]).join(" ")
}

/// The wind of the seat with this index.
pub(super) fn wind(seat: usize, lang: Lang) -> &'static str {
    match lang {
        Lang::En => HONOURS[seat],
        Lang::Zh => ["东", "南", "西", "北"][seat],
    }
}

pub(super) fn pattern(pattern: Pattern, lang: Lang) -> String {
    match lang {
        Lang::En => pattern.name().replace('_', " "),
        Lang::Zh => pattern.chinese().into(),
    }
}

/// The Chinese name of a value of the metric `pattern`.
pub(super) fn label(value: &str, lang: Lang) -> Option<String> {
    let found = Pattern::ALL.iter().find(|pattern| pattern.name() == value);
    found.filter(|_| lang == Lang::Zh).map(|pattern| pattern.chinese().into())
}

pub(super) fn action(action: Action, lang: Lang) -> String {
    let named = |verb, named| format!("{verb}{}", tile(named, lang));
    match action {
        _ if lang == Lang::En => action.to_string(),
        Action::Discard(tile) => named("打", tile),
        Action::Ready(tile) => named("报听", tile),
        Action::Chow(_) => {
            format!("吃{}", tiles(action.claimed_meld().into_iter().flat_map(Meld::tiles), lang))
        }
        Action::Pung(tile) => named("碰", tile),
        Action::Kong(tile) => named("杠", tile),
        Action::Win => "胡".into(),
        Action::Pass => "过".into(),
        Action::Fault(_) => "犯规".into(),
    }
}

/// A list of moves for a prompt: `pass, pung 5p or chow 345p`.
pub(super) fn choices(actions: &[Action], lang: Lang) -> String {
    let spelt: Vec<_> = actions.iter().map(|&choice| action(choice, lang)).collect();
    match lang {
        Lang::En => crate::text::list(&spelt, "or"),
        Lang::Zh => spelt.join("、"),
    }
}
