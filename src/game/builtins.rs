//! The fast table: built-in bots only, at which nobody listens and nothing can fail.

use std::convert::Infallible;

use super::{Audience, Builtin, Log, Rules, Seat, Stream, Table};

/// For each seat, its own copy of a bot and its stream.
pub(crate) struct Builtins<G: Rules>(pub Vec<(G::Builtin, Stream)>);

impl<G: Rules> Builtins<G> {
    /// Moves every stream to the start of deal `index`.
    #[inline]
    pub fn restart(&mut self, index: u64) {
        self.0.iter_mut().for_each(|(_, stream)| stream.restart(index));
    }
}

impl<G: Rules> Log<G::Event> for Builtins<G> {
    const LISTENING: bool = false;

    #[inline(always)]
    fn tell(&mut self, _: Audience, _: impl FnOnce() -> G::Event) {}
}

impl<G: Rules> Table<G> for Builtins<G> {
    type Stop = Infallible;

    #[inline(always)]
    fn choose(&mut self, seat: Seat, view: &G::View<'_>) -> Result<G::Action, Infallible> {
        let (bot, stream) = &mut self.0[seat.index()];
        Ok(bot.choose(view, stream))
    }
}
