//! The tables of a comparison: its lead in each place, and in each group of `--by`.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::cross_table::{Cell, Crossed, Layout};
use super::figures::by_title;
use super::names::{self, place_title};
use super::rounding::bounds;
use super::verdict::{Lead, Verdicts, verdict_name};
use super::{TextTable, more, phrase};
use crate::runner::JobResult;
use crate::stats::{Difference, Tally};
use crate::text;

/// The most groups of `--by` that are shown.
const MOST_GROUPS: usize = 20;

impl Verdicts<'_> {
    pub fn tables(&self) -> Vec<TextTable> {
        match self.comparison.bots.len() {
            _ if self.is_empty() => Vec::new(),
            2 => self.places().into_iter().chain(self.groups()).collect(),
            _ => vec![self.ranking()],
        }
    }

    pub(super) fn cells(&self, label: String, difference: &Difference) -> Vec<String> {
        let (show, lang) = (self.rounding(difference), self.lang);
        let interval = difference.interval().map(|(low, high)| bounds(show(low), show(high), lang));
        let verdict = verdict_name(difference.verdict(), lang);
        vec![label, show(difference.mean()), interval.unwrap_or_default(), verdict]
    }

    fn table(&self, title: String, what: String, rows: Vec<Vec<String>>) -> TextTable {
        let (lang, bot) = (self.lang, &self.comparison.bots[1]);
        let header =
            vec![what, phrase!(lang, "diff"), String::new(), phrase!(lang, "{bot} is", bot)];
        TextTable { title: Some(title), header, rows, right: 1..2, ..TextTable::default() }
    }

    /// The rows of `compare.csv`, if there are several places.
    fn places(&self) -> Option<TextTable> {
        let (config, places, lang) = (self.result.job.first(), &self.comparison.places, self.lang);
        let each =
            places.iter().enumerate().map(|(at, &own)| (place_title(own, config, lang), Some(at)));
        let rows = [(phrase!(lang, "all"), None)].into_iter().chain(each);
        let rows = rows.map(|(title, place)| self.cells(title, self.find(0, 1, place).0));
        (places.len() > 1)
            .then(|| self.table(phrase!(lang, "By place"), phrase!(lang, "place"), rows.collect()))
    }

    fn groups(&self) -> Option<TextTable> {
        let JobResult { job, tallies, .. } = self.result;
        let (config, lang) = (job.first(), self.lang);
        let groups = || tallies.pairs.groups(&config.by).filter(|((split, _), _)| split.len() == 1);
        let rows = groups().take(MOST_GROUPS).filter_map(|((split, key), group)| {
            let (_, overall) = tallies.differences(job, group).next()?;
            let label = format!(
                "{}={}",
                config.split_name(split),
                names::group(config, split, key, lang)[0]
            );
            let mut cells = self.cells(label, &overall);
            cells.insert(1, text::count(overall.deals()));
            Some(cells)
        });
        let titles = config
            .by
            .iter()
            .filter(|split| split.len() == 1)
            .map(|own| by_title(config, own[0], lang));
        let title =
            titles.reduce(|first, second| phrase!(lang, "{first}. {second}", first, second))?;
        let mut table = self.table(title, phrase!(lang, "deals with"), rows.collect());
        table.header.insert(1, phrase!(lang, "n"));
        let more = more(groups().count(), MOST_GROUPS, "compare-by.csv", lang);
        (table.rows.len() > 1).then_some(TextTable { right: 1..3, more, ..table })
    }

    /// For two bots, the lead in each group of each crossed split.
    pub fn crossed(&self) -> Vec<Crossed> {
        let (JobResult { job, tallies, .. }, config) = (self.result, self.result.job.first());
        let [_, bot] = &self.comparison.bots[..] else { return Vec::new() };
        let splits = config.by.iter().zip(&tallies.pairs.by);
        let of_split = |(split, groups): (&Vec<usize>, &BTreeMap<_, Vec<Tally>>)| {
            let layout =
                Layout::new(config, split, &groups.keys().copied().collect_vec(), self.lang);
            let leads = groups.iter().filter_map(|(&key, group)| {
                let (_, overall) = tallies.differences(job, group).next()?;
                let (Lead { mean, interval, .. }, cells) =
                    (self.lead(String::new(), &overall), self.cells(String::new(), &overall));
                Some((key, Cell { shown: cells[1..3].join(" ").trim_end().into(), mean, interval }))
            });
            let what = self.lead_of(&bot.to_string());
            let sizes = layout.sizes(
                phrase!(self.lang, "deals"),
                groups.iter().map(|(&key, group)| (key, group[0].n())),
            );
            Crossed { figures: vec![layout.table(what, "", leads)], sizes }
        };
        splits
            .filter(|(split, groups)| split.len() > 1 && !groups.is_empty())
            .map(of_split)
            .collect()
    }
}
