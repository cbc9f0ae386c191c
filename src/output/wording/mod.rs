//! Results put into words and tables, which the terminal and the report each lay out.

pub(super) mod advice;
pub(super) mod answer;
pub(super) mod cross_table;
pub(super) mod figures;
pub(super) mod names;
pub(super) mod opponents;
pub(super) mod overview;
mod phrases;
mod ranking;
pub(super) mod remarks;
pub(super) mod review;
pub(super) mod rounding;
pub(super) mod setup;
pub(super) mod tree;
pub(super) mod tuning;
pub(super) mod verdict;
mod verdict_remarks;
mod verdict_tables;

use std::ops::Range;

use itertools::Itertools;

pub(crate) use phrases::{Wording, fill, phrase};

use crate::experiment::{Config, Request};
use crate::game::{GameInfo, Lang, Setting, Value};
use crate::stats::Figure;
use crate::text;

/// The most rows of one table. The CSV files have the rest.
pub(super) const MOST_ROWS: usize = 50;
/// The most comparisons that are told in full.
const MOST_COMPARISONS: usize = 20;

/// A game's name, and what was played.
pub(crate) struct Title {
    pub name: String,
    pub facts: String,
}

impl Title {
    /// Leaves out the facts that are empty.
    fn new(game: &GameInfo, facts: impl IntoIterator<Item = String>, lang: Lang) -> Self {
        let facts = lang.commas(facts.into_iter().filter(|fact| !fact.is_empty()));
        Self { name: names::game_title(game, lang), facts }
    }
}

/// A table for people.
#[derive(Default)]
pub(crate) struct TextTable {
    /// For a page, whose reader has not seen the command.
    pub title: Option<String>,
    /// Empty if the rows explain themselves.
    pub header: Vec<String>,
    /// The names of metrics in the header, each with its meaning.
    pub meanings: Vec<(String, String)>,
    pub rows: Vec<Vec<String>>,
    /// How many columns after the first one help to say which row it is.
    pub further_labels: usize,
    /// The columns that are aligned to the right.
    pub right: Range<usize>,
    /// Says where the rows are that were left out.
    pub more: Option<String>,
}

impl TextTable {
    pub fn meaning(&self, name: &str) -> Option<&str> {
        self.meanings.iter().find(|(own, _)| own == name).map(|(_, meaning)| &**meaning)
    }
}

/// Says how many of `count` things are not among the `shown`, and which file has them.
pub(super) fn more(count: usize, shown: usize, file: &str, lang: Lang) -> Option<String> {
    let count = text::count(count.checked_sub(shown).filter(|&more| more > 0)? as u64);
    Some(phrase!(lang, "and {count} more in {file}", count, file))
}

/// For a table that leaves out the groups of `--by`: adds to `more` which file has them.
fn and_groups(more: Option<String>, config: &Config, file: &str, lang: Lang) -> Option<String> {
    let by = lang.and(config.by.iter().map(|split| config.split_name(split)));
    let groups =
        (!by.is_empty()).then(|| phrase!(lang, "{file} has the figures by {by}", file, by));
    lang.semicolons(more.into_iter().chain(groups))
}

/// The hands and the conditions of a configuration, for a heading. `is_shown` is asked about `hand`
/// and `given`.
fn chosen_deals(config: &Config, is_shown: impl Fn(&str) -> bool, lang: Lang) -> String {
    let (hand, given) = (config.hands.join("; "), config.given_text());
    let facts = [
        (!hand.is_empty() && is_shown("hand")).then(|| phrase!(lang, "hand {hand}", hand)),
        (!given.is_empty() && is_shown("given")).then(|| phrase!(lang, "given {given}", given)),
    ];
    lang.commas(facts.into_iter().flatten())
}

/// With `--given`, how many of the deals passed.
pub(super) fn passed(config: &Config, games: u64, deals: u64, lang: Lang) -> Option<String> {
    let share = rounding::rounded(&Figure::rate(games, deals), lang)?.join(" ");
    let (some, all) = (text::count(games), lang.counted(deals, "deal"));
    (!config.given.is_empty()).then(|| match games {
        0 => phrase!(
            lang,
            "None of {all} passed --given: {share}. There are no figures.",
            all,
            share
        ),
        _ => phrase!(
            lang,
            "{some} of {all} passed --given: {share}. The figures are of those.",
            some,
            all,
            share
        ),
    })
}

/// Whether something has mattered, for a table.
pub(super) fn clearly(is_clear: bool, lang: Lang) -> String {
    if is_clear { phrase!(lang, "yes") } else { phrase!(lang, "not clearly") }
}

fn seed_text(config: &Config, lang: Lang) -> String {
    phrase!(lang, "seed {seed}", seed = config.seed)
}

/// The seed, unless it is the default.
fn changed_seed(config: &Config, lang: Lang) -> Option<String> {
    (config.seed != Request::default().seed).then(|| seed_text(config, lang))
}

/// Whether an option's value differs from its default.
fn is_changed(config: &Config, setting: &Setting, value: &Value) -> bool {
    match setting.default_value() {
        Some(default) if !config.options.is_under_preset(setting) => default != *value,
        // Its default follows from the other options.
        _ => {
            let mut options = config.options.without(setting.name);
            config.game.rules(&mut options).is_err()
                || options.word(setting.name) != value.to_string()
        }
    }
}

/// The options of a configuration for a heading. `choose` says of each, given whether it differs from
/// its default, whether it is shown.
fn options_text(config: &Config, choose: impl Fn(&str, bool) -> bool) -> String {
    (config.options.iter())
        .filter(|(setting, value)| choose(setting.name, is_changed(config, setting, value)))
        .map(|(setting, value)| format!("{}={value}", setting.name))
        .join(" ")
}

/// How to read the figures of a configuration whose bots rotate.
pub(super) fn rotation_note(config: &Config, lang: Lang) -> Option<String> {
    config.rotate.then(|| {
        phrase!(lang, "Player N is the bot that was given seat N. It moves round the table, while a metric that names a seat stays with that seat.")
    })
}
