//! What results call a game and its places, metrics and labels.

use super::{Wording, phrase};
use crate::engine::Place;
use crate::experiment::Config;
use crate::game::{GameInfo, Lang, Metric, MetricKind, UNREPORTED};
use crate::runner::GroupKey;

/// "Pig Kill 猪国杀". For a Chinese reader the Chinese name comes first.
pub fn game_title(game: &GameInfo, lang: Lang) -> String {
    phrase!(lang, "{english} {chinese}", english = game.title, chinese = game.aliases[0])
}

/// Some text that a game has declared.
fn declared(game: &GameInfo, text: &str, lang: Lang) -> String {
    (game.vocabulary.name)(text, lang).unwrap_or_else(|| lang.word(text).into())
}

/// What a metric measures. That of a user's own is its definition, which has no entry in the table.
pub fn meaning(game: &GameInfo, metric: &Metric<'_>, lang: Lang) -> String {
    declared(game, metric.meaning, lang)
}

/// What goes along the axis of a metric's histogram: in English its name, such as `turns`.
pub fn unit(game: &GameInfo, metric: &Metric<'_>, lang: Lang) -> String {
    if lang == Lang::En { metric.name.into() } else { meaning(game, metric, lang) }
}

/// A metric's value. A label that is a seat's number becomes the seat's name, where seats have names.
pub fn value(game: &GameInfo, metric: &Metric<'_>, value: i64, lang: Lang) -> String {
    let shown = metric.show(value);
    match metric.kind {
        _ if value == UNREPORTED => phrase!(lang, "unreported"),
        MetricKind::Label(_) => {
            let seat = shown.parse().ok().and_then(|seat| seat_name(game, seat, lang));
            seat.unwrap_or_else(|| declared(game, &shown, lang))
        }
        _ => shown,
    }
}

/// The values that make a group of `--by`.
pub fn group(config: &Config, split: &[usize], key: GroupKey, lang: Lang) -> Vec<String> {
    let show = |(&cell, own)| value(config.info(), &config.declared(cell), own, lang);
    split.iter().zip(key.values()).map(show).collect()
}

fn seat_name(game: &GameInfo, number: usize, lang: Lang) -> Option<String> {
    Some(lang.word(game.vocabulary.seats.get(number.checked_sub(1)?)?).into())
}

pub fn seat(game: &GameInfo, seat: usize, lang: Lang) -> String {
    seat_name(game, seat, lang).unwrap_or_else(|| phrase!(lang, "seat {seat}", seat))
}

/// When the bots rotate, the one that was given seat 2 sits everywhere in turn, and is "player 2".
pub fn place_title(place: Place, config: &Config, lang: Lang) -> String {
    match place {
        Place::Seat(seat) if config.rotate => phrase!(lang, "player {seat}", seat),
        Place::Seat(own) => seat(config.info(), own.number(), lang),
        Place::Named(_) => lang.word(&place.name(config.info())).into(),
    }
}

/// A place together with its bot. A bot that rotates has no seat, so its name comes first.
pub fn place_and_bot(place: Place, bot: &str, config: &Config, lang: Lang) -> String {
    let (name, note) = match (place_title(place, config, lang), place) {
        (title, Place::Seat(_)) if config.rotate => (bot.into(), title),
        (title, _) if config.lineup.0.len() > 1 => (title, bot.into()),
        (title, _) => return title,
    };
    phrase!(lang, "{name} ({note})", name, note)
}

/// The text with a capital, to start a sentence or a heading. A user's own definition keeps its case, and so
/// does a name at the start of a Chinese text.
pub fn capitalised(mut text: String) -> String {
    if text.is_ascii()
        && text.split(' ').next().is_some_and(|word| !word.is_empty() && !word.contains('='))
    {
        text[..1].make_ascii_uppercase();
    }
    text
}

#[cfg(test)]
mod tests {
    use itertools::chain;

    use super::*;
    use crate::engine::Registry;

    #[test]
    fn a_name_that_one_types_gets_no_capital() {
        let texts = ["the lead of a", "long=turns>9", "careful 领先", ""];
        assert_eq!(
            texts.map(|text| capitalised(text.into())),
            ["The lead of a", texts[1], texts[2], ""]
        );
    }

    #[test]
    fn all_that_a_game_declares_has_chinese_words() {
        let mut missing = Vec::new();
        for game in Registry::standard().games.iter().map(|game| game.info) {
            let places = game.places.iter().flat_map(|place| [place.name, place.meaning]);
            let texts = chain!(
                [game.summary],
                game.vocabulary.seats.iter().copied(),
                game.options.iter().map(|option| option.meaning),
                game.bots.iter().map(|bot| bot.meaning),
                places,
                game.metrics.iter().map(|metric| metric.meaning),
                game.metrics.iter().flat_map(|metric| metric.labels()).map(String::as_str),
            );
            // Ranks, numbers and line-ups such as MZFFZ are the same in both languages.
            let has_words = |text: &&str| text.contains(|c: char| c.is_ascii_lowercase());
            missing.extend(
                texts.filter(has_words).filter(|text| declared(game, text, Lang::Zh).is_ascii()),
            );
        }
        assert!(missing.is_empty(), "zh.toml lacks {missing:#?}");
    }
}
