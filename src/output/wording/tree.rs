//! A guess tree of 1A2B in words and figures.

use itertools::Itertools;

use super::setup::{Setup, Term, rule};
use super::{TextTable, Title, Wording, phrase};
use crate::game::{Lang, Rules};
use crate::games::bulls_cows::{BullsCows, Objective, Size, TreeFile};
use crate::text;

pub(crate) struct TreeWords<'a> {
    pub file: &'a TreeFile,
    pub size: Size,
    /// How many secrets are found on guess 1, 2, 3 and so on.
    pub histogram: &'a [u64],
    pub lang: Lang,
}

impl TreeWords<'_> {
    pub fn title(&self) -> Title {
        let secrets = self.lang.counted(self.size.codes().len() as u64, "secret");
        let name = phrase!(self.lang, "1A2B");
        Title { name, facts: self.lang.commas([self.size.to_string(), secrets]) }
    }

    pub fn setup(&self) -> Setup {
        let term = |option: &str| {
            let setting = BullsCows::INFO.option(option.split('=').next()?)?;
            Some(Term {
                name: option.into(),
                meaning: rule(setting.meaning, option.ends_with("=false"), self.lang),
            })
        };
        let rules = self.size.to_string().split(' ').filter_map(term).collect();
        Setup { rules, ..Setup::of_game(BullsCows::INFO) }
    }

    fn total(&self) -> u64 {
        (1..).zip(self.histogram).map(|(guesses, secrets)| guesses * secrets).sum()
    }

    fn mean(&self) -> String {
        format!("{:.4}", self.total() as f64 / self.size.codes().len() as f64)
    }

    pub fn answer(&self) -> String {
        phrase!(
            self.lang,
            "Starting with {first}, this tree finds the secret in {mean} guesses on average, and in {worst} at most.",
            first = self.file.root.guess,
            mean = self.mean(),
            worst = self.histogram.len()
        )
    }

    /// `result` is what is known of the tree.
    pub fn figures(&self, result: String) -> TextTable {
        let lang = self.lang;
        let rows = [
            [phrase!(lang, "total guesses"), text::count(self.total())],
            [phrase!(lang, "mean"), self.mean()],
            [phrase!(lang, "worst case"), self.histogram.len().to_string()],
            [phrase!(lang, "found on guess 1, 2, ..."), self.histogram.iter().join("/")],
            [phrase!(lang, "first guess"), self.file.root.guess.clone()],
            [phrase!(lang, "result"), result],
        ];
        TextTable { rows: rows.map(Vec::from).into(), ..TextTable::default() }
    }

    /// What the file claims for its tree.
    pub fn verdict(&self) -> String {
        use Objective::{Race, Total, Worst};
        let Self { file, lang, .. } = *self;
        let bound = text::count(file.lower_bound.unwrap_or(0));
        let claim = match (file.objective(), file.proven, file.strategy()) {
            (.., Some(strategy)) => {
                phrase!(
                    lang,
                    "the strategy {name}, with no claim to be optimal",
                    name = strategy.name()
                )
            }
            (Some(Total), true, _) => phrase!(lang, "proven: no tree has a lower total"),
            (Some(Worst), true, _) => {
                phrase!(lang, "proven: the least worst case, for the fewest secrets")
            }
            (Some(Race), true, _) => {
                phrase!(lang, "proven: no tree beats it in a race with equal turns")
            }
            (Some(Total), ..) => {
                phrase!(lang, "not proven optimal: no tree has a total below {bound}", bound)
            }
            (Some(Worst), ..) => {
                phrase!(lang, "not proven optimal: no tree has a worst case below {bound}", bound)
            }
            (Some(Race), ..) => phrase!(lang, "not proven: another tree may beat it"),
            (None, ..) => phrase!(lang, "no claim to be optimal"),
        };
        let limits = [
            file.within.map(|cap| phrase!(lang, "at most {cap} guesses", cap)),
            file.consistent.then(|| phrase!(lang, "only guesses that could be the secret")),
        ];
        match lang.and(limits.into_iter().flatten()) {
            limits if limits.is_empty() => claim,
            limits => phrase!(lang, "{claim} (given {limits})", claim, limits),
        }
    }
}
