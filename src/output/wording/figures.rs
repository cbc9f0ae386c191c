//! The headline figures of runs.

use std::cmp::Reverse;

use indexmap::IndexMap;
use itertools::Itertools;

use super::cross_table::{Cell, Crossed, Layout};
use super::names::{self, place_and_bot, place_title};
use super::overview::{Grid, facts};
use super::rounding::{compact, rounded};
use super::{
    MOST_ROWS, TextTable, Title, Wording, and_groups, changed_seed, chosen_deals, more,
    options_text, phrase, rotation_note,
};
use crate::engine::Place;
use crate::experiment::Config;
use crate::game::{GameInfo, Lang, Metric, PayoffKind};
use crate::runner::{ConfigResult, Group, GroupKey};
use crate::stats::{Figure, Tally};
use crate::text;

/// The most values of one label.
const MOST_LABELS: usize = 4;

/// The game, and the deals, options and bots that all the configurations of a grid share.
pub fn title(grid: &Grid, lang: Lang) -> Title {
    grid_title(grid, false, lang)
}

/// A grid of comparisons has the first seating of each, whose bots are not all that played.
pub fn grid_title(Grid { shown, count, varying, .. }: &Grid, compares: bool, lang: Lang) -> Title {
    let ConfigResult { config, deals, .. } = &shown[0];
    let shared = |name: &str, fact: Option<String>| fact.filter(|_| !varying.has(name));
    let (deals, bots) = (lang.counted(*deals, "deal"), config.bots());
    let facts = [
        (*count > 1).then(|| match compares {
            true => phrase!(
                lang,
                "an overview of {all}",
                all = lang.counted(*count as u64, "comparison")
            ),
            false => lang.counted(*count as u64, "configuration"),
        }),
        shared(
            "deals",
            Some(if *count > 1 { phrase!(lang, "{deals} each", deals) } else { deals }),
        ),
        shared("seed", changed_seed(config, lang)),
        Some(options_text(config, |name, is_changed| is_changed && !varying.has(name))),
        Some(chosen_deals(config, |name| !varying.has(name), lang)),
        shared(
            "bots",
            (!bots.is_empty() && !compares).then(|| phrase!(lang, "played by {bots}", bots)),
        ),
        shared("rotate", config.rotate.then(|| phrase!(lang, "rotated"))),
    ];
    Title::new(config.info(), facts.into_iter().flatten(), lang)
}

/// Whether the metric is there only because a flag names it.
pub fn was_asked_for(config: &Config, cell: usize) -> bool {
    let metric = config.declared(cell);
    config.is_users(cell) || metric.is_optional() && metric.describes.is_empty()
}

/// Whether the user wants the metric's own figure. One that the deal fixes is mostly on because `--by` or
/// `--given` names it.
pub fn is_question(config: &Config, cell: usize) -> bool {
    let is_result = !config.declared(cell).fixed_by_deal && !config.by.concat().contains(&cell);
    config.is_users(cell) || was_asked_for(config, cell) && is_result
}

/// Unfinished games are a headline whenever there are any.
fn is_headline(config: &Config, cell: usize, has_unfinished: bool) -> bool {
    let metric = config.declared(cell);
    metric.headline || metric.limit.is_some() && has_unfinished || was_asked_for(config, cell)
}

/// Who wins comes first.
pub fn headline_figures(whole: Group<'_>, lang: Lang) -> TextTable {
    let (config, game, mut rows) = (whole.config, whole.config.info(), Vec::new());
    let is_shown = |&(cell, _): &_| is_headline(config, cell, whole.unfinished() > 0);
    for (cell, metric) in
        config.tallied().filter(is_shown).sorted_by_key(|(_, own)| !own.is_outcome)
    {
        let meaning = names::meaning(game, &metric, lang);
        match whole.metric(cell) {
            Some(figure) => rows.extend(figure_row(meaning, &figure, metric.length, lang)),
            None => rows.extend(label_rows(game, &metric, &whole.tallies[cell], lang)),
        }
    }
    TextTable { rows, right: 1..2, ..TextTable::default() }
}

/// The groups of one split, and the test of which metrics are shown for them.
fn groups_of<'a>(
    configuration: &'a ConfigResult,
    split: &'a [usize],
) -> (Vec<(GroupKey, Group<'a>)>, impl Fn(usize) -> bool) {
    let groups = configuration.groups();
    let groups =
        groups.filter_map(|group| Some((group.by.filter(|(own, _)| *own == split)?.1, group)));
    let has_unfinished = configuration.whole().unfinished() > 0;
    let is_shown =
        move |at| !split.contains(&at) && is_key(&configuration.config, at, has_unfinished);
    (groups.collect(), is_shown)
}

/// A table for each split of `--by` that has one metric.
pub fn groups(configuration: &ConfigResult, lang: Lang) -> Vec<TextTable> {
    let config = &configuration.config;
    let of_split = |split: &Vec<usize>| {
        let (groups, is_shown) = groups_of(configuration, split);
        let rows = groups.iter().take(MOST_ROWS).map(|&(key, group)| {
            (
                [names::group(config, split, key, lang), vec![text::count(group.games())]].concat(),
                group,
            )
        });
        let header = vec![config.split_name(split), phrase!(lang, "n")];
        let table = side_by_side(header, rows.collect(), |_, at| is_shown(at), lang);
        let more = more(groups.len(), MOST_ROWS, "summary-by.csv", lang);
        TextTable {
            title: Some(by_title(config, split[0], lang)),
            more,
            right: 1..usize::MAX,
            ..table
        }
    };
    config.by.iter().filter(|split| split.len() == 1).map(of_split).collect()
}

/// The heading of a table whose rows are the values of one metric.
pub(super) fn by_title(config: &Config, cell: usize, lang: Lang) -> String {
    let (metric, game) = (config.declared(cell), config.info());
    match names::meaning(game, &metric, lang) {
        definition if config.is_users(cell) => phrase!(lang, "By {definition}", definition),
        meaning => phrase!(lang, "By {name}: {meaning}", name = metric.name, meaning),
    }
}

/// For each crossed split: the game's first figure, and those that the user asked for.
pub fn crossed(configuration: &ConfigResult, lang: Lang) -> Vec<Crossed> {
    let config = &configuration.config;
    let of_split = |split: &Vec<usize>| {
        let (groups, is_shown) = groups_of(configuration, split);
        let layout =
            Layout::new(config, split, &groups.iter().map(|&(key, _)| key).collect_vec(), lang);
        let figures = groups
            .iter()
            .map(|&(key, group)| (key, named_figures(group, &is_shown, lang)))
            .collect_vec();
        let all = named_figures(configuration.whole(), &is_shown, lang);
        // A figure that the split itself settles, as `rebel_win` by `lord_win`, says nothing.
        let varies = |name: &&String| {
            figures.iter().any(|(_, own)| own.get(*name).is_some_and(|one| one.min() != one.max()))
        };
        let first = all.keys().find(varies).or(all.keys().next()).cloned();
        let wanted = all.into_iter().filter(|(name, _)| {
            Some(name) == first.as_ref()
                || config.metric(name).is_some_and(|cell| was_asked_for(config, cell))
        });
        let tables = wanted.map(|(name, whole)| {
            let cells =
                figures.iter().filter_map(|(key, own)| Some((*key, cell(own.get(&name)?, lang)?)));
            layout.table(
                figure_title(config, &name, lang),
                if whole.is_rate() { "%" } else { "" },
                cells,
            )
        });
        let sizes = layout
            .sizes(phrase!(lang, "games"), groups.iter().map(|&(key, group)| (key, group.games())));
        Crossed { figures: tables.filter(|table| !table.cells.is_empty()).collect(), sizes }
    };
    config.by.iter().filter(|split| split.len() > 1).map(of_split).collect()
}

/// One of [`named_figures`] for a heading: a metric's name and meaning, or the definition of a user's own.
pub fn figure_title(config: &Config, name: &str, lang: Lang) -> String {
    let Some(cell) = config.metric(name) else { return name.into() };
    match names::meaning(config.info(), &config.declared(cell), lang) {
        definition if config.is_users(cell) => definition,
        meaning => phrase!(lang, "{name}: {meaning}", name, meaning),
    }
}

fn cell(figure: &Figure, lang: Lang) -> Option<Cell> {
    let scale = if figure.is_rate() { 100.0 } else { 1.0 };
    let interval = figure.interval().map(|(low, high)| (low * scale, high * scale));
    Some(Cell { shown: compact(figure, lang), mean: figure.mean()? * scale, interval })
}

fn figure_row(
    meaning: String,
    figure: &Figure,
    is_length: bool,
    lang: Lang,
) -> Option<Vec<String>> {
    let [mean, mut rest] = rounded(figure, lang)?;
    if is_length {
        let (median, longest) = (figure.median()?, figure.max()?);
        rest +=
            &format!("  {}", phrase!(lang, "median {median}, longest {longest}", median, longest));
    }
    Some(vec![meaning, mean, rest])
}

/// The values of a label, the commonest first, each with its share.
pub fn commonest(
    game: &GameInfo,
    metric: &Metric<'_>,
    tally: &Tally,
    lang: Lang,
) -> impl Iterator<Item = (String, Figure)> {
    let counts = tally.counts.iter().sorted_by_key(|&&(_, count)| Reverse(count));
    counts.map(move |&(value, count)| {
        (names::value(game, metric, value, lang), Figure::rate(count, tally.n()))
    })
}

/// Says so if chance may have decided which of a label's values is the commonest.
pub fn tie_at_the_top(tally: &Tally, lang: Lang) -> Option<String> {
    /// In standard errors. It is more than for one pair, since the first is the luckiest of many.
    const CLEAR: f64 = 3.0;
    let counts = tally.counts.iter().map(|&(_, count)| count as f64);
    let most = counts.clone().reduce(f64::max)?;
    let count = counts.filter(|count| most - count <= CLEAR * (most + count).sqrt()).count();
    (count > 1).then(|| phrase!(lang, "the first {count} cannot be told apart", count))
}

fn label_rows(game: &GameInfo, metric: &Metric<'_>, tally: &Tally, lang: Lang) -> Vec<Vec<String>> {
    let shares = commonest(game, metric, tally, lang).take(MOST_LABELS);
    let rows =
        shares.filter_map(|(label, share)| figure_row(format!("  {label}"), &share, false, lang));
    let what = names::meaning(game, metric, lang);
    let heading = match tally.counts.len() {
        0 => return Vec::new(),
        1..=MOST_LABELS => phrase!(lang, "{what},", what),
        count => phrase!(lang, "{what} ({most} of {count}),", what, most = MOST_LABELS, count),
    };
    let whole = phrase!(lang, "in the {deals} with one:", deals = lang.counted(tally.n(), "deal"));
    let tie = tie_at_the_top(tally, lang).map(|tie| vec![format!("  {tie}")]);
    [vec![heading], vec![whole]].into_iter().chain(rows).chain(tie).collect()
}

/// Who played where and how they did, unless one bot played everywhere and the headlines say it all.
pub fn places(whole: Group<'_>, lang: Lang) -> Option<TextTable> {
    let config = whole.config;
    let rows = config
        .places
        .iter()
        .zip(config.bots_of_places())
        .enumerate()
        .filter(|&(position, _)| whole.payoffs(position).n() > 0);
    let rows = rows.map(|(position, (&place, bot))| {
        let figures = [whole.win(position), whole.payoff(position)]
            .map(|figure| figure.as_ref().map_or("-".into(), |figure| compact(figure, lang)));
        [place_and_bot(place, &bot, config, lang)].into_iter().chain(figures).collect()
    });
    let header = vec![String::new(), phrase!(lang, "wins"), phrase!(lang, "payoff")];
    let says_more = !config.info().places.is_empty() || config.payoff_kind != PayoffKind::Wins;
    let has_own_hand = !config.hands.is_empty() && says_more;
    (config.lineup.0.len() > 1 || config.rotate || has_own_hand && !config.places.is_empty()).then(
        || TextTable {
            title: Some(phrase!(lang, "By place")),
            header,
            rows: rows.collect(),
            right: 1..3,
            more: rotation_note(config, lang),
            ..TextTable::default()
        },
    )
}

/// A row for each of a grid's first configurations, told apart by what varies.
pub fn grid(grid: &Grid, lang: Lang) -> TextTable {
    let Grid { shown, count, varying, .. } = grid;
    let has_given = shown.iter().any(|one| !one.config.given.is_empty());
    let labels = |one: &ConfigResult| {
        let facts = facts(&one.config, one.deals).filter(|(name, _)| varying.has(name));
        let passed = one.passed().map_or(phrase!(lang, "all"), |share| {
            format!("{}: {}", text::count(one.whole().games()), compact(&share, lang))
        });
        let passed = has_given.then_some(("passed", passed));
        [("config", one.number.to_string())].into_iter().chain(facts).chain(passed).collect_vec()
    };
    let header =
        labels(&shown[0]).into_iter().map(|(name, _)| fact_title(name, lang)).collect_vec();
    let rows = (shown.iter())
        .map(|one| (labels(one).into_iter().map(|(_, cell)| cell).collect(), one.whole()));
    let config = &shown[0].config;
    let more = more(*count, shown.len(), "summary.csv", lang);
    let notes = and_groups(more, config, "summary-by.csv", lang).into_iter();
    let notes = notes.chain(shown.iter().find_map(|one| rotation_note(&one.config, lang)));
    let is_shown = |config: &Config, at| is_in_grid(grid, config.declared(at).name);
    TextTable {
        title: Some(phrase!(lang, "Each configuration")),
        further_labels: header.len() - 1 - usize::from(has_given),
        more: notes.reduce(|first, second| phrase!(lang, "{first}. {second}", first, second)),
        ..side_by_side(header, rows.collect(), is_shown, lang)
    }
}

/// The heading of one of the [`facts`] of a grid's rows. An option keeps its name.
pub fn fact_title(name: &str, lang: Lang) -> String {
    match name {
        "config" => phrase!(lang, "config"),
        "hand" => phrase!(lang, "hand"),
        "given" => phrase!(lang, "given"),
        "bots" => phrase!(lang, "bots"),
        "rotate" => phrase!(lang, "rotate"),
        "seed" => phrase!(lang, "seed"),
        "deals" => phrase!(lang, "deals"),
        "passed" => phrase!(lang, "passed"),
        option => option.into(),
    }
}

/// Whether a metric is among the few that stand for some games. What the deal fixes says nothing of
/// their play, and when bots rotate, a seat's own metrics say nothing of them.
fn is_key(config: &Config, at: usize, has_unfinished: bool) -> bool {
    let metric = config.declared(at);
    was_asked_for(config, at)
        || is_headline(config, at, has_unfinished)
            && (!metric.fixed_by_deal || config.lineup.0.is_empty())
            && (metric.length || metric.limit.is_some() || !config.rotate)
}

/// Whether a metric is shown for a grid: it is a key one, or a headline that the deal fixes and that
/// differs over the grid. If none of those differs, all the metrics that do are shown.
pub fn is_in_grid(grid: &Grid, name: &str) -> bool {
    let is_usual = |name: &str| {
        grid.shown.iter().any(|ConfigResult { config, .. }| {
            config.metric(name).is_some_and(|at| {
                let Metric { headline, fixed_by_deal, .. } = config.declared(at);
                is_key(config, at, grid.has_unfinished)
                    || headline && fixed_by_deal && grid.differing.contains(name)
            })
        })
    };
    is_usual(name)
        || grid.differing.contains(name) && !grid.differing.iter().any(|name| is_usual(name))
}

/// A table with a row for each group: its labels, then its figures.
fn side_by_side(
    header: Vec<String>,
    rows: Vec<(Vec<String>, Group<'_>)>,
    is_shown: impl Fn(&Config, usize) -> bool,
    lang: Lang,
) -> TextTable {
    let figures = rows
        .iter()
        .map(|&(_, group)| named_figures(group, |at| is_shown(group.config, at), lang))
        .collect_vec();
    let names = figures.iter().flat_map(IndexMap::keys).unique().collect_vec();
    let meaning = |name: &&String| {
        let (config, cell) =
            rows.iter().find_map(|(_, own)| Some((own.config, own.config.metric(name)?)))?;
        Some((name.to_string(), names::meaning(config.info(), &config.declared(cell), lang)))
    };
    let (labels, meanings) = (header.len(), names.iter().filter_map(meaning).collect());
    let body =
        rows.into_iter().zip(&figures).map(|((cells, _), figures)| {
            cells
                .into_iter()
                .chain(names.iter().map(|&name| {
                    figures.get(name).map_or("-".into(), |figure| compact(figure, lang))
                }))
                .collect()
        });
    let header = header.into_iter().chain(names.iter().map(ToString::to_string)).collect();
    TextTable {
        header,
        meanings,
        rows: body.collect(),
        right: labels..usize::MAX,
        ..TextTable::default()
    }
}

/// A group's wins by seat, where no metric has them, and then the metrics that are shown.
pub fn named_figures(
    group: Group<'_>,
    is_shown: impl Fn(usize) -> bool,
    lang: Lang,
) -> IndexMap<String, Figure> {
    let config = group.config;
    // A game without roles has its seats' wins among its headlines.
    let by_seat = config.rotate || !config.info().places.is_empty() && config.lineup.names_seats();
    let seats = config
        .places
        .iter()
        .enumerate()
        .filter(|(_, place)| by_seat && matches!(place, Place::Seat(_)));
    let wins = seats.filter_map(|(position, place)| {
        Some((
            phrase!(lang, "{place} wins", place = place_title(*place, config, lang)),
            group.win(position)?,
        ))
    });
    let metrics = config.tallied().filter(|&(position, _)| is_shown(position));
    wins.chain(
        metrics
            .filter_map(|(position, metric)| Some((metric.name.into(), group.metric(position)?))),
    )
    .collect()
}
