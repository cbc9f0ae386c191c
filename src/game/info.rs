//! What a game says about itself: the facts behind `paiju list` and the checking of arguments.

use super::{FIRST_RELEASE, Metric, Release, Setting, Vocabulary};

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
    /// `paiju run` with no game named plays only those of the first release.
    pub since: Release,
    pub options: &'static [Setting],
    /// Roles and sides. Seats are places in every game and are not listed.
    pub places: &'static [PlaceInfo],
    /// The default bot first. Empty if nobody decides anything.
    pub bots: &'static [BotInfo],
    /// The standard metrics first, and then the optional ones in the order in which they were added.
    pub metrics: &'static [Metric<'static>],
    pub vocabulary: Vocabulary,
}

/// A role or a side: something that a bot can be given and whose results are reported.
#[derive(Debug)]
pub(crate) struct PlaceInfo {
    pub name: &'static str,
    pub meaning: &'static str,
    /// For a side, the names of the roles that make it up; empty for a role. In every deal each
    /// seat has exactly one role.
    pub parts: &'static [&'static str],
}

#[derive(Debug)]
pub(crate) struct BotInfo {
    pub name: &'static str,
    pub meaning: &'static str,
    /// Its parameters, apart from `salt`, which every bot takes.
    pub params: &'static [Setting],
    pub since: Release,
}

impl BotInfo {
    pub const fn new(name: &'static str, meaning: &'static str) -> Self {
        Self { name, meaning, params: &[], since: FIRST_RELEASE }
    }

    pub const fn with_params(self, params: &'static [Setting]) -> Self {
        Self { params, ..self }
    }

    /// Marks a bot that was added to a released game. A user's bot of the same name wins over it.
    #[cfg_attr(not(test), expect(dead_code, reason = "no game needs it yet"))]
    pub const fn since(self, release: Release) -> Self {
        Self { since: release, ..self }
    }
}

/// What a game's payoffs mean, and so which figures `places.csv` has. A win is a payoff above 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PayoffKind {
    /// There is no payoff, since the cards are only dealt.
    None,
    /// A payoff of 1 or 0 says who won and means nothing more.
    Wins,
    /// A payoff is a score, and there is no opponent to win against.
    Payoffs,
    WinsAndPayoffs,
}

/// A game is known by its name.
impl PartialEq for GameInfo {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl GameInfo {
    /// The positions in `places` of the roles, which are the places that have no parts.
    pub fn roles(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.places.len()).filter(|&place| self.places[place].parts.is_empty())
    }

    /// The positions in `places` of the opposing sides, which are not part of another place.
    pub fn sides(&self) -> impl Iterator<Item = usize> {
        (0..self.places.len()).filter(|&place| {
            !self.places.iter().any(|side| side.parts.contains(&self.places[place].name))
        })
    }

    /// How many metrics are not optional.
    pub const fn standard_metrics(&self) -> usize {
        let mut count = 0;
        while count < self.metrics.len() && !self.metrics[count].is_optional() {
            count += 1;
        }
        count
    }

    /// The cells that a row of results needs for the standard metrics and the `optional` ones.
    /// Each metric has the cell of its position in `metrics`.
    pub fn metric_cells(&self, optional: &[usize]) -> usize {
        optional.iter().max().map_or(self.standard_metrics(), |last| last + 1)
    }

    pub fn option(&self, name: &str) -> Option<&'static Setting> {
        self.options.iter().find(|option| crate::text::same_name(option.name, name))
    }

    pub fn bot(&self, name: &str) -> Option<&'static BotInfo> {
        self.bots.iter().find(|bot| crate::text::same_name(bot.name, name))
    }

    pub fn metric(&self, name: &str) -> Option<usize> {
        self.metrics.iter().position(|metric| crate::text::same_name(metric.name, name))
    }
}
