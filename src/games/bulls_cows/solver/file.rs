//! `tree.json`.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Branch, Solution, Tree};
use crate::games::bulls_cows::{Clue, Code, Size};
use crate::text;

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

    fn objective(&self) -> Option<&str> {
        self.objective.as_ref()?.as_str()
    }

    /// What the file claims for its tree.
    pub fn verdict(&self) -> String {
        let bound = text::count(self.lower_bound.unwrap_or(0));
        let claim = match (self.objective(), self.proven, &self.strategy) {
            (.., Some(name)) => format!("the strategy {name}, with no claim to be optimal"),
            (Some("total"), true, _) => "proven: no tree has a lower total".into(),
            (Some("worst"), true, _) => {
                "proven: the least worst case, for the fewest secrets".into()
            }
            (Some("race"), true, _) => "proven: no tree beats it in a race with equal turns".into(),
            (Some("total"), ..) => format!("not proven optimal: no tree has a total below {bound}"),
            (Some("worst"), ..) => {
                format!("not proven optimal: no tree has a worst case below {bound}")
            }
            (Some("race"), ..) => "not proven: another tree may beat it".into(),
            _ => "no claim to be optimal".into(),
        };
        let limits = [
            self.within.map(|cap| format!("at most {cap} guesses")),
            self.consistent.then(|| "only guesses that could be the secret".into()),
        ];
        match &limits.into_iter().flatten().collect::<Vec<_>>()[..] {
            [] => claim,
            limits => format!("{claim} (given {})", text::list(limits, "and")),
        }
    }

    /// Whether it is from a search that was stopped.
    pub fn was_cut_short(&self) -> bool {
        self.objective.is_some() && !self.proven
    }

    /// The command that asks for such a tree.
    pub fn command(&self) -> String {
        let size = [
            format!("length={}", self.length),
            format!("symbols={}", self.symbols),
            format!("repeats={}", self.repeats),
        ];
        let flags = size.map(|set| ("--set", Some(set))).into_iter().chain([
            ("--objective", self.objective().map(String::from)),
            ("--strategy", self.strategy.clone()),
            ("--within", self.within.map(|cap| cap.to_string())),
        ]);
        let flags = flags.filter_map(|(flag, value)| Some([flag.into(), value?])).flatten();
        let words = ["paiju".into(), "solve".into()].into_iter().chain(flags);
        text::command_line(words.chain(self.consistent.then(|| "--consistent".into())))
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
