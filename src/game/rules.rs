//! The traits that a game implements.

use std::fmt::{Debug, Display};
use std::ops::Range;

use serde::Serialize;

use super::{
    Builtin, Builtins, GameInfo, Log, Row, Seat, Seats, Settings, Silent, Stakes, Stream, Table,
    UNREPORTED, with_best_instructions,
};

pub(crate) mod sealed {
    pub trait Sealed {}
}

/// One of paiju's games, as a bot meets it. The trait is sealed.
pub trait Game: sealed::Sealed + Sized + Send + Sync + 'static {
    /// All that one seat knows, and nothing more.
    type View<'a>: Serialize;
    /// A move. It displays as the short ASCII text that names it, such as `discard 1m`.
    type Action: Copy + Eq + Debug + Display + Send + Sync;
    /// Something that happened at the table.
    type Event: Clone + Debug + Serialize + Send;

    /// Replaces `actions` with the distinct legal actions of the seat to move, in a fixed order.
    fn legal(view: &Self::View<'_>, actions: &mut Vec<Self::Action>);
}

/// A game under one choice of options, as a state machine.
///
/// A deal goes [`deal`](Rules::deal), [`start`](Rules::start), and then [`apply`](Rules::apply)
/// for as long as there is a seat [`to_move`](Rules::to_move). Forced moves are made without
/// asking, so a state always rests at a real choice or at the end. Whether a seat was asked is
/// itself a secret: no view or event of another seat may give it away.
pub(crate) trait Rules: Game {
    const INFO: &'static GameInfo;
    /// False if the legal moves are too many to send to an external bot.
    const LISTS_MOVES: bool = true;

    /// One deal in progress. It is cheap to clone, and `deal` and `sample` reuse its buffers.
    type State: Clone + Send;
    type Builtin: Builtin<Self>;

    /// Derives the options that follow from others and checks that they fit together. An error
    /// marks an impossible cell of a grid and says why. This must be quick: a sweep calls it for
    /// every cell before any is played.
    fn new(options: &mut Settings) -> Result<Self, String>;

    /// The bot called `name` in [`GameInfo::bots`], or why it cannot play under these options.
    /// This must be quick too: long work belongs in [`Builtin::warm_up`].
    fn builtin(&self, name: &str, params: &Settings) -> Result<Self::Builtin, String>;

    fn seats(&self) -> usize;

    /// False if no seat is ever asked anything under these options.
    fn has_decisions(&self) -> bool {
        true
    }

    fn stakes(&self) -> Stakes {
        Stakes::WinsAndPayoffs
    }

    /// False for a metric that means nothing under these options.
    fn reports(&self, _metric: usize) -> bool {
        true
    }

    /// A state for `deal` or `sample` to fill.
    fn blank(&self) -> Self::State;

    /// Deals the cards and the roles from a stream that is at its start. A game that draws cards
    /// as it goes keeps a clone of the stream.
    fn deal(&self, state: &mut Self::State, stream: &mut Stream);

    /// The seats that hold a place of [`GameInfo::places`] in this deal.
    fn holders(&self, _state: &Self::State, _place: usize) -> Seats {
        Seats::NONE
    }

    /// Tells each seat what it was dealt, and plays up to the first choice.
    fn start(&self, state: &mut Self::State, log: &mut impl Log<Self::Event>);

    /// The seat that must choose, or `None` once the game is over.
    fn to_move(&self, state: &Self::State) -> Option<Seat>;

    /// What `seat` knows, whether or not it is to move.
    fn view<'a>(&'a self, state: &'a Self::State, seat: Seat) -> Self::View<'a>;

    /// Whether the seat to move may do this. `scratch` is any list to work in.
    #[inline]
    fn is_legal(
        view: &Self::View<'_>,
        action: Self::Action,
        scratch: &mut Vec<Self::Action>,
    ) -> bool {
        Self::legal(view, scratch);
        scratch.contains(&action)
    }

    /// Replaces `actions` with the legal ones that are worth a search's time. A few dozen at most
    /// can be told apart.
    fn shortlist(view: &Self::View<'_>, actions: &mut Vec<Self::Action>) {
        Self::legal(view, actions);
    }

    /// Makes a legal move for the seat to move, and plays up to the next choice.
    fn apply(&self, state: &mut Self::State, action: Self::Action, log: &mut impl Log<Self::Event>);

    /// A seat's payoff in a finished game.
    fn payoff(&self, state: &Self::State, seat: Seat) -> i64;

    /// The payoff of a place of [`GameInfo::places`], or `None` if this deal has no such place.
    #[inline]
    fn place_payoff(&self, state: &Self::State, place: usize) -> Option<i64> {
        self.holders(state, place).next().map(|seat| self.payoff(state, seat))
    }

    /// Sets the metrics of a finished game.
    fn report(&self, state: &Self::State, row: &mut Row<'_>);

    /// Fills `state` with a random position that gives the seat to move this very view: all that
    /// it knows is kept, and all else, the cards still to come included, is drawn from `stream`.
    fn sample(view: &Self::View<'_>, state: &mut Self::State, stream: &mut Stream);

    /// The deal that a run plays, not yet started.
    fn dealt(&self, seed: u64, index: u64) -> Self::State {
        let (mut state, mut stream) = (self.blank(), Stream::for_deals(seed, Self::INFO.name));
        stream.restart(index);
        self.deal(&mut state, &mut stream);
        state
    }

    /// The metrics of a finished game, by position.
    fn metrics(&self, state: &Self::State) -> Vec<i64> {
        let mut row = vec![UNREPORTED; Self::INFO.metrics.len()];
        self.report(state, &mut Row(&mut row));
        row
    }

    /// Plays from any resting state to the end. A game may replace this loop with a faster one
    /// over the same rule code; the shared test suite checks that the two agree.
    #[inline]
    fn play_out<T: Table<Self>>(
        &self,
        state: &mut Self::State,
        table: &mut T,
    ) -> Result<(), T::Stop> {
        with_best_instructions(
            #[inline(always)]
            || {
                while let Some(seat) = self.to_move(state) {
                    let action = table.choose(seat, &self.view(state, seat))?;
                    self.apply(state, action, table);
                }
                Ok(())
            },
        )
    }

    /// [`play_out`](Rules::play_out) at the fast table, whose bots a game may look at first.
    #[inline]
    fn play_builtins(&self, state: &mut Self::State, table: &mut Builtins<Self>) {
        let Ok(()) = self.play_out(state, table);
    }

    /// Plays a range of deals that have no decisions, and hands each finished state to
    /// `finished` with its index, in any order.
    #[inline]
    fn play_unattended(
        &self,
        stream: &mut Stream,
        deals: Range<u64>,
        mut finished: impl FnMut(u64, &Self::State),
    ) {
        let mut state = self.blank();
        for index in deals {
            stream.restart(index);
            self.deal(&mut state, stream);
            self.start(&mut state, &mut Silent);
            finished(index, &state);
        }
    }
}
