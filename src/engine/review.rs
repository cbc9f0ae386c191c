//! Judging the moves of a game that has been played, from what each mover could know.

use std::sync::Arc;

use crate::game::{
    Builtin, CardRow, Lang, MAX_SEATS, MoveKind, Review, Rules, Seat, Solve, SolvedLoss, Stream,
};
use crate::playout::{self, Moments, Sums};

/// The lead over the move played, in standard errors, that makes another one the best. Without it a single
/// lucky playout would pick most moves, and their noise would drown the totals.
const EVIDENCE: f64 = 2.0;

/// What a move loses against the best one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Loss {
    /// No move is clearly better.
    None,
    /// It only waits, and playouts found nothing better. They cannot show that it is good.
    Unjudged,
    Sampled(Moments),
    Solved(SolvedLoss),
}

/// A move of a game, with the position in which it was made.
pub(crate) trait PlayedMove: Send + Sync {
    /// From 1, over all seats and without the forced moves.
    fn number(&self) -> u64;
    fn seat(&self) -> Seat;
    fn kind(&self) -> MoveKind;

    /// Finds the best move, which the methods below then speak of.
    fn judge(&mut self) -> Loss;
    /// Measures a sampled loss on four times the playouts, which no other `round` shares.
    fn measure_again(&self, round: u64) -> Moments;
    /// The texts of the move played and of the best one.
    fn texts(&self) -> [String; 2];
    /// The table as the mover saw it, the move played and the best one.
    fn words(&self, lang: Lang) -> [String; 3];
    /// The cards that the mover saw.
    fn cards(&self, lang: Lang) -> Vec<CardRow>;
}

/// A move as a game's loop meets it.
pub(super) struct Made<G: Rules> {
    state: G::State,
    seat: Seat,
    played: G::Action,
    number: u64,
    /// Picks its trials. It follows from the seat's own choices so far, and so from nothing hidden.
    key: u32,
}

/// Makes a move ready to be judged.
pub(super) type Judge<G> = Box<dyn Fn(Made<G>) -> Box<dyn PlayedMove> + Send + Sync>;

/// Collects the moves of one game that are to be judged.
pub(super) struct Recorder<'a, G: Rules> {
    game: &'a G,
    judge: Option<&'a Judge<G>>,
    number: u64,
    /// For each seat, a hash of the choices that it had and made.
    histories: [crc32fast::Hasher; MAX_SEATS],
    pub moves: Vec<Box<dyn PlayedMove>>,
}

impl<'a, G: Rules> Recorder<'a, G> {
    /// With no judge it collects nothing.
    pub fn new(game: &'a G, judge: Option<&'a Judge<G>>) -> Self {
        Self { game, judge, number: 0, histories: Default::default(), moves: Vec::new() }
    }

    /// Hears of each move just before it is made.
    pub fn hear(&mut self, state: &G::State, seat: Seat, played: G::Action, is_wanted: bool) {
        self.number += 1;
        let Some(judge) = self.judge else { return };
        let (history, mut legal) = (&mut self.histories[seat.index()], Vec::new());
        if G::READ_MOVE.is_none() {
            G::legal(&self.game.view(state, seat), &mut legal);
        }
        history.update(format!("{seat} {} ", itertools::join(legal, ",")).as_bytes());
        let (key, number) = (history.clone().finalize(), self.number);
        history.update(played.to_string().as_bytes());
        self.moves.extend(
            is_wanted.then(|| judge(Made { state: state.clone(), seat, played, number, key })),
        );
    }
}

enum Method<G: Rules> {
    /// The bot that plays them, and how many each move gets.
    Playouts(G::Builtin, u64),
    Solver(Solve<G>),
}

/// `bot` makes the bot for the playouts, if the game needs any.
pub(super) fn judge<G: Review>(
    game: Arc<G>,
    bot: &dyn Fn() -> Result<G::Builtin, String>,
    playouts: u64,
) -> Result<Judge<G>, String> {
    let method = Arc::new(match G::SOLVER {
        Some(solver) => Method::Solver(solver(&game)?),
        None => Method::Playouts(bot()?, playouts),
    });
    Ok(Box::new(move |made| {
        Box::new(Judged { game: game.clone(), method: method.clone(), best: made.played, made })
    }))
}

struct Judged<G: Rules> {
    game: Arc<G>,
    method: Arc<Method<G>>,
    made: Made<G>,
    best: G::Action,
}

impl<G: Review> Judged<G> {
    fn view(&self) -> G::View<'_> {
        self.game.view(&self.made.state, self.made.seat)
    }

    fn play(&self, bot: &G::Builtin, actions: &[G::Action], from: u64, count: u64) -> Sums {
        let first = (u64::from(self.made.key) << 32) + from;
        let draw = |state: &mut _, stream: &mut _| G::sample(&self.view(), state, stream);
        playout::play(&*self.game, bot, &draw, actions, first..first + count)
    }

    /// The move played, the judge's own, and the others worth trying. Earlier ones win ties.
    fn candidates(&self, bot: &G::Builtin) -> (Vec<G::Action>, G::Action) {
        let (view, mut others) = (self.view(), Vec::new());
        let own = bot.clone().choose(&view, &mut Stream::for_deals(self.made.key.into(), "review"));
        G::shortlist(&view, &mut others);
        others.retain(|&action| !G::is_waiting(&view, action));
        let mut actions = vec![self.made.played];
        for action in [own].into_iter().chain(others) {
            actions.extend((!actions.contains(&action)).then_some(action));
        }
        (actions, own)
    }
}

impl<G: Review> PlayedMove for Judged<G> {
    fn number(&self) -> u64 {
        self.made.number
    }

    fn seat(&self) -> Seat {
        self.made.seat
    }

    fn kind(&self) -> MoveKind {
        G::kind_of(&self.view(), self.made.played)
    }

    fn judge(&mut self) -> Loss {
        let played = self.made.played;
        let (bot, playouts) = match &*self.method {
            Method::Playouts(bot, playouts) => (bot, *playouts),
            Method::Solver(solve) => {
                let (best, loss) = solve(&self.view(), played);
                self.best = best;
                return Loss::Solved(loss);
            }
        };
        // One half picks and the other measures, since the trials that picked a move overrate it.
        let ((actions, own), half) = (self.candidates(bot), playouts / 2);
        if actions.len() == 1 {
            return Loss::None;
        }
        let sums = self.play(bot, &actions, 0, half);
        let mut others = sums.ranking().into_iter().filter(|&at| at > 0);
        if let Some(best) = others.clone().find(|&at| sums.lead(at, 0).is_clear(EVIDENCE)) {
            self.best = actions[best];
            Loss::Sampled(self.play(bot, &[self.best, played], half, playouts - half).lead(0, 1))
        } else if played != own && G::is_waiting(&self.view(), played) {
            self.best = others.next().map_or(own, |at| actions[at]);
            Loss::Unjudged
        } else {
            Loss::None
        }
    }

    fn measure_again(&self, round: u64) -> Moments {
        let Method::Playouts(bot, playouts) = &*self.method else { return Moments::default() };
        let actions = [self.best, self.made.played];
        self.play(bot, &actions, playouts * (1 + 4 * round), 4 * playouts).lead(0, 1)
    }

    fn texts(&self) -> [String; 2] {
        [self.made.played, self.best].map(|action| action.to_string())
    }

    fn words(&self, lang: Lang) -> [String; 3] {
        [G::show(&self.view(), lang), G::spell(self.made.played, lang), G::spell(self.best, lang)]
    }

    fn cards(&self, lang: Lang) -> Vec<CardRow> {
        G::cards(&self.view(), lang)
    }
}
