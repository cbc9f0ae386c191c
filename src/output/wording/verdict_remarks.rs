//! What follows a comparison's verdict: how sure it is, what it took, and where to look next.

use std::path::Path;

use super::figures::was_asked_for;
use super::names::place_title;
use super::verdict::Verdicts;
use super::{Wording, phrase};
use crate::bots::UserBots;
use crate::experiment::{Opponents, StopRule};
use crate::runner::JobResult;
use crate::stats::{Figure, Tally, Verdict};
use crate::text;

impl Verdicts<'_> {
    /// Says where the metrics are that the user asked for, if the bots can change them.
    pub(super) fn other_metrics(&self) -> Option<String> {
        let (config, lang) = (self.result.job.first(), self.lang);
        let asked = config
            .tallied()
            .filter(|&(cell, metric)| was_asked_for(config, cell) && !metric.fixed_by_deal);
        let names = Some(lang.and(asked.map(|(_, metric)| metric.name)))
            .filter(|names| !names.is_empty())?;
        Some(phrase!(
            lang,
            "Verdicts are on the payoff. For each bot's {names}, see summary.csv and histograms.csv.",
            names
        ))
    }

    /// Why the intervals are not 95% ones, if they are not.
    pub(super) fn level(&self) -> Option<String> {
        let (level, lang) = (self.confidence(), self.lang);
        let pairs = self.comparison.pairs().filter(|pair| pair.place.is_none()).count();
        let shares = [
            (pairs > 1).then(|| phrase!(lang, "the {pairs} pairs of bots", pairs)),
            (self.result.job.stop == Some(StopRule::UntilDecided))
                .then(|| phrase!(lang, "the looks of --until-decided")),
        ];
        let shares = lang.and(shares.into_iter().flatten());
        (level != "95%").then(|| {
            phrase!(
                lang,
                "Intervals are {level}, since {shares} share a 5% chance of any wrong verdict.",
                level,
                shares
            )
        })
    }

    /// For an undecided pair of bots, how many deals a verdict would take.
    pub(super) fn deals_to_settle(&self, baseline: usize, bot: usize) -> Option<String> {
        let difference = self.find(baseline, bot, None).0;
        let is_open = difference.verdict() == Verdict::Undecided && difference.interval().is_some();
        let played = difference.deals() as f64;
        let needed = difference.deals_to_settle().filter(|&deals| is_open && deals > played)?;
        let deals = roughly(needed * (self.result.tallies.deals as f64 / played));
        Some(phrase!(
            self.lang,
            "About {deals} deals would settle a difference of that size.",
            deals
        ))
    }

    /// What `--less-luck` saved, for the pair of bots for which that is least.
    pub(super) fn gain(&self) -> Option<String> {
        let (JobResult { job, tallies, .. }, lang) = (self.result, self.lang);
        let gain = tallies.least_gain(job)?;
        let (helps, deals) = (gain >= 1.05, roughly(gain * tallies.deals as f64));
        let gain = format!("{gain:.*}", if helps { 1 } else { 2 });
        Some(match (helps, self.comparison.bots.len() > 2) {
            (false, false) => phrase!(
                lang,
                "--less-luck did not help: plain pairing would have needed {gain} times the deals, and been quicker.",
                gain
            ),
            (false, true) => phrase!(
                lang,
                "--less-luck did not help every pair of bots: plain pairing would have needed {gain} times the deals, and been quicker.",
                gain
            ),
            (true, false) => phrase!(
                lang,
                "Without --less-luck this would have taken {gain} times the deals, about {deals}.",
                gain,
                deals
            ),
            (true, true) => phrase!(
                lang,
                "Without --less-luck this would have taken at least {gain} times the deals, about {deals}.",
                gain,
                deals
            ),
        })
    }

    /// What playing the same deals saved, against giving every game a deal of its own.
    pub(super) fn pairing(&self, baseline: usize, bot: usize) -> Option<String> {
        let JobResult { job, tallies, .. } = self.result;
        let variance = |tally: &Tally| Figure::mean_of(tally).sd().map_or(0.0, |sd| sd * sd);
        let shares_games = matches!(self.comparison.opponents, Opponents::EachOther(_));
        if shares_games || self.comparison.less_luck.is_some() {
            return None;
        }
        let cells =
            [baseline, bot].into_iter().flat_map(|bot| job.payoff_cells(self.comparison, bot));
        let apart: f64 =
            cells.map(|(config, cell)| variance(&tallies.configs[config].whole[cell])).sum();
        match apart / variance(self.find(baseline, bot, None).1) {
            ratio if !ratio.is_finite() || !self.find(baseline, bot, None).0.varies() => None,
            ..1.05 => Some(phrase!(self.lang, "Pairing the deals saved nothing here.")),
            ratio => Some(phrase!(
                self.lang,
                "Without pairing this would have taken {gain} times the deals, about {deals}.",
                gain = format!("{ratio:.1}"),
                deals = roughly(ratio * tallies.deals as f64)
            )),
        }
    }

    /// The deal on which a bot lost the most to another, with the commands that show it. That is the
    /// user's own bot if there is one, and otherwise the last, against the first of the others.
    pub fn worst_deal(&self, folder: &Path, user_bots: &UserBots) -> Option<String> {
        let (bots, folder) = (&self.comparison.bots, folder.to_str()?);
        if self.comparison.repeats() > 1 {
            return None;
        }
        let bot = bots.iter().rposition(|bot| !bot.is_builtin).unwrap_or(bots.len() - 1);
        let baseline = usize::from(bot == 0);
        let loss = |place| match self.find(bot.min(baseline), bot.max(baseline), Some(place)).1 {
            leads if bot > baseline => leads.min(),
            leads => leads.max().map(|(lead, index)| (-lead, index)),
        };
        let losses =
            (0..self.comparison.places.len()).filter_map(|place| Some((loss(place)?, place)));
        let Some(((..0, index), place)) = losses.min() else { return None };
        let command = |name: &str, bot: usize, flags: &[&str]| {
            let seating = self.comparison.seatings[bot][place];
            let programs = user_bots.flags(self.result.job.configs[seating].lineup.bots());
            let config = self.result.numbers.config + seating;
            let (config, index) = (config.to_string(), index.to_string());
            let words = ["paiju", name, folder, "--config", &config, "--index", &index];
            let words =
                words.iter().chain(flags).copied().chain(programs.iter().map(String::as_str));
            format!("  {}{}\n", text::command_line(words), self.lang.flag())
        };
        let (place, config) = (self.comparison.places[place], self.result.job.first());
        let (own, other, lang) = (&bots[bot], &bots[baseline], self.lang);
        let title = place_title(place, config, lang);
        // Playouts judge the moves, and the game itself may well have been won.
        Some(match self.comparison.less_luck {
            Some(_) => {
                phrase!(
                    lang,
                    "By the playouts, the moves of {own} cost most on deal {index}, as {title}. To review them:",
                    own,
                    index,
                    title
                ) + "\n"
                    + &command("review", bot, &["--place", &place.name(config.info())])
            }
            None => {
                phrase!(
                    lang,
                    "{own} did worst on deal {index}, as {title}. To see it, and then {other} in its place:",
                    own,
                    index,
                    title,
                    other
                ) + "\n"
                    + &command("replay", bot, &[])
                    + &command("replay", baseline, &[])
            }
        })
    }
}

/// A count rounded up to two significant digits.
fn roughly(count: f64) -> String {
    let unit = 10f64.powf(count.log10().floor() - 1.0).max(1.0);
    text::count(((count / unit).ceil() * unit) as u64)
}
