//! The cross-table of comparisons that differ only in `--against`, and any circle in it.

use std::collections::VecDeque;

use itertools::Itertools;

use super::setup::Setup;
use super::verdict::Verdicts;
use super::{TextTable, Title, Wording, changed_seed, chosen_deals, options_text, phrase};
use crate::bots::BotSpec;
use crate::stats::Verdict;

/// The same bots against each of several opponents.
pub struct OpponentTable<'a>(&'a [Verdicts<'a>]);

impl<'a> OpponentTable<'a> {
    /// A table for each run of neighbouring comparisons that makes one.
    pub fn all(verdicts: &'a [Verdicts<'a>]) -> impl Iterator<Item = Self> {
        let subject = |one: &Verdicts<'a>| {
            let (config, own) = (one.result.job.first(), one.comparison);
            let options = config.options.iter().map(|(_, value)| value).collect_vec();
            let deals = (config.info().name, config.seed, options, &config.hands, &config.given);
            (own.opponents.one().is_some() && !one.is_empty()).then_some((
                deals,
                &own.bots,
                &own.places,
            ))
        };
        let runs = verdicts.chunk_by(move |a, b| subject(a).is_some() && subject(a) == subject(b));
        let differ =
            |run: &&[Verdicts<'_>]| run.iter().map(|one| &one.comparison.opponents).all_unique();
        runs.filter(|run| run.len() > 1).filter(differ).map(Self)
    }

    fn bots(&self) -> &'a [BotSpec] {
        &self.0[0].comparison.bots
    }

    /// The position of a comparison's opponent among the bots, if it is one of them.
    fn opponent(&self, column: &Verdicts<'_>) -> Option<usize> {
        self.bots().iter().position(|bot| column.comparison.opponents.one() == Some(bot))
    }

    pub fn title(&self) -> Title {
        let (config, lang) = (self.0[0].result.job.first(), self.0[0].lang);
        let facts = [
            Some(phrase!(lang, "each bot against each opponent")),
            changed_seed(config, lang),
            Some(options_text(config, |_, is_changed| is_changed)),
            Some(chosen_deals(config, |_| true, lang)),
            self.0[0].only_places(),
        ];
        Title::new(config.info(), facts.into_iter().flatten(), lang)
    }

    pub fn table(&self) -> TextTable {
        let cell = |column: &Verdicts<'_>, bot: usize| {
            let zero = self.opponent(column).unwrap_or(0);
            if bot == zero {
                return "0".into();
            }
            let lead = column.find(bot.min(zero), bot.max(zero), None).0;
            let show = column.rounding(lead);
            let reach = lead.half_width().map(|half| format!(" ±{}", &show(half)[1..]));
            show(if bot > zero { lead.mean() } else { -lead.mean() }) + &reach.unwrap_or_default()
        };
        let row = |(at, bot): (usize, &BotSpec)| {
            [bot.to_string()]
                .into_iter()
                .chain(self.0.iter().map(|column| cell(column, at)))
                .collect()
        };
        let lang = self.0[0].lang;
        let opponents = self
            .0
            .iter()
            .map(|column| phrase!(lang, "against {bot}", bot = column.comparison.opponents));
        TextTable {
            header: [phrase!(lang, "bot")].into_iter().chain(opponents).collect(),
            rows: self.bots().iter().enumerate().map(row).collect(),
            right: 1..self.0.len() + 1,
            more: Some(phrase!(
                lang,
                "Each figure is a lead over the bot at 0 in its column, in {unit}, with {level} intervals",
                unit = self.0[0].unit(),
                level = lang.or(self.0.iter().map(Verdicts::confidence).unique())
            )),
            ..TextTable::default()
        }
    }

    /// Whether a bot is better than another where either of them is the opponent, and in neither case worse.
    fn beats(&self, bot: usize, other: usize) -> bool {
        let is_theirs =
            |column: &&Verdicts<'_>| [Some(bot), Some(other)].contains(&self.opponent(column));
        let verdicts = self.0.iter().filter(is_theirs).map(|column| column.verdict(bot, other));
        verdicts.clone().contains(&Verdict::Better) && !verdicts.clone().contains(&Verdict::Worse)
    }

    /// A sentence, if some bots beat one another in a circle.
    pub fn circle(&self) -> Option<String> {
        let circle = shortest_circle(self.bots().len(), |bot, other| self.beats(bot, other))?;
        let (bots, lang) = (self.bots(), self.0[0].lang);
        let steps =
            circle.iter().circular_tuple_windows().enumerate().map(|(at, (&bot, &other))| {
                let (bot, other) = (&bots[bot], &bots[other]);
                match at {
                    0 => phrase!(lang, "{bot} beats {other}", bot, other),
                    _ => phrase!(lang, "which beats {other}", other),
                }
            });
        Some(phrase!(
            lang,
            "These bots make a circle: {steps}. Which is best turns on whom they meet, so rate them with --field.",
            steps = lang.commas(steps)
        ))
    }

    /// Which bot does best against each opponent.
    pub fn answer(&self) -> String {
        let lang = self.0[0].lang;
        let best = |column: &Verdicts<'_>| {
            let (order, opponent) = (column.order(), &column.comparison.opponents);
            let [bot, other] = [0, 1].map(|at| &self.bots()[order[at]]);
            match column.verdict(order[0], order[1]) {
                Verdict::Better => {
                    phrase!(lang, "{bot} when the opponent is {opponent}", bot, opponent)
                }
                _ => phrase!(
                    lang,
                    "{bot} or {other} when the opponent is {opponent}",
                    bot,
                    other,
                    opponent
                ),
            }
        };
        phrase!(lang, "The best bot is {bots}.", bots = lang.commas(self.0.iter().map(best)))
    }

    pub fn setup(&self) -> Setup {
        Setup::of(
            self.0.iter().flat_map(|column| &column.result.job.configs),
            |_| false,
            self.0[0].lang,
        )
    }
}

/// The fewest of `count` bots of which each beats the next, and the last the first.
fn shortest_circle(count: usize, beats: impl Fn(usize, usize) -> bool) -> Option<Vec<usize>> {
    let beaten = |bot| (0..count).filter(|&other| other != bot && beats(bot, other)).collect_vec();
    let beaten = (0..count).map(beaten).collect_vec();
    let through = |first: usize| {
        let (mut paths, mut is_reached) = (VecDeque::from([vec![first]]), vec![false; count]);
        while let Some(path) = paths.pop_front() {
            for &next in &beaten[path[path.len() - 1]] {
                if next == first {
                    return Some(path);
                } else if !std::mem::replace(&mut is_reached[next], true) {
                    paths.push_back([&path[..], &[next]].concat());
                }
            }
        }
        None
    };
    (0..count).filter_map(through).min_by_key(Vec::len)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortest_circle_is_found_and_a_ladder_has_none() {
        let wins = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 0), (4, 2)];
        assert_eq!(shortest_circle(5, |a, b| wins.contains(&(a, b))), Some(vec![2, 3, 4]));
        assert_eq!(shortest_circle(5, |a, b| a < b), None);
    }
}
