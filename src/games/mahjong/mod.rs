//! Mahjong (麻将): one hand of the plain four-player Chinese game.
//!
//! The rules are in `docs/mahjong.md`. Where tables differ, the choices made are:
//!
//! - A win scores its single best pattern, and there is no minimum.
//! - Four identical tiles count as two of seven pairs.
//! - Passing a win, or having discarded the winning kind, carries no penalty.
//! - Declaring ready is one move with its discard, so it comes before any claim on that tile.
//! - Every seat that can claim a tile is asked, and learns nothing of the others' answers.
//!
//! The competition game, [`official`], is played with the same tiles, hands, moves and events.

mod action;
mod advice;
mod board;
mod bots;
mod console;
mod described;
mod encoding;
mod faces;
mod families;
mod fixed_hands;
mod hand;
mod judge;
mod metrics;
mod move_parser;
mod narration;
mod notation;
pub mod official;
mod pattern;
mod plain_notation;
mod play;
mod playouts;
mod sample;
mod shanten;
mod simd;
mod split;
mod standard;
mod state;
mod tables;
#[cfg(test)]
mod tests;
mod tile;
mod variant;
mod view;
mod wording;

pub use action::{Action, Event};
pub use hand::{Hand, Meld, MeldKind};
pub use pattern::Pattern;
pub use state::{Discard, Offer};
pub use tile::{Kinds, Suit, Tile};
pub use view::{Outlook, Question, View};

use hand::Concealed;
use play::Referee;
use shanten::{Needs, Shapes};
use state::{SEATS, State, others};
use variant::Variant;

use crate::game::{
    Audience, Dealer, FixedHands, Game, GameInfo, Lang, Log, Row, Rules, Seat, Setting, Settings,
    Stream, Vocabulary,
};

const OPTIONS: &[Setting] = &[
    Setting::flag("flowers", false, "add eight flowers, which are laid aside and replaced"),
    Setting::flag("seven_pairs", true, "seven pairs is a winning shape"),
    Setting::flag("thirteen_orphans", true, "thirteen orphans is a winning shape"),
    Setting::flag("seven_stars", true, "seven stars is a winning shape"),
    Setting::flag("multiple_winners", false, "every seat that claims a win on one tile wins"),
    // The largest reserve still lets East draw, even after all eight flowers.
    Setting::whole("reserve", 0, [0, 83], "tiles of the wall that are never drawn"),
    Setting::choice("scoring", &["patterns", "flat"], "a win is worth its best pattern, or 1"),
    Setting::whole("ready_multiplier", 1, [1, 10], "multiplies a win after declaring ready"),
];

/// The rules of Mahjong under one choice of options.
#[derive(Clone, Debug)]
pub struct Mahjong {
    flowers: bool,
    shapes: Shapes,
    multiple_winners: bool,
    reserve: usize,
    flat: bool,
    ready_multiplier: i64,
}

/// The rules with every option at its default.
impl Default for Mahjong {
    fn default() -> Self {
        Self::with(&Settings::new(OPTIONS))
    }
}

impl Mahjong {
    fn with(options: &Settings) -> Self {
        Self {
            flowers: options.flag("flowers"),
            shapes: Shapes {
                seven_pairs: options.flag("seven_pairs"),
                thirteen_orphans: options.flag("thirteen_orphans"),
                seven_stars: options.flag("seven_stars"),
            },
            multiple_winners: options.flag("multiple_winners"),
            reserve: options.whole("reserve") as usize,
            flat: options.word("scoring") == "flat",
            ready_multiplier: options.whole("ready_multiplier"),
        }
    }

    /// How many tiles a hand must change to be ready, over all the shapes allowed: 0 is ready and
    /// -1 is complete.
    pub fn shanten(&self, hand: &Hand) -> i32 {
        self.shapes.distance(&hand.concealed) as i32 - 1
    }

    /// The kinds whose draw lowers the shanten of a waiting hand. A hand that has a tile to
    /// discard has none.
    pub fn useful(&self, hand: &Hand) -> Kinds {
        self.useful_to(hand)
    }

    /// The best pattern of a hand that its [last tile](Hand::drawn) completes, or `None` if it is
    /// no such hand. A short hand has none, since its pattern depends on the melds left out.
    pub fn pattern(&self, hand: &Hand, self_drawn: bool) -> Option<Pattern> {
        pattern::best(self.shapes, hand, self_drawn).filter(|_| hand.unknown_melds() == 0)
    }

    /// What each payer pays for a win, by a winner who has or has not declared ready.
    pub fn value(&self, pattern: Pattern, declared: bool) -> i64 {
        let value = if self.flat { 1 } else { pattern.value() };
        if declared { value * self.ready_multiplier } else { value }
    }

    /// What a win is multiplied by after declaring ready. At 1, declaring cannot help.
    pub fn ready_multiplier(&self) -> i64 {
        self.ready_multiplier
    }
}

impl Game for Mahjong {
    type View<'a> = View<'a>;
    type Action = Action;
    type Event = Event;

    fn legal(view: &View<'_>, actions: &mut Vec<Action>) {
        view.legal(actions);
    }
}

impl Rules for Mahjong {
    const INFO: &'static GameInfo = &GameInfo {
        name: "mahjong",
        title: "Mahjong",
        aliases: &["麻将"],
        summary: "Four players draw and discard tiles until one has four sets and a pair",
        since: 1,
        options: OPTIONS,
        places: &[],
        bots: bots::BOTS,
        metrics: metrics::METRICS,
        vocabulary: Vocabulary { name: wording::label, ..faces::VOCABULARY },
    };

    type State = State;
    type Builtin = bots::Bot;

    fn new(options: &mut Settings) -> Result<Self, String> {
        Ok(Self::with(options))
    }

    fn builtin(&self, name: &str, _: &Settings) -> Result<bots::Bot, String> {
        bots::Bot::named(name).ok_or_else(|| format!("Mahjong has no bot called '{name}'"))
    }

    fn seats(&self) -> usize {
        SEATS
    }

    fn new_state(&self) -> State {
        State::new()
    }

    fn deal(&self, state: &mut State, stream: &mut Stream) {
        state.shuffle(self, stream);
    }

    fn start(&self, state: &mut State, log: &mut impl Log<Event>) {
        Referee { rules: self, state, log }.start();
    }

    #[inline]
    fn to_move(&self, state: &State) -> Option<Seat> {
        state.mover
    }

    #[inline]
    fn view<'a>(&'a self, state: &'a State, seat: Seat) -> View<'a> {
        View::new(self, state, seat)
    }

    #[inline(always)]
    fn apply(&self, state: &mut State, action: Action, log: &mut impl Log<Event>) {
        Referee { rules: self, state, log }.apply(action);
    }

    fn payoff(&self, state: &State, seat: Seat) -> i64 {
        state.outcome.scores[seat.index()]
    }

    fn write_metrics(&self, state: &State, row: &mut Row<'_>) {
        metrics::write_shared(state, row, |seat| state.player(seat).waiting.distance == 1);
        if let Some(pattern) = state.outcome.pattern {
            row.set(metrics::PATTERN, pattern as i64);
        }
    }

    fn optional_metric(&self, state: &State, metric: usize) -> Option<i64> {
        if metric != metrics::VALUE {
            return metrics::shared_optional(state, metric);
        }
        let declared = state.board.declared.has(metrics::winner(state)?);
        Some(self.value(state.outcome.pattern?, declared))
    }
}

impl Variant for Mahjong {
    const HAS_READY: bool = true;
    const SORTS_DEAL: bool = true;
    const FLOWERS_OPTION: &'static str = "flowers=true";

    #[inline(always)]
    fn has_flowers(&self) -> bool {
        self.flowers
    }

    #[inline(always)]
    fn distance(&self, hand: &Concealed) -> usize {
        self.shapes.distance(hand)
    }

    #[inline(always)]
    fn needs(&self, hand: &Concealed) -> Needs {
        self.shapes.needs(hand)
    }

    #[inline(always)]
    fn spare(&self, hand: &Concealed) -> (usize, Kinds) {
        let spares = self.shapes.spares(hand);
        (spares.distance, spares.kinds())
    }

    #[inline(always)]
    fn live_wall(&self, state: &State, _: Seat) -> usize {
        state.wall.len() - self.reserve
    }

    fn pay(
        &self,
        state: &mut State,
        seat: Seat,
        hand: &Hand,
        offer: Option<Offer>,
        log: &mut impl Log<Event>,
    ) {
        let pattern = pattern::best(self.shapes, hand, offer.is_none());
        let (pattern, tile) = pattern.zip(hand.drawn).expect("only a complete hand may win");
        let value = self.value(pattern, state.board.declared.has(seat));
        let (outcome, from) = (&mut state.outcome, offer.map(Offer::seat));
        for payer in others(seat).into_iter().filter(|&payer| from.is_none_or(|from| from == payer))
        {
            outcome.scores[payer.index()] -= value;
            outcome.scores[seat.index()] += value;
        }
        outcome.pattern.get_or_insert(pattern);
        log.emit(Audience::ALL, || {
            let (tiles, melds) = (hand.tiles().collect(), hand.melds.to_vec());
            let robbed = offer.is_some_and(Offer::is_added_kong);
            Event::Win { seat, from, robbed, tile, tiles, melds, pattern, value }
        });
    }

    fn heading(view: &View<'_>, lang: Lang) -> String {
        board::tiles_left(view.live_wall(), lang)
    }

    fn standing(view: &View<'_>, lang: Lang) -> Option<String> {
        let is_waiting = !view.hand().is_full() && view.shanten() == 0;
        is_waiting.then(|| advice::waiting(view.rules(), view.hand(), &view.unseen_tiles(), lang))
    }

    fn reserve(&self) -> usize {
        self.reserve
    }

    fn has_multiple_winners(&self) -> bool {
        self.multiple_winners
    }
}

impl FixedHands for Mahjong {
    fn dealer(&self, hands: &[(Seat, String)]) -> Result<(Vec<String>, Dealer<Self>), String> {
        fixed_hands::dealer(self, hands)
    }
}
