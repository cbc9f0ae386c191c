//! `tree.json`.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Branch, Solution, Tree};
use crate::games::bulls_cows::{Clue, Code, Size};

const FORMAT: u32 = 1;

/// A tree as it is stored. One that a user wrote needs only the size and the guesses.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct TreeFile {
    #[serde(default = "first_format")]
    format: u32,
    length: usize,
    symbols: usize,
    #[serde(default)]
    repeats: bool,
    objective: Option<serde_json::Value>,
    strategy: Option<String>,
    pub(super) within: Option<usize>,
    #[serde(default)]
    pub(super) consistent: bool,
    pub(super) total: Option<u64>,
    pub(super) worst: Option<usize>,
    pub(super) histogram: Option<Vec<u64>>,
    #[serde(default)]
    proven: bool,
    lower_bound: Option<u64>,
    pub(super) root: Node,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Node {
    pub guess: String,
    pub secrets: Option<usize>,
    #[serde(default)]
    pub replies: IndexMap<String, Node>,
}

fn first_format() -> u32 {
    1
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

    /// Gives every guess and reply its one spelling. `path` says where the node is, for errors.
    fn tidy(&mut self, size: Size, path: &str) -> Result<(), String> {
        let place = |error| format!("{error} (at root{path})");
        self.guess = size.parse_code(&self.guess).map_err(place)?.to_string();
        for (typed, mut below) in std::mem::take(&mut self.replies) {
            let reply = size.parse_reply(&typed).map_err(place)?;
            below.tidy(size, &format!("{path} {reply}"))?;
            if self.replies.insert(reply.to_string(), below).is_some() {
                return Err(format!("the reply {reply} is listed twice (at root{path})"));
            }
        }
        Ok(())
    }
}

impl TreeFile {
    pub fn new(solution: &Solution) -> Self {
        let (solver, size) = (&solution.solver, solution.size());
        Self {
            format: FORMAT,
            length: size.length(),
            symbols: size.symbols(),
            repeats: size.repeats(),
            objective: solution.objective().map(|objective| serde_json::json!(objective)),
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
        #[derive(Deserialize)]
        struct Version {
            format: Option<u32>,
        }
        if let Ok(Version { format: Some(format) }) = serde_json::from_str(json)
            && format > FORMAT
        {
            return Err(format!(
                "it has format {format}, and this paiju reads up to {FORMAT}: upgrade paiju"
            ));
        }
        let mut file: Self = serde_json::from_str(json).map_err(|error| {
            format!("it is not a guess tree as `paiju solve` writes one: {error}")
        })?;
        let size = Size::new(file.length, file.symbols, file.repeats)?;
        file.root.tidy(size, "")?;
        Ok((file, size))
    }

    /// The tree for a bot, or the first secret that it misses.
    pub fn tree(&self, size: Size) -> Result<Tree, String> {
        self.replay(size)?;
        let guess_after = |clues: &[Clue], _: &[Code]| {
            let node = clues
                .iter()
                .fold(&self.root, |node, clue| &node.replies[&clue.reply().to_string()]);
            size.parse_code(&node.guess).expect("the guesses were read before")
        };
        Ok(Tree::new(&Branch::grow(size.codes(), &guess_after)))
    }
}
