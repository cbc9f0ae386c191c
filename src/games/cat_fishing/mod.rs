//! Cat Fishing (小猫钓鱼), a children's game for two in which nobody decides anything.
//!
//! The rules are in `docs/cat-fishing.md`. The choices made:
//!
//! - A is seat 1 and plays first. An odd pack deals its extra card to A.
//! - A game is endless exactly when a position recurs. There is no cap on plays.
//! - No card is hidden, since nobody could act on a secret.

mod fixed_hands;
mod formats;
mod judge;
mod narration;
mod position;
#[cfg(target_arch = "x86_64")]
mod simd;
mod state;
#[cfg(test)]
mod tests;
mod view;

use std::convert::Infallible;
use std::iter::repeat_n;

pub use view::{Action, Card, Event, View};

use crate::game::{
    Dealer, Game, GameInfo, Log, Metric, PayoffKind, PlaceInfo, Row, Rules, Seat, Seats, Setting,
    Settings, Silent, Stream, Vocabulary, deal, metrics,
};
use position::{Pickup, Variant};
use state::{Ending, State};

const A: Seat = Seat::at(0);
const B: Seat = Seat::at(1);

/// The largest pack. A game's length grows with the square of the pack, to about a million plays
/// at this size.
const MAX_CARDS: usize = 1000;

metrics! {
    A_WIN = Metric::rate("a_win", "A, who plays first, wins").outcome().fixed_by_deal();
    B_WIN = Metric::rate("b_win", "B wins").outcome().fixed_by_deal();
    ENDLESS = Metric::rate("endless", "the game never ends").outcome().fixed_by_deal();
    PLAYS = Metric::number("plays", "cards played in a game that ends").length().fixed_by_deal();
    CAPTURES = Metric::number("captures", "captures in a game that ends").fixed_by_deal();
    CYCLE = Metric::number("cycle", "plays in the loop of an endless game").fixed_by_deal();
}

/// The rules of Cat Fishing, under one choice of options.
#[derive(Clone, Debug)]
pub struct CatFishing {
    ranks: u8,
    /// The ranks of all the cards, from 1, in rising order.
    pack: Vec<u8>,
    variant: Variant,
}

impl CatFishing {
    /// Shuffles a copy of the pack in the buffer `space`, and cuts it into A's hand and B's.
    #[inline]
    fn shuffle<'a>(&self, space: &'a mut [u8; MAX_CARDS], stream: &mut Stream) -> [&'a [u8]; 2] {
        let cards = &mut space[..self.pack.len()];
        cards.copy_from_slice(&self.pack);
        stream.shuffle(cards);
        cards.split_at(cards.len().div_ceil(2)).into()
    }

    /// Deals and plays the game with this index.
    fn play_deal(
        &self,
        dealer: Option<&Dealer<Self>>,
        state: &mut State,
        stream: &mut Stream,
        index: u64,
    ) {
        deal(self, dealer, state, stream, index);
        self.start(state, &mut Silent);
    }
}

impl Game for CatFishing {
    type View<'a> = View<'a>;
    type Action = Action;
    type Event = Event;

    fn legal(_: &View<'_>, actions: &mut Vec<Action>) {
        actions.clear();
    }
}

impl Rules for CatFishing {
    const INFO: &'static GameInfo = &GameInfo {
        name: "cat-fishing",
        title: "Cat Fishing",
        aliases: &["小猫钓鱼"],
        summary: "Two children lay cards in a row and capture between matching ranks; \
                  the deal alone settles who wins",
        since: 1,
        options: &[
            Setting::whole("ranks", 13, [1, 100], "ranks in the pack"),
            Setting::whole("copies", 4, [1, 100], "cards of each rank, for 2 to 1,000 in all"),
            Setting::choice(
                "pickup",
                &["table", "reverse"],
                "captured cards join the hand oldest first (table) or newest first (reverse)",
            ),
            Setting::flag("again", false, "a player who captures also makes the next play"),
        ],
        places: &[
            PlaceInfo { name: "A", meaning: "the player who starts", parts: &[] },
            PlaceInfo { name: "B", meaning: "the other player", parts: &[] },
        ],
        bots: &[],
        metrics: METRICS,
        vocabulary: Vocabulary::PLAIN,
    };

    type State = State;
    type Builtin = Infallible;

    fn new(options: &mut Settings) -> Result<Self, String> {
        let (ranks, copies) = (options.whole("ranks") as u8, options.whole("copies") as usize);
        let pack: Vec<u8> = (1..=ranks).flat_map(|rank| repeat_n(rank, copies)).collect();
        if !(2..=MAX_CARDS).contains(&pack.len()) {
            return Err(format!(
                "ranks={ranks} and copies={copies} make a pack of {}: \
                 ranks times copies must be 2 to {MAX_CARDS}",
                pack.len()
            ));
        }
        let pickup =
            if options.word("pickup") == "table" { Pickup::Table } else { Pickup::Reverse };
        Ok(Self { ranks, pack, variant: Variant { pickup, again: options.flag("again") } })
    }

    fn builtin(&self, name: &str, _: &Settings) -> Result<Infallible, String> {
        Err(format!("'{name}' cannot play: nobody decides anything in Cat Fishing"))
    }

    fn seats(&self) -> usize {
        2
    }

    fn has_decisions(&self) -> bool {
        false
    }

    fn payoff_kind(&self) -> PayoffKind {
        PayoffKind::Wins
    }

    fn new_state(&self) -> State {
        State::with_faces((1..=self.ranks).map(|rank| Card::new(rank.into())).collect())
    }

    fn deal(&self, state: &mut State, stream: &mut Stream) {
        state.reset_to(self.shuffle(&mut [0; MAX_CARDS], stream), []);
    }

    fn seats_of(&self, _: &State, place: usize) -> Seats {
        Seats::only(Seat::at(place))
    }

    fn start(&self, state: &mut State, log: &mut impl Log<Event>) {
        state.play(self.variant, log);
    }

    fn to_move(&self, _: &State) -> Option<Seat> {
        None
    }

    fn view<'a>(&'a self, state: &'a State, seat: Seat) -> View<'a> {
        View { state, seat }
    }

    fn apply(&self, _: &mut State, action: Action, _: &mut impl Log<Event>) {
        match action {}
    }

    #[inline]
    fn payoff(&self, state: &State, seat: Seat) -> i64 {
        (state.winner() == Some(seat)).into()
    }

    #[inline]
    fn write_metrics(&self, state: &State, row: &mut Row<'_>) {
        row.set(A_WIN, self.payoff(state, A));
        row.set(B_WIN, self.payoff(state, B));
        if let Some(Ending::Endless { cycle }) = state.ending {
            row.set(ENDLESS, true);
            row.set(CYCLE, cycle as i64);
        } else {
            row.set(ENDLESS, false);
            row.set(PLAYS, state.plays as i64);
            row.set(CAPTURES, state.captures as i64);
        }
    }

    fn play_without_decisions(
        &self,
        stream: &mut Stream,
        deals: impl Iterator<Item = u64>,
        dealer: Option<&Dealer<Self>>,
        _: &[usize],
        mut finished: impl FnMut(usize, &State),
    ) {
        #[cfg(target_arch = "x86_64")]
        if let Some(engine) = simd::SimdEngine::new(self) {
            return engine.play(stream, deals, dealer, finished);
        }
        let mut state = self.new_state();
        for (position, index) in deals.enumerate() {
            self.play_deal(dealer, &mut state, stream, index);
            finished(position, &state);
        }
    }
}
