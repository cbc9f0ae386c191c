//! The built-in bots.

use super::sieve::Sieve;
use super::solver::{Strategy, Tree};
use super::{Action, BullsCows, Code, Size, View};
use crate::game::{BotInfo, Builtin, Stream};
use crate::text;

const fn info(name: &'static str, meaning: &'static str) -> BotInfo {
    BotInfo { name, meaning, params: &[] }
}

pub(super) const BOTS: &[BotInfo] = &[
    info("entropy", "makes the guess whose reply tells the most on average"),
    info("random", "guesses at random among the codes that fit all its clues"),
    info("first", "guesses the smallest code that fits all its clues"),
    info("minimax", "makes the guess that leaves the fewest codes at worst"),
    info("expected-size", "makes the guess that leaves the fewest codes on average"),
    info("most-parts", "makes the guess with the most different replies"),
];

#[derive(Clone)]
pub(crate) enum Bot {
    Random(Sieve),
    /// Looks its guesses up in its strategy's tree, which `warm_up` fetches.
    OneStep {
        strategy: Strategy,
        size: Size,
        tree: Option<&'static Tree>,
    },
}

impl Bot {
    pub(super) fn named(name: &str, size: Size) -> Result<Self, String> {
        let strategy = match text::find("bot", name, BOTS, |bot| bot.name)?.name {
            "random" => return Ok(Self::Random(Sieve::new(size))),
            "entropy" => Strategy::Entropy,
            "first" => Strategy::First,
            "minimax" => Strategy::Minimax,
            "expected-size" => Strategy::ExpectedSize,
            "most-parts" => Strategy::MostParts,
            listed => unreachable!("{listed} is listed but has no strategy"),
        };
        Ok(Self::OneStep { strategy, size, tree: None })
    }
}

impl Builtin<BullsCows> for Bot {
    fn warm_up(&mut self) -> Result<(), String> {
        if let Self::OneStep { strategy, size, tree } = self {
            *tree = Some(strategy.tree(*size));
        }
        Ok(())
    }

    #[inline]
    fn choose(&mut self, view: &View<'_>, stream: &mut Stream) -> Action {
        Action::Guess(match self {
            Self::Random(sieve) => {
                let count = sieve.fit(view.clues());
                sieve.nth(stream.below(count))
            }
            Self::OneStep { strategy, tree, .. } => tree
                .and_then(|tree| tree.guess_after(view.clues()))
                .unwrap_or_else(|| off_the_tree(*strategy, view)),
        })
    }
}

/// Works out a strategy's guess afresh, after somebody else has made a guess that it would not.
#[cold]
fn off_the_tree(strategy: Strategy, view: &View<'_>) -> Code {
    strategy.guess(view.size(), &view.candidates().collect::<Vec<_>>())
}
