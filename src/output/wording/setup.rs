//! What a reader who has never run paiju must be told first: the game, its rules, the bots and the hands.

use itertools::Itertools;

use super::{Wording, is_changed, names, phrase};
use crate::bots::BotSpec;
use crate::experiment::Config;
use crate::game::{CardRow, GameInfo, Lang};

/// The most bots that are described.
const MOST_BOTS: usize = 12;

/// A name as it is typed, and what it means.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Term {
    pub name: String,
    pub meaning: String,
}

pub struct Setup {
    pub game: &'static GameInfo,
    pub rules: Vec<Term>,
    pub bots: Vec<Term>,
    pub hands: Vec<CardRow>,
}

impl Setup {
    /// The game and nothing more.
    pub fn of_game(game: &'static GameInfo) -> Self {
        Self { game, rules: Vec::new(), bots: Vec::new(), hands: Vec::new() }
    }

    /// Of some configurations of one game. `varies` says which options, and whether `hand`, differ among them.
    pub fn of<'a>(
        configs: impl IntoIterator<Item = &'a Config>,
        varies: impl Fn(&str) -> bool,
        lang: Lang,
    ) -> Self {
        let configs = Vec::from_iter(configs);
        let (config, game) = (configs[0], configs[0].info());
        let rules = config.options.iter().map(|(setting, value)| {
            let (name, meaning) = (setting.name, setting.meaning);
            let meaning = rule(meaning, value.to_string() == "false" && !varies(name), lang);
            let (name, meaning) = match varies(name) {
                true => (name.into(), phrase!(lang, "{meaning} (varies)", meaning)),
                false if is_changed(config, setting, &value) => (
                    format!("{name}={value}"),
                    phrase!(lang, "{meaning} (not the default)", meaning),
                ),
                false => (format!("{name}={value}"), meaning),
            };
            Term { name, meaning }
        });
        let bots = configs.iter().flat_map(|config| config.lineup.bots());
        let bots = bots.unique_by(|bot| &bot.name).take(MOST_BOTS);
        let hand = |flag: &String| {
            let (seat, cards) = flag.split_once('=')?;
            let seat = names::seat(game, seat.parse().ok()?, lang);
            let heading =
                phrase!(lang, "Dealt to {seat} every time, with any other cards at random", seat);
            Some(CardRow { heading, groups: vec![(game.vocabulary.faces)(cards, lang)] })
        };
        Self {
            game,
            rules: rules.collect(),
            bots: bots.map(|bot| described(game, bot, lang)).collect(),
            hands: config.hands.iter().filter(|_| !varies("hand")).filter_map(hand).collect(),
        }
    }

    /// What the game is, in a sentence or two.
    pub fn about(&self, lang: Lang) -> String {
        let summary = names::capitalised(lang.word(self.game.summary).into());
        let seats = self.game.vocabulary.seats.iter().map(|seat| lang.word(seat));
        let seats = (seats.len() > 0).then(|| {
            phrase!(
                lang,
                "Seats 1 to {count} are {seats}.",
                count = seats.len(),
                seats = lang.and(seats)
            )
        });
        lang.sentences([phrase!(lang, "{summary}.", summary)].into_iter().chain(seats))
    }

    /// The roles and sides.
    pub fn places(&self, lang: Lang) -> Vec<Term> {
        let term = |name, meaning| Term {
            name: lang.word(name).into(),
            meaning: lang.word(meaning).into(),
        };
        self.game.places.iter().map(|place| term(place.name, place.meaning)).collect()
    }
}

/// What an option means. One that is false would otherwise read as if it held.
pub(super) fn rule(meaning: &str, is_off: bool, lang: Lang) -> String {
    let meaning = lang.word(meaning);
    if is_off { phrase!(lang, "off: {meaning}", meaning) } else { meaning.into() }
}

pub fn described(game: &GameInfo, bot: &BotSpec, lang: Lang) -> Term {
    let meaning = match game.bot(&bot.name).filter(|_| bot.is_builtin) {
        Some(info) => lang.word(info.meaning).into(),
        None => phrase!(lang, "a bot of the user's own"),
    };
    Term { name: bot.name.clone(), meaning }
}
