//! What the terminal says after a run: each game's headline figures.

use std::path::Path;

use indexmap::IndexMap;
use itertools::{Itertools, chain};

use super::histogram::histogram;
use super::{text_table, title_line};
use crate::bots::UserBots;
use crate::error::Result;
use crate::game::Lang;
use crate::output::wording::cross_table::Crossed;
use crate::output::wording::opponents::OpponentTable;
use crate::output::wording::overview::{Comparisons, Grid};
use crate::output::wording::remarks::Remarks;
use crate::output::wording::tuning::TuningWords;
use crate::output::wording::verdict::Verdicts;
use crate::output::wording::{TextTable, Wording, figures, more, names, passed, phrase};
use crate::runner::{ConfigResult, JobResult};
use crate::store::FolderReader;

pub(crate) struct Summary {
    lang: Lang,
    games: IndexMap<&'static str, Grid>,
    comparisons: Comparisons,
    remarks: Remarks,
    tuning: Option<TuningWords>,
}

impl Summary {
    pub fn empty(lang: Lang) -> Self {
        let (games, comparisons, remarks, tuning) = Default::default();
        Self { lang, games, comparisons, remarks, tuning }
    }

    pub fn new(stored: &FolderReader, lang: Lang) -> Result<Self> {
        let (remarks, tuning) = (Remarks::new(&stored.manifest), TuningWords::of(stored, lang)?);
        Ok(Self { remarks, tuning, ..Self::empty(lang) })
    }

    /// What `tune` has found, for the very end of the output.
    pub fn ending(&self) -> String {
        let answer = self.tuning.as_ref().and_then(TuningWords::answer);
        answer.map(|(label, words)| format!("\n{label}\n{words}\n")).unwrap_or_default()
    }

    pub fn add(&mut self, result: JobResult) {
        self.remarks.add(&result);
        self.tuning.iter_mut().for_each(|tuning| tuning.confirm(&result));
        match result.job.comparison {
            Some(_) => self.comparisons.add(result),
            None => {
                let grid = self.games.entry(result.job.first().info().name).or_default();
                result.configurations().for_each(|one| grid.add(one));
            }
        }
    }

    /// Warns of what even a quiet run must tell.
    pub fn warn(&self) {
        self.remarks.warnings(self.lang).iter().for_each(|warning| super::warn(warning));
    }

    /// The commands that replay a game need the results' `folder`, and the programs of `user_bots`.
    pub fn text(&self, folder: &Path, user_bots: &UserBots) -> String {
        let (lang, table) = (self.lang, |table| text_table(table, self.lang));
        let games = self.games.values().map(|grid| {
            title_line(&figures::title(grid, lang))
                + &match &grid.shown[..] {
                    [only] => single(only, lang),
                    _ => table(figures::grid(grid, lang)),
                }
        });
        let verdicts = self.comparisons.verdicts(lang);
        let comparisons = verdicts.iter().map(|own| comparison(own, folder, user_bots, lang));
        let more = more(self.comparisons.count, verdicts.len(), "compare.csv", lang);
        let opponents = OpponentTable::all(&verdicts)
            .map(|own| title_line(&own.title()) + &table(own.table()) + &lines(own.circle()));
        let tuning = self.tuning.iter().map(|words| {
            let sentences = lines(chain!(words.skipped(), words.outcome()));
            title_line(&words.title()) + &table(words.table()) + &sentences
        });
        let (more, matches) = (more.map(|more| more + "\n"), self.remarks.matches(lang));
        let blocks = chain!(comparisons, opponents, more, games, matches, tuning);
        let intervals = (!self.games.is_empty())
            .then(|| lang.sentences([&*phrase!(lang, "Intervals are 95%."), ""]));
        blocks.map(|block| block + "\n").chain(intervals).join("")
    }
}

fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| line + "\n").collect()
}

fn single(configuration: &ConfigResult, lang: Lang) -> String {
    let (whole, config) = (configuration.whole(), &configuration.config);
    let passed = lines(passed(config, whole.games(), configuration.deals, lang));
    if whole.games() == 0 {
        return passed;
    }
    let lengths =
        config.tallied().filter(|(_, metric)| metric.length).filter_map(|(at, metric)| {
            histogram(&whole.tallies[at], &names::unit(config.info(), &metric, lang), lang)
        });
    let tables = chain!(figures::places(whole, lang), figures::groups(configuration, lang));
    let headlines = passed + &text_table(figures::headline_figures(whole, lang), lang);
    let tables = with_crossed(tables, figures::crossed(configuration, lang), lang);
    chain!([headlines], lengths, tables).join("\n")
}

/// Some tables, and after them those of the crossed splits, which need their titles.
fn with_crossed(
    tables: impl IntoIterator<Item = TextTable>,
    splits: Vec<Crossed>,
    lang: Lang,
) -> Vec<String> {
    let crossed = splits.iter().flat_map(Crossed::tables);
    let crossed = crossed.map(|own| format!("  {}\n{}", own.title(), text_table(own.text(), lang)));
    tables.into_iter().map(|table| text_table(table, lang)).chain(crossed).collect()
}

fn comparison(verdicts: &Verdicts<'_>, folder: &Path, user_bots: &UserBots, lang: Lang) -> String {
    let said =
        title_line(&verdicts.title()) + &lines(chain!(verdicts.passed(), verdicts.sentences()));
    let tables = with_crossed(verdicts.tables(), verdicts.crossed(), lang);
    chain!([said], tables, verdicts.worst_deal(folder, user_bots)).join("\n")
}
