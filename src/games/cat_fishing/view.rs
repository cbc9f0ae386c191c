//! What can be seen of a game: its cards, its events and the table.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::{A, B, State};
use crate::game::Seat;

/// A card. Only its rank matters, so it is shown and serialised as that number's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(i64);

impl Card {
    pub(crate) const fn new(rank: i64) -> Self {
        Self(rank)
    }

    /// The card's rank. Those of a pack count from 1.
    pub const fn rank(self) -> i64 {
        self.0
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// There is no action, because nobody decides anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {}

impl fmt::Display for Action {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}

/// Something that happened at the table. Both players see every event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A player was dealt a hand.
    #[non_exhaustive]
    Deal {
        /// The player: seat 1 is A and seat 2 is B.
        seat: Seat,
        /// The hand, front first.
        cards: Vec<Card>,
    },
    /// A player laid a card at the end of the row.
    #[non_exhaustive]
    Play {
        /// The player.
        seat: Seat,
        /// The card.
        card: Card,
    },
    /// The card just played matched one in the row.
    #[non_exhaustive]
    Capture {
        /// The player.
        seat: Seat,
        /// The two matching cards and all between them, in the order that they joined the hand.
        cards: Vec<Card>,
    },
    /// A player's opponent ran out of cards.
    #[non_exhaustive]
    Win {
        /// The winner.
        seat: Seat,
        /// The plays made, the losing one included.
        plays: u64,
    },
    /// A position recurred, so the game never ends.
    #[non_exhaustive]
    Endless {
        /// The plays made up to this first recurrence.
        plays: u64,
        /// How many plays earlier the same position arose.
        cycle: u64,
    },
}

/// The table as one player sees it. No card is hidden.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub(super) state: &'a State,
    pub(super) seat: Seat,
}

impl View<'_> {
    /// Whose view this is: seat 1 is A and seat 2 is B.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// A's hand and B's, each front first.
    pub fn hands(&self) -> [Vec<Card>; 2] {
        [A, B].map(|seat| self.state.hand(seat).collect())
    }

    /// The cards on the table, oldest first.
    pub fn row(&self) -> Vec<Card> {
        self.state.row().collect()
    }
}

impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut view = serializer.serialize_struct("View", 3)?;
        view.serialize_field("seat", &self.seat())?;
        view.serialize_field("hands", &self.hands())?;
        view.serialize_field("row", &self.row())?;
        view.end()
    }
}
