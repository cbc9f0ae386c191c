//! What a review found.

use super::names::{self, place_title};
use super::rounding::with_interval;
use super::setup::{Setup, described};
use super::{TextTable, Title, Wording, changed_seed, chosen_deals, options_text, phrase};
use crate::bots::{BotSpec, UserBots};
use crate::engine::Place;
use crate::experiment::Config;
use crate::game::{CardRow, Lang, MoveKind, PayoffKind};
use crate::runner::review::{Estimate, Findings, JudgedMove, Total};
use crate::text;

#[derive(Clone, Copy)]
pub(crate) struct ReviewWords<'a> {
    pub findings: &'a Findings,
    pub config: &'a Config,
    pub places: &'a [Place],
    pub judge: &'a BotSpec,
    pub playouts: u64,
    /// `None` for a person's game, which no command repeats.
    pub user_bots: Option<&'a UserBots>,
    pub lang: Lang,
}

/// One of the costliest moves.
pub(crate) struct Position {
    pub sentence: String,
    /// The table as the mover saw it.
    pub board: String,
    pub cards: Vec<CardRow>,
    pub replay: Option<String>,
}

impl ReviewWords<'_> {
    pub fn title(&self) -> Title {
        let (Self { config, findings, lang, .. }, bots) = (*self, self.config.bots());
        let places = lang.and(self.places.iter().map(|&place| place_title(place, config, lang)));
        let facts = [
            Some(phrase!(
                lang,
                "a review of {games}",
                games = lang.counted(findings.games, "game")
            )),
            changed_seed(config, lang),
            Some(options_text(config, |_, is_changed| is_changed)),
            Some(chosen_deals(config, |_| true, lang)),
            self.user_bots.map(|_| phrase!(lang, "played by {bots}", bots)),
            (!self.places.is_empty()).then(|| phrase!(lang, "the moves of {places}", places)),
        ];
        Title::new(config.info(), facts.into_iter().flatten(), lang)
    }

    pub fn setup(&self) -> Setup {
        let mut setup = Setup::of([self.config], |_| false, self.lang);
        let judge = described(setup.game, self.judge, self.lang);
        if !self.is_solved() && !setup.bots.contains(&judge) {
            setup.bots.push(judge);
        }
        setup
    }

    /// What the moves lose in all, and on which kind of decision most.
    pub fn answer(&self) -> String {
        let (lang, unit) = (self.lang, self.unit());
        let loss = with_interval(self.loss(), false, lang);
        match self.kinds().first().filter(|(.., loss)| loss.mean > 0.0) {
            Some((kind, ..)) => phrase!(
                lang,
                "The moves under review lose {loss} {unit} a game, most of all in {kind}.",
                loss,
                unit,
                kind
            ),
            None => phrase!(lang, "The review found no move that loses anything."),
        }
    }

    fn loss(&self) -> Estimate {
        self.scaled(self.findings.all.each_of(self.findings.games))
    }

    fn is_solved(&self) -> bool {
        self.config.game.constants().is_solved
    }

    pub fn unit(&self) -> String {
        match self.config.payoff_kind {
            _ if self.is_solved() => phrase!(self.lang, "guesses"),
            PayoffKind::Wins => phrase!(self.lang, "points of win rate"),
            _ => phrase!(self.lang, "points"),
        }
    }

    /// In the [`unit`](Self::unit).
    fn scaled(&self, Estimate { mean, interval }: Estimate) -> Estimate {
        let scale = if self.config.payoff_kind == PayoffKind::Wins { 100.0 } else { 1.0 };
        Estimate {
            mean: mean * scale,
            interval: interval.map(|(low, high)| (low * scale, high * scale)),
        }
    }

    /// Each kind of decision with its moves and its loss in a game, the costliest first.
    pub fn kinds(&self) -> Vec<(&'static str, u64, Estimate)> {
        let row = |(kind, total): (MoveKind, Total)| {
            (kind.name(self.lang), total.moves, self.scaled(total.each_of(self.findings.games)))
        };
        self.findings.ranked_kinds().map(row).collect()
    }

    pub fn totals(&self) -> TextTable {
        let (Self { findings, lang, .. }, unit) = (*self, self.unit());
        let header = vec![
            phrase!(lang, "decision"),
            phrase!(lang, "moves"),
            phrase!(lang, "{unit} lost a game", unit),
        ];
        let all = (lang.word("all"), findings.all.moves, self.loss());
        let row = |(name, moves, loss): (&str, u64, Estimate)| {
            vec![name.into(), text::count(moves), with_interval(loss, false, lang)]
        };
        TextTable {
            header,
            rows: self.kinds().into_iter().chain([all]).map(row).collect(),
            right: 1..2,
            ..TextTable::default()
        }
    }

    /// How the moves were judged, and what could not be.
    pub fn remarks(&self) -> Vec<String> {
        let Self { findings, judge, lang, .. } = *self;
        let [playouts, unjudged, unproven] =
            [self.playouts, findings.unjudged, findings.unproven].map(text::count);
        let method = match self.is_solved() {
            true => phrase!(
                lang,
                "A loss is the mean number of guesses more than the best play needs from there."
            ),
            false => phrase!(
                lang,
                "Each move was played out {playouts} times from what its seat could know, and is judged by how {judge} would go on. It loses nothing unless another was clearly better. Intervals are 95%.",
                playouts,
                judge
            ),
        };
        let waits = (findings.unjudged > 0).then(|| {
            phrase!(lang, "Waits that could not be judged: {unjudged}. The playouts act next time, so they cannot tell patience from a standoff.", unjudged)
        });
        let bounded = (findings.unproven > 0).then(|| {
            phrase!(lang, "Moves for which the solver ran out of time: {unproven}. Their losses are estimates, with bounds.", unproven)
        });
        [method].into_iter().chain(waits).chain(bounded).collect()
    }

    pub fn positions_heading(&self) -> String {
        match self.is_solved() {
            true => {
                phrase!(self.lang, "The costliest moves of the first kind, and then of the rest")
            }
            false => phrase!(
                self.lang,
                "The costliest moves of the first kind, and then of the rest, measured again on fresh playouts"
            ),
        }
    }

    pub fn positions(&self) -> Vec<Position> {
        let position = |JudgedMove { index, made, estimate, .. }: &JudgedMove| {
            let ([board, played, best], lang) = (made.words(self.lang), self.lang);
            let (number, seat, kind) = (made.number(), made.seat(), made.kind().name(lang));
            let (loss, unit) = (with_interval(self.scaled(*estimate), false, lang), self.unit());
            let unit = if loss == "1" { unit.replace("guesses", "guess") } else { unit };
            let sentence = phrase!(
                lang,
                "Deal {index}, move {number}, {place} ({kind}): '{played}' loses {loss} {unit} against '{best}'.",
                index,
                number,
                place = names::seat(self.config.info(), seat.number(), lang),
                kind,
                played,
                loss,
                unit,
                best
            );
            let flags = format!("--seat {seat} --until {number}{}", lang.flag());
            let replay =
                self.user_bots.map(|bots| self.config.replay_command(*index, &flags, bots));
            Position { sentence, board, cards: made.cards(lang), replay }
        };
        self.findings.costliest.iter().map(position).collect()
    }
}
