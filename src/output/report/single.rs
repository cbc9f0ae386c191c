//! The section of a run with one configuration.

use indexmap::IndexSet;
use itertools::{Itertools, chain};
use maud::{Markup, html};

use super::charts::{self, Estimate, Ground, Row, Scale};
use super::heat_map::{self, Axis, HeatMap};
use super::opening::Section;
use super::{crossed, page};
use crate::engine::Place;
use crate::game::{Chart, GameInfo, Lang, Metric, MetricKind};
use crate::output::wording::overview::Grid;
use crate::output::wording::rounding::compact;
use crate::output::wording::setup::Setup;
use crate::output::wording::{
    TextTable, Wording, answer, figures, names, passed, phrase, rotation_note,
};
use crate::runner::Group;
use crate::stats::{Bins, Figure, Tally};

const MOST_BINS: usize = 60;
const MOST_LABELS: usize = 8;

pub(super) fn section(grid: &Grid, lang: Lang) -> Section {
    let configuration = &grid.shown[0];
    let (whole, config) = (configuration.whole(), &configuration.config);
    let metrics = config.tallied().sorted_by_key(|(_, metric)| !metric.length);
    let drawn = metrics.filter_map(|(at, metric)| {
        Distribution { game: config.info(), metric, tally: &whole.tallies[at], lang }.figure()
    });
    let body = html! {
        @if whole.games() > 0 {
            @if let Some(passed) = passed(config, whole.games(), configuration.deals, lang) { p { (passed) } }
            (page::table(&figures::headline_figures(whole, lang), lang))
            p.note { (phrase!(lang, "Brackets, whiskers and ± are 95% intervals.")) }
            (page::figures(chain!(asked_rates(whole, lang), wins(whole, lang), drawn)))
            @for table in chain!(figures::places(whole, lang), figures::groups(configuration, lang)) {
                (page::table(&table, lang))
            }
            @for split in figures::crossed(configuration, lang) { (crossed::part(&split, lang)) }
        }
    };
    let (title, setup) = (figures::title(grid, lang), Setup::of([config], |_| false, lang));
    Section { title, setup, answer: answer::of_run(configuration, lang), body }
}

/// A bar for each rate that has a figure.
fn bars(rates: impl IntoIterator<Item = (String, Figure)>, lang: Lang) -> Option<Markup> {
    let row = |(label, rate)| {
        Some(Row { label, shown: compact(&rate, lang), estimate: Estimate::of(&rate)? })
    };
    let rows = rates.into_iter().filter_map(row).collect_vec();
    (!rows.is_empty()).then(|| charts::intervals(&rows, Scale::new("%", Ground::Bars)))
}

/// The user's own rates, and the optional ones that were turned on.
fn asked_rates(whole: Group<'_>, lang: Lang) -> Option<Markup> {
    let asked =
        whole.config.tallied().filter(|&(cell, _)| figures::was_asked_for(whole.config, cell));
    let rates = asked.filter_map(|(cell, metric)| {
        Some((
            names::meaning(whole.config.info(), &metric, lang),
            whole.metric(cell).filter(Figure::is_rate)?,
        ))
    });
    Some(page::figure(&phrase!(lang, "How often"), &bars(rates, lang)?, ""))
}

fn wins(whole: Group<'_>, lang: Lang) -> Option<Markup> {
    let (config, game) = (whole.config, whole.config.info());
    let rate = |at| whole.win(at).and_then(|wins| wins.mean());
    // A role that wins just when its side does has the side's figure.
    let is_repeat = |at: usize, place: Place| {
        config.places.iter().enumerate().any(|(other, side)| {
            let Place::Named(side) = *side else { return false };
            game.places[side].parts.contains(&&*place.name(game)) && rate(at) == rate(other)
        })
    };
    let places = config.places.iter().zip(config.bots_of_places()).enumerate();
    let rates = places.filter(|&(at, (&place, _))| !is_repeat(at, place)).filter_map(
        |(at, (&place, bot))| {
            Some((names::place_and_bot(place, &bot, config, lang), whole.win(at)?))
        },
    );
    let mut counts = (0..config.places.len()).map(|at| whole.payoffs(at).n()).filter(|&n| n > 0);
    let uneven = (!counts.all_equal())
        .then(|| phrase!(lang, "Each rate is out of the deals that have that place."));
    let note = lang.sentences(chain!(rotation_note(config, lang), uneven));
    Some(page::figure(&phrase!(lang, "Win rate by place"), &bars(rates, lang)?, &note))
}

/// The values of one metric.
struct Distribution<'a> {
    game: &'a GameInfo,
    metric: Metric<'a>,
    tally: &'a Tally,
    lang: Lang,
}

impl Distribution<'_> {
    /// `None` unless the game has it drawn.
    fn figure(&self) -> Option<Markup> {
        let Self { game, ref metric, tally, lang } = *self;
        let title = names::capitalised(names::meaning(game, metric, lang));
        let note = phrase!(lang, "Shares of {games}.", games = lang.counted(tally.n(), "game"));
        let fits_map =
            || tally.counts.iter().all(|&(value, _)| on_map(&metric.show(value)).is_some());
        match (metric.chart.filter(|_| tally.n() > 0)?, metric.kind) {
            (Chart::Map { columns, rows }, _) if fits_map() => {
                let notes = chain!(
                    [note],
                    figures::tie_at_the_top(tally, lang).map(|_| {
                        phrase!(lang, "Chance may have decided which cell is the darkest.")
                    })
                );
                Some(self.map(columns, rows).figure(&title, notes, lang))
            }
            (_, MetricKind::Label(_)) => self.commonest(&title, note),
            _ => self.histogram(&title, note),
        }
    }

    fn histogram(&self, title: &str, note: String) -> Option<Markup> {
        let (bins, (max, _), lang) =
            (Bins::of(self.tally, MOST_BINS)?, self.tally.max()?, self.lang);
        let width = (bins.width > 1)
            .then(|| phrase!(lang, "A bar takes {count} values.", count = bins.width));
        let tail = (bins.beyond > 0).then(|| {
            let games = lang.counted(bins.beyond, "game");
            phrase!(
                lang,
                "Not shown: {games} past {last}, up to {max}.",
                games,
                last = bins.last(),
                max
            )
        });
        let chart = charts::histogram(&bins, &names::unit(self.game, &self.metric, lang));
        Some(page::figure(title, &chart, &lang.sentences(chain!([note], width, tail))))
    }

    /// Bars for the commonest labels, and a folded table of them all.
    fn commonest(&self, title: &str, note: String) -> Option<Markup> {
        let Self { game, ref metric, tally, lang } = *self;
        let (all, count) = (|| figures::commonest(game, metric, tally, lang), tally.counts.len());
        let tie = figures::tie_at_the_top(tally, lang).map(names::capitalised);
        let note =
            lang.sentences(chain!([note], tie.map(|summary| phrase!(lang, "{summary}.", summary))));
        let rows = all().map(|(label, share)| vec![label, compact(&share, lang)]).collect();
        Some(html! {
            div {
                (page::figure(title, &bars(all().take(MOST_LABELS), lang)?, &note))
                @if count > MOST_LABELS {
                    details {
                        summary { (phrase!(lang, "All {count} that occurred", count)) }
                        (page::table(&TextTable { rows, right: 1..2, ..TextTable::default() }, lang))
                    }
                }
            }
        })
    }

    fn map(&self, columns: &'static str, rows: &'static str) -> HeatMap<'static> {
        let (mut across, mut down) = (IndexSet::new(), IndexSet::new());
        let cells = (0..).zip(self.metric.labels()).filter_map(|(value, label)| {
            let (column, row) = on_map(label)?;
            let share = Estimate::of(&Figure::share_of(self.tally, |other| other == value))?;
            Some((across.insert_full(column).0, down.insert_full(row).0, share))
        });
        let cells = cells.collect_vec();
        let axis = |name, labels: IndexSet<&str>| Axis {
            name: self.lang.word(name),
            labels: labels.into_iter().map(|label| self.lang.word(label).into()).collect(),
        };
        let range = heat_map::range(cells.iter().map(|cell| cell.2));
        HeatMap { columns: axis(columns, across), rows: axis(rows, down), cells, unit: "%", range }
    }
}

/// The column and the row of a name that is two words.
fn on_map(label: &str) -> Option<(&str, &str)> {
    label.split('_').collect_tuple()
}
