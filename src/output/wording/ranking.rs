//! The ranking of a comparison that has three bots or more.

use itertools::Itertools;

use super::verdict::{Lead, Verdicts, confidence};
use super::{TextTable, Wording, and_groups, phrase};
use crate::experiment::{Duplicate, Opponents};
use crate::runner::{JobResult, Rating};
use crate::stats::Verdict;

impl Verdicts<'_> {
    /// The verdict on one bot against another, whichever was named first.
    pub(super) fn verdict(&self, bot: usize, other: usize) -> Verdict {
        match self.find(bot.min(other), bot.max(other), None).0.verdict() {
            Verdict::Better if bot < other => Verdict::Worse,
            Verdict::Worse if bot < other => Verdict::Better,
            verdict => verdict,
        }
    }

    fn ratings(&self) -> Vec<Rating> {
        let JobResult { job, tallies, .. } = self.result;
        tallies.ratings(job, &tallies.pairs.whole)
    }

    fn rating_note(&self) -> String {
        let JobResult { job, tallies, .. } = self.result;
        let level = confidence(tallies.rating_significance(job));
        phrase!(
            self.lang,
            "lead over the mean of all the bots, in {unit}, with {level} intervals",
            unit = self.unit(),
            level
        )
    }

    /// As [`leads`](Self::leads), for bots that are rated.
    pub(super) fn rating_leads(&self) -> (String, Vec<Lead>) {
        let lead = |Rating { bot, rank, lead }| {
            self.lead(format!("{rank}. {}", self.comparison.bots[bot]), &lead)
        };
        let leads = self.ratings().into_iter().map(lead).collect();
        (phrase!(self.lang, "Each bot's rating: its {lead}", lead = self.rating_note()), leads)
    }

    /// Says which neighbours in the ranking have no verdict between them, and what else may sway it.
    pub(super) fn neighbours(&self) -> Vec<String> {
        let (bots, order, lang) = (&self.comparison.bots, self.order(), self.lang);
        let with = |verdict| {
            let pairs =
                order.iter().tuple_windows().filter(|&(&a, &b)| self.verdict(a, b) == verdict);
            let pairs = pairs.map(|(&a, &b)| lang.and([&bots[a], &bots[b]]));
            lang.semicolons(pairs)
        };
        let keeps_order = self.comparison.opponents == Opponents::EachOther(Duplicate::Rotations);
        let remarks = [
            with(Verdict::Undecided).map(|pairs| phrase!(lang, "Neighbours in the ranking that cannot be told apart: {pairs}.", pairs)),
            with(Verdict::Same).map(|pairs| phrase!(lang, "Neighbours in the ranking that are the same to within the margin: {pairs}.", pairs)),
            keeps_order.then(|| phrase!(lang, "Rotations keep each bot beside the same others, so the order in which they are named matters. --duplicate=all removes that.")),
        ];
        remarks.into_iter().flatten().collect()
    }

    pub(super) fn ranking(&self) -> TextTable {
        let (bots, order, ratings) = (&self.comparison.bots, self.order(), self.ratings());
        let figures = |lead| self.cells(String::new(), lead)[1..3].to_vec();
        let rating = |bot| ratings.iter().find(|rating| rating.bot == bot);
        let rank = |at: usize| rating(order[at]).map_or(at + 1, |rating| rating.rank);
        let rows = order.iter().enumerate().map(|(at, &bot)| {
            let figures = match rating(bot) {
                Some(rating) => figures(&rating.lead),
                None if bot == 0 => vec!["0".into(), String::new()],
                None => figures(self.find(0, bot, None).0),
            };
            let is_beaten =
                |&other: &usize| other != bot && self.verdict(bot, other) == Verdict::Better;
            let beaten = order.iter().positions(is_beaten).map(rank).dedup().join(" ");
            [vec![rank(at).to_string(), bots[bot].to_string()], figures, vec![beaten]].concat()
        });
        let lang = self.lang;
        let (figure, note) = match self.comparison.is_rated() {
            true => (
                phrase!(lang, "rating"),
                Some(phrase!(lang, "A rating is a {lead}", lead = self.rating_note())),
            ),
            false => {
                let all =
                    phrase!(lang, "These are means over the places: the rows `all` of compare.csv");
                (
                    phrase!(lang, "from {bot}", bot = bots[0]),
                    (self.comparison.places.len() > 1).then_some(all),
                )
            }
        };
        TextTable {
            title: Some(phrase!(lang, "The ranking")),
            header: vec![
                phrase!(lang, "rank"),
                phrase!(lang, "bot"),
                figure,
                String::new(),
                phrase!(lang, "better than ranks"),
            ],
            rows: rows.collect(),
            further_labels: 1,
            right: 2..3,
            more: and_groups(note, self.result.job.first(), "compare-by.csv", lang),
            ..TextTable::default()
        }
    }
}
