//! How a game's own things are named and drawn in results: its seats, its labels and its cards.

use super::Lang;

#[derive(Debug)]
pub(crate) struct Vocabulary {
    /// What players call the seats, in English. Empty if they go by number.
    pub seats: &'static [&'static str],
    /// Words a label's value or a metric's meaning that the game has names for already, such as a
    /// pattern or a card. All other text is left to the table of wording.
    pub name: fn(&str, Lang) -> Option<String>,
    /// The cards of a `--hand`, given in its usual spelling.
    pub faces: fn(&str, Lang) -> Vec<Face>,
}

impl Vocabulary {
    /// Seats go by number, and each word of a hand is a card.
    pub const PLAIN: Self = Self {
        seats: &[],
        name: |_, _| None,
        faces: |hand, _| hand.split(' ').map(|card| Face::new(card, "", Ink::Black)).collect(),
    };
}

/// A card or a tile as it is drawn.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Face {
    /// In large type, such as a rank.
    pub symbol: String,
    /// Under that, such as a suit. It may be empty.
    pub caption: String,
    pub ink: Ink,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ink {
    Black,
    Red,
    Green,
    Blue,
}

impl Face {
    pub fn new(symbol: impl ToString, caption: impl ToString, ink: Ink) -> Self {
        Self { symbol: symbol.to_string(), caption: caption.to_string(), ink }
    }
}

/// Some cards under a heading, such as a hand or a seat's discards.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CardRow {
    pub heading: String,
    /// They are drawn with a gap between them, as melds are laid down.
    pub groups: Vec<Vec<Face>>,
}
