//! What one seat knows.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::rules::{State, opponent};
use super::{BullsCows, Clue, Code, Race, SecretDraw, Size};
use crate::game::Seat;

/// All that one seat knows: the rules, its own clues and, in a race, the code that it hides and
/// its opponent's guesses at that code.
#[derive(Clone, Copy)]
pub struct View<'a> {
    game: &'a BullsCows,
    state: &'a State,
    seat: Seat,
}

impl<'a> View<'a> {
    #[inline]
    pub(super) fn new(game: &'a BullsCows, state: &'a State, seat: Seat) -> Self {
        Self { game, state, seat }
    }

    pub(super) fn rules(&self) -> &'a BullsCows {
        self.game
    }

    /// The seat whose view this is.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The shape of the codes, which also lists them and reads them from text.
    pub fn size(&self) -> Size {
        self.game.size
    }

    /// How the secrets were drawn.
    pub fn secret_draw(&self) -> SecretDraw {
        self.game.secret_draw
    }

    /// Whether there is an opponent, and who wins on equal counts.
    pub fn race(&self) -> Race {
        self.game.race
    }

    /// The most guesses that a seat may make.
    pub fn max_guesses(&self) -> usize {
        self.game.max_guesses
    }

    /// This seat's guesses so far with their replies, oldest first.
    #[inline]
    pub fn clues(&self) -> &'a [Clue] {
        &self.state.hunts[self.seat.index()].clues
    }

    /// The codes that fit all of this seat's clues, in ascending order. The secret is among them.
    pub fn candidates(&self) -> impl Iterator<Item = Code> + use<'a> {
        let clues = self.clues();
        self.size().codes().iter().copied().filter(move |code| code.fits(clues))
    }

    /// In a race, the code that this seat hides from its opponent.
    pub fn own_code(&self) -> Option<Code> {
        (self.race() != Race::Off).then(|| self.state.hunts[opponent(self.seat).index()].secret)
    }

    /// The opponent's guesses so far with their replies, oldest first. Empty unless in a race.
    pub fn opponent_clues(&self) -> &'a [Clue] {
        &self.state.hunts[opponent(self.seat).index()].clues
    }
}

impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut view = serializer.serialize_struct("View", 8)?;
        view.serialize_field("seat", &self.seat())?;
        view.serialize_field("size", &self.size())?;
        view.serialize_field("secret_draw", &self.secret_draw())?;
        view.serialize_field("race", &self.race())?;
        view.serialize_field("max_guesses", &self.max_guesses())?;
        view.serialize_field("clues", self.clues())?;
        view.serialize_field("own_code", &self.own_code())?;
        view.serialize_field("opponent_clues", self.opponent_clues())?;
        view.end()
    }
}
