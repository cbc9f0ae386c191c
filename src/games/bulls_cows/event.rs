//! What a seat does, and what happens at the table.

use std::fmt;

use serde::Serialize;

use super::{Code, Reply};
use crate::game::Seat;

/// A move. It displays as `guess 0123`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Guess any code of the game's size, even one that the clues have ruled out.
    Guess(Code),
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Guess(code) = self;
        write!(f, "guess {code}")
    }
}

/// Something that happened. A game ends with one of `Win`, `Draw` and `Unfinished`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A secret is hidden.
    #[non_exhaustive]
    Secret {
        /// The seat that must find it.
        guesser: Seat,
        /// The secret, or `None` in the guesser's copy of this event.
        code: Option<Code>,
    },
    /// A seat guesses and gets its reply.
    #[non_exhaustive]
    Guess {
        /// Who guessed.
        seat: Seat,
        /// Which of that seat's guesses this is, from 1.
        number: usize,
        /// The code guessed.
        guess: Code,
        /// The reply.
        reply: Reply,
    },
    /// Play is over, and a secret that was not found is shown.
    #[non_exhaustive]
    Reveal {
        /// The seat that did not find it.
        guesser: Seat,
        /// The secret.
        code: Code,
    },
    /// A seat has found its secret and, in a race, the other has not.
    #[non_exhaustive]
    Win {
        /// The winner.
        seat: Seat,
        /// The guesses that it made.
        guesses: usize,
    },
    /// Both seats have found their secrets in the same round.
    #[non_exhaustive]
    Draw {
        /// The guesses that each made.
        guesses: usize,
    },
    /// The guesses have run out with no secret found.
    #[non_exhaustive]
    Unfinished {
        /// The guesses that each seat made.
        guesses: usize,
    },
}
