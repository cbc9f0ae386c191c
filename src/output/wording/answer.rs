//! The answer of a run with one configuration, in a sentence.

use itertools::Itertools;

use super::figures::is_question;
use super::rounding::compact;
use super::{Wording, names, passed, phrase};
use crate::engine::Place;
use crate::game::Lang;
use crate::runner::{ConfigResult, Group};
use crate::stats::Figure;

/// The most figures of one kind in the sentence.
const MOST_FIGURES: usize = 3;

/// The figures that the user asked for, and who wins. With neither, the first headlines stand in.
pub fn of_run(configuration: &ConfigResult, lang: Lang) -> String {
    let (whole, config) = (configuration.whole(), &configuration.config);
    if whole.games() == 0 {
        return passed(config, 0, configuration.deals, lang)
            .unwrap_or_else(|| phrase!(lang, "No game has been played yet."));
    }
    let clauses = |is_wanted: &dyn Fn(usize) -> bool| {
        let cells = config.metrics.iter().filter(|&&cell| is_wanted(cell));
        cells.filter_map(|&cell| clause(whole, cell, lang)).collect_vec()
    };
    let mut said = clauses(&|cell| config.is_users(cell));
    said.extend(clauses(&|cell| is_question(config, cell) && !config.is_users(cell)));
    said.truncate(MOST_FIGURES);
    said.extend(match seat_wins(whole, lang) {
        wins if wins.is_empty() => clauses(&|cell| config.declared(cell).is_outcome),
        wins => wins,
    });
    if said.is_empty() {
        said = clauses(&|cell| {
            config.declared(cell).headline && config.declared(cell).limit.is_none()
        });
        said.truncate(MOST_FIGURES);
    }
    let last = said.pop().unwrap_or_default();
    let figures = match said.is_empty() {
        true => last,
        false => phrase!(lang, "{others}, and {last}", others = lang.commas(said), last),
    };
    phrase!(lang, "Over {games}, {figures}.", games = lang.counted(whole.games(), "game"), figures)
}

fn clause(whole: Group<'_>, cell: usize, lang: Lang) -> Option<String> {
    let (config, figure) = (whole.config, whole.metric(cell).filter(|figure| figure.n() > 0)?);
    let what = names::meaning(config.info(), &config.declared(cell), lang);
    let (is_rate, figure) = (figure.is_rate(), compact(&figure, lang));
    Some(match (is_rate, config.is_users(cell)) {
        (true, true) => phrase!(lang, "{what} holds {figure} of the time", what, figure),
        (true, false) => phrase!(lang, "{what} {figure} of the time", what, figure),
        (false, _) => phrase!(lang, "the mean of {what} is {figure}", what, figure),
    })
}

/// How the seats do that the question is about, where no metric says so: all of them if the bots rotate,
/// and in a game of roles those that were given a bot or a hand.
fn seat_wins(whole: Group<'_>, lang: Lang) -> Vec<String> {
    let config = whole.config;
    let is_named = |place: Place, seat: usize| {
        config.lineup.0.iter().any(|(own, _)| *own == Some(place))
            || config.hands.iter().any(|hand| hand.starts_with(&format!("{seat}=")))
    };
    let places = config.places.iter().zip(config.bots_of_places()).enumerate();
    let wins = places.filter_map(|(at, (&place, bot))| {
        let Place::Seat(seat) = place else { return None };
        let has_roles = !config.info().places.is_empty() && !config.info().bots.is_empty();
        let is_shown = config.rotate || has_roles && is_named(place, seat.number());
        let figure: Figure = whole.win(at).filter(|_| is_shown)?;
        let (who, figure) =
            (names::place_and_bot(place, &bot, config, lang), compact(&figure, lang));
        Some(phrase!(lang, "{who} wins {figure} of the time", who, figure))
    });
    wins.collect()
}
