//! What a game adds so that its moves can be judged: for `review`, and for `advise --simulate`.

use super::{AdviceQuery, CardRow, Console, Game, Lang, Rules, Sample, Seat};

/// A sort of decision, by which `review` adds up losses. Its names are plural.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct MoveKind {
    pub english: &'static str,
    pub chinese: &'static str,
}

impl MoveKind {
    pub const fn new(english: &'static str, chinese: &'static str) -> Self {
        Self { english, chinese }
    }

    pub fn name(self, lang: Lang) -> &'static str {
        if lang == Lang::Zh { self.chinese } else { self.english }
    }
}

/// What a solver says that a move costs. It is exact if the bounds meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SolvedLoss {
    pub loss: f64,
    pub bounds: (f64, f64),
}

/// Gives the best move of a view, and what the move played loses against it.
pub(crate) type Solve<G> = Box<
    dyn Fn(&<G as Game>::View<'_>, <G as Game>::Action) -> (<G as Game>::Action, SolvedLoss)
        + Send
        + Sync,
>;

/// Makes a game's solver, or says why it cannot serve under these options.
pub(crate) type MakeSolver<G> = fn(&G) -> Result<Solve<G>, String>;

pub(crate) trait Review: Sample + Console {
    /// For a game that can work the best play out, and so needs no playouts.
    const SOLVER: Option<MakeSolver<Self>> = None;

    /// It may depend only on what the seat knows.
    fn kind_of(view: &Self::View<'_>, played: Self::Action) -> MoveKind;

    /// The cards that the seat sees, for a page to draw: its own hand first.
    fn cards(_view: &Self::View<'_>, _lang: Lang) -> Vec<CardRow> {
        Vec::new()
    }
}

/// What else a player knows of a position than `advise` needs without `--simulate`.
pub(crate) struct Surroundings<'a> {
    /// `--seat`, if it was given. The default is the first.
    pub seat: Option<Seat>,
    /// `--melds`: other seats' melds, as typed.
    pub melds: &'a [(Seat, String)],
    /// `--wall`: how many tiles can still be drawn.
    pub wall: Option<usize>,
}

/// A position that a player has described.
pub(crate) struct Described<G: Rules> {
    /// It rests at the player's move. Only what that seat sees need be right.
    pub state: G::State,
    /// The moves to rank.
    pub moves: Vec<G::Action>,
    /// The position in words, with all that was assumed.
    pub words: String,
    /// How many of the unseen cards are out of play, though the player did not name them.
    pub unnamed: usize,
}

/// A game whose positions a player can type, for `advise --simulate`.
pub(crate) trait Describe: Sample + Console {
    fn describe(
        &self,
        query: &AdviceQuery<'_>,
        surroundings: &Surroundings<'_>,
    ) -> Result<Described<Self>, String>;

    /// Takes that many of the cards still to come out of a sampled position.
    fn remove_unnamed(state: &mut Self::State, count: usize);
}
