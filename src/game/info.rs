//! What a game says about itself: the facts behind `paiju list` and the checking of arguments.

use super::{Metric, Setting};

#[derive(Debug)]
pub(crate) struct GameInfo {
    /// At most 16 bytes, since it is part of the random streams' key.
    pub name: &'static str,
    /// The name in prose: "Pig Kill".
    pub title: &'static str,
    /// Other names that users may type, the Chinese one first.
    pub aliases: &'static [&'static str],
    /// One line for a newcomer.
    pub summary: &'static str,
    pub options: &'static [Setting],
    /// Roles and sides. Seats are places in every game and are not listed.
    pub places: &'static [Place],
    /// The default bot first. Empty if nobody decides anything.
    pub bots: &'static [BotInfo],
    pub metrics: &'static [Metric],
}

/// A role or a side: something that a bot can be given and whose results are reported.
#[derive(Debug)]
pub(crate) struct Place {
    pub name: &'static str,
    pub meaning: &'static str,
    /// The places that together make up this one, if any. The places without parts share out
    /// the seats of every deal between them.
    pub parts: &'static [&'static str],
}

#[derive(Debug)]
pub(crate) struct BotInfo {
    pub name: &'static str,
    pub meaning: &'static str,
    /// Its parameters, apart from `salt`, which every bot takes.
    pub params: &'static [Setting],
}

/// The bot that serves any game which lists it. The game's own `builtin` is never asked for it.
pub(crate) const SEARCH: BotInfo = BotInfo {
    name: "search",
    meaning: "plays its moves out on many guesses at the hidden cards, and leaves the default bot's move only on evidence",
    params: &[
        Setting::whole(
            "playouts",
            1500,
            [8, 1_000_000],
            "games played out for one decision, at most",
        ),
        Setting::whole(
            "evidence",
            200,
            [0, 1000],
            "the lead that another move needs, in hundredths of a standard error",
        ),
    ],
};

/// What a place gets out of a game. A win is a payoff above 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stakes {
    /// The cards are only dealt.
    None,
    /// A payoff of 1 or 0 says who won and means nothing more.
    Wins,
    /// There is a payoff but nobody to beat.
    Payoffs,
    WinsAndPayoffs,
}

impl GameInfo {
    /// The positions of the places that have no parts.
    pub fn roles(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.places.len()).filter(|&place| self.places[place].parts.is_empty())
    }

    /// The positions of the places that are not part of another.
    pub fn sides(&self) -> impl Iterator<Item = usize> {
        (0..self.places.len()).filter(|&place| {
            !self.places.iter().any(|side| side.parts.contains(&self.places[place].name))
        })
    }

    pub fn bot(&self, name: &str) -> Option<&'static BotInfo> {
        self.bots.iter().find(|bot| crate::text::same_name(bot.name, name))
    }

    pub fn metric(&self, name: &str) -> Option<usize> {
        self.metrics.iter().position(|metric| crate::text::same_name(metric.name, name))
    }
}
