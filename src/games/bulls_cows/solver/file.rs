//! Reading and writing `tree.json`, the file that holds a guess tree.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Branch, Objective, Solution, Solver, Strategy, Tree};
use crate::games::bulls_cows::notation::NotACode;
use crate::games::bulls_cows::{Clue, Code, Size};
use crate::text;

/// The newest format. Format 2 adds `first_symbol`, which a reader of format 1 would ignore. A tree
/// that does not need that key is written in format 1.
const FORMAT: u32 = 2;

/// A tree as it is stored. One that a user wrote needs only the size and the guesses.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct TreeFile {
    #[serde(default = "first_format")]
    format: u32,
    length: usize,
    symbols: usize,
    repeats: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_symbol: Option<usize>,
    objective: Option<String>,
    strategy: Option<String>,
    pub within: Option<usize>,
    #[serde(default)]
    pub consistent: bool,
    pub(super) total: Option<u64>,
    pub(super) worst: Option<usize>,
    pub(super) histogram: Option<Vec<u64>>,
    #[serde(default)]
    pub proven: bool,
    pub lower_bound: Option<u64>,
    pub root: Node,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Node {
    pub guess: String,
    pub secrets: Option<usize>,
    #[serde(default)]
    pub replies: IndexMap<String, Node>,
}

fn first_format() -> u32 {
    1
}

/// The format that a file claims, even if the rest cannot be read.
pub(super) fn format_of(json: &str) -> Option<u32> {
    #[derive(Deserialize)]
    struct Version {
        format: Option<u32>,
    }
    serde_json::from_str::<Version>(json).ok()?.format
}

impl Node {
    fn new(branch: &Branch) -> Self {
        let replies =
            branch.replies.iter().map(|(reply, below)| (reply.to_string(), Self::new(below)));
        Self {
            guess: branch.guess.to_string(),
            secrets: Some(branch.secrets),
            replies: replies.collect(),
        }
    }

    /// Rewrites every guess and reply in canonical form, and sorts the replies. `path` says where
    /// the node is, for errors.
    fn normalise(&mut self, size: Size, path: &str) -> Result<(), String> {
        let place = |error| format!("{error} (at root{path})");
        let guess = size.read_code(&self.guess).map_err(|NotACode { why, remedy }| {
            let key =
                remedy.map(|(key, value)| format!(", or give the file the key \"{key}\": {value}"));
            format!("{why}{} (at root{path})", key.unwrap_or_default())
        })?;
        self.guess = guess.to_string();
        for (typed, mut below) in std::mem::take(&mut self.replies) {
            let reply = size.parse_reply(&typed).map_err(place)?;
            below.normalise(size, &format!("{path} {reply}"))?;
            if self.replies.insert(reply.to_string(), below).is_some() {
                return Err(format!("the reply {reply} is listed twice (at root{path})"));
            }
        }
        self.replies.sort_by_cached_key(|reply, _| size.parse_reply(reply).ok());
        Ok(())
    }
}

impl TreeFile {
    pub fn new(solution: &Solution) -> Self {
        let (solver, size) = (&solution.solver, solution.size());
        let first_symbol = Some(size.first_symbol()).filter(|&first| first != 0);
        Self {
            format: if first_symbol.is_some() { FORMAT } else { 1 },
            length: size.length(),
            symbols: size.symbols(),
            repeats: Some(size.repeats()),
            first_symbol,
            objective: solution.objective().map(|objective| objective.name().into()),
            strategy: solver.strategy.map(|strategy| strategy.name().into()),
            within: solver.within,
            consistent: solver.consistent,
            total: Some(solution.total()),
            worst: Some(solution.worst()),
            histogram: Some(solution.histogram()),
            proven: solution.proven,
            lower_bound: solution.lower_bound,
            root: Node::new(&solution.root),
        }
    }

    /// Reads a file's text, and checks that every guess and reply is well formed.
    pub fn parse(json: &str) -> Result<(Self, Size), String> {
        Self::parse_assuming(json, false, 0)
    }

    /// As [`Self::parse`], but if the guesses need a key that the file leaves out, its value is
    /// taken from `game`, the size that the user has set.
    pub fn parse_for(json: &str, game: Size) -> Result<(Self, Size), String> {
        Self::parse(json)
            .or_else(|_| Self::parse_assuming(json, game.repeats(), game.first_symbol()))
    }

    fn parse_assuming(
        json: &str,
        repeats: bool,
        first_symbol: usize,
    ) -> Result<(Self, Size), String> {
        if let Some(format) = format_of(json)
            && format > FORMAT
        {
            return Err(format!(
                "it has format {format}, and this paiju reads up to {FORMAT}: upgrade paiju"
            ));
        }
        let mut file: Self = serde_json::from_str(json).map_err(|error| {
            format!("it is not a guess tree as `paiju solve` writes one: {error}")
        })?;
        if file.format == 2 && file.first_symbol.is_none() {
            return Err(
                "it has format 2 but no first_symbol: add that key, or write format 1".into()
            );
        }
        let size = Size::new(file.length, file.symbols, file.repeats.unwrap_or(repeats))?
            .starting_at(file.first_symbol.unwrap_or(first_symbol))?;
        file.root.normalise(size, "")?;
        Ok((file, size))
    }

    /// The objective, unless the file names none of ours. A user's tree may be labelled freely.
    pub fn objective(&self) -> Option<Objective> {
        let typed = self.objective.as_ref()?;
        Objective::ALL.into_iter().find(|objective| text::same_name(objective.name(), typed))
    }

    pub fn strategy(&self) -> Option<Strategy> {
        let typed = self.strategy.as_ref()?;
        Strategy::ALL.into_iter().find(|strategy| text::same_name(strategy.name(), typed))
    }

    /// The size, if a key that is left out has its default.
    pub(super) fn size(&self) -> Option<Size> {
        let size = Size::new(self.length, self.symbols, self.repeats.unwrap_or(false)).ok()?;
        size.starting_at(self.first_symbol.unwrap_or(0)).ok()
    }

    /// Whether the tree is from the search that `solver` makes, finished or not.
    pub fn answers(&self, solver: &Solver) -> bool {
        (self.size(), self.objective(), self.within, self.consistent)
            == (Some(solver.size), Some(solver.objective), solver.within, solver.consistent)
            && solver.strategy.is_none()
    }

    /// Whether it claims a proof, and has the lower bound that goes with one.
    pub fn is_proven(&self) -> bool {
        let bound = match self.objective() {
            Some(Objective::Total) => self.total,
            Some(Objective::Worst) => self.worst.map(|worst| worst as u64),
            Some(Objective::Race) | None => None,
        };
        self.proven && self.lower_bound == bound
    }

    /// Whether it is from a search that was stopped.
    pub fn was_cut_short(&self) -> bool {
        self.objective().is_some() && !self.proven
    }

    /// The command that asks for such a tree, unless it is a user's own.
    pub fn command(&self, size: Size) -> Option<String> {
        let goal = match self.strategy() {
            Some(strategy) => ["--strategy", strategy.name()],
            None => ["--objective", self.objective()?.name()],
        };
        let size = size.to_string();
        let mut words = vec!["paiju", "solve"];
        words.extend(size.split(' ').flat_map(|set| ["--set", set]).chain(goal));
        let within = self.within.map(|cap| cap.to_string());
        words.extend(within.iter().flat_map(|cap| ["--within", cap]));
        words.extend(self.consistent.then_some("--consistent"));
        Some(text::command_line(words))
    }

    /// The tree for a bot, or the first secret that it misses.
    pub fn tree(&self, size: Size) -> Result<Tree, String> {
        self.branch(size).map(|branch| Tree::new(&branch))
    }

    pub(super) fn branch(&self, size: Size) -> Result<Branch, String> {
        self.replay(size)?;
        let guess_after = |clues: &[Clue], _: &[Code]| {
            let node = clues
                .iter()
                .fold(&self.root, |node, clue| &node.replies[&clue.reply().to_string()]);
            size.parse_code(&node.guess).expect("the guesses were read before")
        };
        Ok(Branch::grow(size.codes(), &guess_after))
    }
}
