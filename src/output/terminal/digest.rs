//! What the terminal says after a run: each game's headline figures.

use std::cmp::Reverse;
use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;

use super::{compact, heading, rounded, table};
use crate::experiment::{Config, Stop};
use crate::game::{Metric, Spot};
use crate::results::{Configuration, Group, Played};
use crate::stats::{Figure, Tally};
use crate::text;

/// The most rows of one table. The CSV files have the rest.
const MOST_ROWS: usize = 50;
/// The most values of one label.
const MOST_LABELS: usize = 4;

/// The most comparisons that are told in full.
const MOST_COMPARISONS: usize = 20;

/// Collects the first configurations of each game and the first comparisons, and counts the rest.
#[derive(Default)]
pub(crate) struct Digest {
    games: IndexMap<&'static str, (Vec<Configuration>, usize)>,
    comparisons: Vec<Played>,
    more_comparisons: u64,
    /// The jobs that reached their cap without meeting their stopping rule.
    capped: u64,
    /// The lines of each game's rows file.
    rows: IndexMap<&'static str, u64>,
}

impl Digest {
    pub fn add(&mut self, played: Played) {
        let Played { job, tallied, .. } = &played;
        self.capped += u64::from(
            matches!(job.stop, Some(Stop::Precision { .. }))
                && tallied.deals == job.deals
                && !tallied.has_met_rule(job),
        );
        *self.rows.entry(job.first().info().name).or_default() += tallied.rows;
        if job.comparison.is_none() {
            let (shown, count) = self.games.entry(job.first().info().name).or_default();
            *count += 1;
            shown.extend(played.configurations().take(MOST_ROWS - shown.len()));
        } else if self.comparisons.len() < MOST_COMPARISONS {
            self.comparisons.push(played);
        } else {
            self.more_comparisons += 1;
        }
    }

    /// Warns of what even a quiet run must tell.
    pub fn warn(&self) {
        /// The most rows, below a header, that a spreadsheet keeps.
        const SPREADSHEET_ROWS: u64 = 1_048_575;
        for (game, &rows) in self.rows.iter().filter(|&(_, &rows)| rows > SPREADSHEET_ROWS) {
            let (rows, limit) = (text::count(rows), text::count(SPREADSHEET_ROWS));
            super::warn(&format!(
                "games-{game}.csv has {rows} rows and a spreadsheet keeps only {limit}: use pandas, or narrow it with --where"
            ));
        }
        if self.capped > 0 {
            super::warn(&format!(
                "{} of the intervals fell short of --precision within -n deals: raise -n",
                text::count(self.capped)
            ));
        }
    }

    /// `folder` is where the results are, for the commands that replay a game.
    pub fn text(&self, folder: &Path) -> String {
        let games = self.games.values().map(|(shown, count)| match &shown[..] {
            [only] => single(only),
            _ => grid(shown, *count),
        });
        let intervals = (!self.games.is_empty()).then(|| "Intervals are 95%. ".into());
        let comparisons =
            self.comparisons.iter().map(|played| super::verdict::tell(played, folder));
        let more = (self.more_comparisons > 0)
            .then(|| format!("{} more in compare.csv\n", text::count(self.more_comparisons)));
        comparisons.chain(more).chain(games).map(|block| block + "\n").chain(intervals).join("")
    }
}

/// The options of a configuration that differ from their defaults and are `wanted`.
pub(super) fn changed_options(config: &Config, wanted: impl Fn(&str) -> bool) -> String {
    let changed = config.options.iter().filter(|(setting, value)| {
        setting.default_value().is_some_and(|default| default != *value)
    });
    changed
        .filter(|(setting, _)| wanted(setting.name))
        .map(|(setting, value)| format!("{}={value}", setting.name))
        .join(" ")
}

/// A game's name, and after it the facts that are not empty.
pub(super) fn headed(config: &Config, facts: impl IntoIterator<Item = String>) -> String {
    let name = heading(&format!("{} {}", config.info().title, config.info().aliases[0]));
    format!("{name}  {}\n", facts.into_iter().filter(|fact| !fact.is_empty()).join(", "))
}

/// The game, the deals, and the options and bots that all of `shown` share.
fn title(shown: &[Configuration]) -> String {
    let first = &shown[0];
    let each = if shown.len() > 1 { " each" } else { "" };
    let deals = shown
        .iter()
        .map(Configuration::deals)
        .all_equal_value()
        .ok()
        .map(|deals| format!("{}{each}", text::counted(deals, "deal")));
    let options = changed_options(&first.config, |name| {
        shown.iter().map(|other| other.option(name)).all_equal()
    });
    let bots = shown
        .iter()
        .map(Configuration::bots)
        .all_equal_value()
        .ok()
        .filter(|bots| !bots.is_empty());
    let rotated = first.config.rotate.then(|| "rotated".into());
    let facts = [deals, Some(options), bots.map(|bots| format!("played by {bots}")), rotated]
        .into_iter()
        .flatten();
    headed(&first.config, facts)
}

fn headlines(config: &Config) -> impl Iterator<Item = (usize, &'static Metric)> {
    config
        .metrics
        .iter()
        .map(|&position| (position, &config.info().metrics[position]))
        .filter(|(_, metric)| metric.headline)
}

fn single(configuration: &Configuration) -> String {
    let (whole, config) = (configuration.whole(), &configuration.config);
    let mut rows = Vec::new();
    for (position, metric) in headlines(config) {
        match whole.metric(position) {
            Some(figure) => rows.extend(figure_row(metric.meaning.into(), &figure, metric.length)),
            None => rows.extend(label_rows(metric, &whole.tallies[position])),
        }
    }
    let mut text = title(std::slice::from_ref(configuration)) + &table(rows, |column| column == 1);
    if config.lineup.0.len() > 1 || config.rotate {
        text += &format!("\n{}", places(whole));
    }
    for (by, groups) in &configuration.groups().chunk_by(|group| group.by.map(|(metric, _)| metric))
    {
        let (metric, groups) =
            (&config.info().metrics[by.expect("a group has a metric")], groups.collect_vec());
        let labelled = groups
            .iter()
            .take(MOST_ROWS)
            .map(|&group| (vec![metric.show(group.by.unwrap_or_default().1)], group));
        text += &format!(
            "\n{}{}",
            side_by_side(vec![metric.name.into()], labelled.collect()),
            more(groups.len(), "summary-by.csv")
        );
    }
    text
}

fn figure_row(meaning: String, figure: &Figure, is_length: bool) -> Option<Vec<String>> {
    let [mean, mut rest] = rounded(figure)?;
    if is_length {
        rest += &format!("  median {}, longest {}", figure.median()?, figure.max()?);
    }
    Some(vec![meaning, mean, rest])
}

/// A label's commonest values.
fn label_rows(metric: &Metric, tally: &Tally) -> Vec<Vec<String>> {
    let commonest =
        tally.counts.iter().sorted_by_key(|&&(_, count)| Reverse(count)).take(MOST_LABELS);
    let rows = commonest.filter_map(|&(value, count)| {
        figure_row(format!("  {}", metric.show(value)), &Figure::rate(count, tally.n()), false)
    });
    let heading = match tally.counts.len() {
        0 => return Vec::new(),
        1..=MOST_LABELS => format!("{}:", metric.meaning),
        count => format!("{} (top {MOST_LABELS} of {count}):", metric.meaning),
    };
    [vec![heading]].into_iter().chain(rows).collect()
}

pub(super) fn spot_title(spot: Spot, config: &Config) -> String {
    let prefix = if matches!(spot, Spot::Seat(_)) { "seat " } else { "" };
    format!("{prefix}{}", spot.name(config.info()))
}

fn places(whole: Group<'_>) -> String {
    let config = whole.config;
    let rows = config
        .spots
        .iter()
        .zip(config.bots_of_spots())
        .enumerate()
        .filter(|&(position, _)| whole.payoffs(position).n() > 0);
    let rows = rows.map(|(position, (&spot, bot))| {
        let figures = [whole.win(position), whole.payoff(position)]
            .map(|figure| figure.as_ref().map_or("-".into(), compact));
        [spot_title(spot, config), bot].into_iter().chain(figures).collect()
    });
    table(
        [["place", "bot", "wins", "payoff"].map(String::from).into()].into_iter().chain(rows),
        |column| column > 1,
    )
}

/// A row for each configuration, told apart by what varies.
fn grid(shown: &[Configuration], count: usize) -> String {
    let mut columns =
        vec![("config", shown.iter().map(|one| one.number.to_string()).collect_vec())];
    for setting in shown[0].config.info().options {
        columns.push((
            setting.name,
            shown.iter().filter_map(|one| one.option(setting.name)).collect(),
        ));
    }
    columns.push(("bots", shown.iter().map(Configuration::bots).collect()));
    columns.push(("deals", shown.iter().map(|one| text::count(one.deals())).collect()));
    columns.retain(|(_, cells)| !cells.iter().all_equal());
    let rows = shown.iter().enumerate().map(|(row, one)| {
        (columns.iter().map(|(_, cells)| cells[row].clone()).collect(), one.whole())
    });
    title(shown)
        + &side_by_side(columns.iter().map(|(name, _)| name.to_string()).collect(), rows.collect())
        + &more(count, "summary.csv")
}

fn more(count: usize, file: &str) -> String {
    match count.saturating_sub(MOST_ROWS) {
        0 => String::new(),
        left => format!("  and {} more in {file}\n", text::count(left as u64)),
    }
}

/// A table with a row for each group: its labels, then its headline figures.
fn side_by_side(header: Vec<String>, rows: Vec<(Vec<String>, Group<'_>)>) -> String {
    let figures = rows.iter().map(|&(_, group)| brief(group)).collect_vec();
    let names = figures.iter().flat_map(IndexMap::keys).unique().collect_vec();
    let labels = header.len();
    let body = rows.into_iter().zip(&figures).map(|((cells, _), figures)| {
        cells
            .into_iter()
            .chain(names.iter().map(|&name| figures.get(name).map_or("-".into(), compact)))
            .collect()
    });
    table(
        [header.into_iter().chain(names.iter().map(ToString::to_string)).collect()]
            .into_iter()
            .chain(body),
        |column| column >= labels,
    )
}

/// The few figures that stand for a group. When bots rotate, a seat's own metrics say nothing of them.
fn brief(group: Group<'_>) -> IndexMap<String, Figure> {
    let config = group.config;
    // A game without roles has its seats' wins among its headlines.
    let by_seat = config.rotate || !config.info().places.is_empty();
    let seats = config
        .spots
        .iter()
        .enumerate()
        .filter(|(_, spot)| by_seat && matches!(spot, Spot::Seat(_)));
    let wins = seats.filter_map(|(position, spot)| {
        Some((format!("{} wins", spot_title(*spot, config)), group.win(position)?))
    });
    let metrics = headlines(config).filter(|&(position, metric)| {
        let tells_of_play = !metric.fixed_by_deal || config.lineup.0.is_empty();
        tells_of_play
            && (metric.length || !config.rotate)
            && group.by.is_none_or(|(by, _)| by != position)
    });
    wins.chain(
        metrics
            .filter_map(|(position, metric)| Some((metric.name.into(), group.metric(position)?))),
    )
    .collect()
}
