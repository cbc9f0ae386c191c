//! Who answers a game's questions.

use super::{Game, Log, Seat};

/// The players round a game in progress: they hear its events and make its decisions.
pub(crate) trait Table<G: Game>: Log<G::Event> {
    /// Why play stopped before the end: a bot that failed, at a table where one can.
    type Stop;

    /// A legal action for `seat`, whose view this is.
    fn choose(&mut self, seat: Seat, view: &G::View<'_>) -> Result<G::Action, Self::Stop>;
}
