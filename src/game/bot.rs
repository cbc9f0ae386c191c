//! What the engine asks of a bot.

use super::{Game, Stream};

/// Why a bot gives up. It stops the run.
pub(crate) type BotError = Box<dyn std::error::Error + Send + Sync>;

/// A player of one seat for one deal. Its moves are checked.
pub(crate) trait Bot<G: Game> {
    fn choose(&mut self, view: &G::View<'_>, stream: &mut Stream) -> Result<G::Action, BotError>;
}

/// A game's own bots, as one enum, so that a run makes no indirect call.
///
/// Each seat has its own clone. A bot may keep scratch space in it, but its choice must depend
/// only on the view and the stream, so that it can take over any position. Its moves are trusted
/// in a run and checked by the shared test suite.
pub(crate) trait Builtin<G: Game>: Clone + Send + Sync + 'static {
    /// Does any long work, such as building a guess tree, before the first deal. It runs in the
    /// thread pool, one call at a time, and once for each configuration that has the bot.
    fn warm_up(&mut self) -> Result<(), String> {
        Ok(())
    }

    fn choose(&mut self, view: &G::View<'_>, stream: &mut Stream) -> G::Action;
}

/// The bots of a game in which nobody decides.
impl<G: Game> Builtin<G> for std::convert::Infallible {
    fn choose(&mut self, _: &G::View<'_>, _: &mut Stream) -> G::Action {
        match *self {}
    }
}
