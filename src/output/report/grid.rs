//! The section of a run or a comparison with several configurations: which options matter, and then lines
//! over one option or heat maps over two.

use indexmap::IndexMap;
use itertools::{Itertools, chain};
use maud::{Markup, html};

use super::charts::{self, Estimate, Ground, Row, Scale};
use super::effects::{self, Overview};
use super::grid_data::{Dimension, GridData, Series};
use super::heat_map::{self, Axis, HeatMap};
use super::opening::Section;
use super::page;
use crate::game::Lang;
use crate::output::wording::{MOST_ROWS, Wording, figures, phrase};

/// The most values along one side of a heat map.
const MOST_CELLS: usize = 100;
const MOST_POINTS: usize = 400;
/// The most heat maps of one figure, when more than two things vary.
const MOST_MAPS: usize = 6;
/// What a row of an interval plot costs in marks, and the labels and key of a map.
const ROW_MARKS: usize = 12;
const MAP_MARKS: usize = 150;

/// One figure of a grid.
struct Part<'a> {
    overview: Overview<'a>,
    scale: Scale<'a>,
    /// The means at the two ends of a map's colours, if other figures share them.
    colours: Option<(f64, f64)>,
}

/// Its body has about `marks` cells and points at most, and fewer if that brings it within `bytes`.
pub(super) fn section(data: &GridData, mut marks: usize, bytes: usize, lang: Lang) -> Section {
    let (dimensions, shown) = (data.dimensions(lang), data.shown_series());
    // The leads of several bots are in one unit, and so get one scale.
    let leads = || shown.iter().flat_map(|series| &series.estimates).map(|&(_, own)| own);
    let (ground, shared, colours) = match data.is_comparison() {
        true => (Ground::Zero, charts::reach(leads()), Some(heat_map::range(leads()))),
        false => (Ground::Free, None, None),
    };
    let parts = shown.iter().map(|series| Part {
        overview: Overview::new(series, &dimensions, lang),
        scale: Scale { unit: series.unit, ground, shared },
        colours,
    });
    let parts = parts.collect_vec();

    let answer = parts.first().map_or(
        phrase!(lang, "There are no figures."),
        |Part { overview, .. }| {
            let found = data.verdict_counts(lang).unwrap_or_else(|| overview.extremes());
            // Among several bots, what matters to one need not matter to another.
            let is_one = !data.is_comparison() || parts.len() == 1;
            lang.sentences(chain!([found], overview.strongest().filter(|_| is_one)))
        },
    );
    let body = loop {
        let body = body(data, &dimensions, &parts, marks / parts.len().max(1), lang);
        if body.0.len() <= bytes || marks == 0 {
            break body;
        }
        marks /= 2;
    };
    Section { title: data.title(lang), setup: data.setup(lang), answer, body }
}

fn body(
    data: &GridData,
    dimensions: &[Dimension],
    parts: &[Part<'_>],
    marks: usize,
    lang: Lang,
) -> Markup {
    let options = lang.and(data.dependent_options(dimensions));
    let mapped = parts.iter().filter(|part| part.overview.dimensions.len() > 1).collect_vec();
    let lines = parts.iter().filter_map(|part| match part.overview.dimensions[..] {
        [only] => Some(along(part, only, marks, lang)),
        _ => None,
    });
    html! {
        @if !options.is_empty() {
            p { (phrase!(lang, "More changes than the axes show: {options}. The table has the values.", options)) }
        }
        @for (at, part) in mapped.iter().enumerate() {
            h3 { (part.overview.series.title) }
            @if at == 0 && part.overview.dimensions.len() > 2 { (part.overview.chart()) }
            (part.overview.table())
            @if at == 0 { p.note { (effects::key(lang)) } }
            (page::figures(maps(part, marks, lang)))
        }
        (page::figures(lines))
        @if data.is_comparison() {
            p.note { (phrase!(lang, "Each interval and verdict is that of one comparison. Among many, chance decides a few.")) }
        } @else {
            (page::table(&figures::grid(&data.grid, lang), lang))
            p.note { (phrase!(lang, "Bands, whiskers, brackets and ± are 95% intervals.")) }
        }
    }
}

/// Says that only every `step`th value of a dimension is drawn.
fn thinned(dimension: &Dimension, step: usize, lang: Lang) -> Option<String> {
    (step > 1).then(|| {
        phrase!(lang, "One value of {name} in {step} is drawn.", name = dimension.name, step)
    })
}

/// A line over numbers that suit one, or else a row for each value.
fn along(part: &Part<'_>, dimension: &Dimension, marks: usize, lang: Lang) -> Markup {
    let Series { title, unit, estimates, .. } = part.overview.series;
    let estimates = estimates.iter().map(|&(at, estimate)| (dimension.places[at], estimate));
    let estimates = estimates.sorted_by_key(|&(place, _)| place).collect_vec();
    if let Some(numbers) = dimension.numbers().filter(|numbers| charts::suits_line(numbers)) {
        let step = estimates.len().div_ceil(marks.clamp(1, MOST_POINTS));
        let points = estimates.iter().step_by(step).map(|&(place, y)| (numbers[place], y));
        let chart = charts::line(&points.collect_vec(), &dimension.name, part.scale);
        return page::figure(title, &chart, &thinned(dimension, step, lang).unwrap_or_default());
    }
    let row = |&(place, estimate): &(usize, Estimate)| Row {
        label: dimension.values[place].to_string(),
        shown: estimate.shown(unit),
        estimate,
    };
    let rows =
        estimates.iter().take((marks / ROW_MARKS).clamp(1, MOST_ROWS)).map(row).collect_vec();
    let (shown, count) = (rows.len(), estimates.len());
    let cut = (shown < count)
        .then(|| phrase!(lang, "The first {shown} of {count} are drawn.", shown, count));
    let note = lang.sentences(chain!([phrase!(lang, "By {name}.", name = dimension.name)], cut));
    page::figure(title, &charts::intervals(&rows, part.scale), &note)
}

/// Heat maps on one scale of colours, for the pairs of dimensions that matter most.
fn maps(part: &Part<'_>, marks: usize, lang: Lang) -> Vec<Markup> {
    let Overview { series, dimensions, .. } = &part.overview;
    let mut pairs = part.overview.pairs();
    pairs.truncate((marks / MAP_MARKS).clamp(1, MOST_MAPS));
    let maps =
        pairs.iter().map(|&sides| map(series, sides, marks / pairs.len(), lang)).collect_vec();
    let cells = maps.iter().flat_map(|(map, _)| &map.cells);
    let range = part.colours.unwrap_or(heat_map::range(cells.map(|cell| cell.2)));
    let figure = |(map, notes): (HeatMap<'_>, Vec<String>)| {
        let (rows, columns) = (map.rows.name, map.columns.name);
        let rest =
            dimensions.iter().map(|own| &own.name).filter(|&name| name != rows && name != columns);
        let rest = Some(lang.and(rest)).filter(|rest| !rest.is_empty());
        let averaged = rest.map(|rest| phrase!(lang, "Each cell is the mean over {rest}.", rest));
        let title = phrase!(lang, "By {rows} and {columns}", rows, columns);
        HeatMap { range, ..map }.figure(&title, chain!(averaged, notes), lang)
    };
    maps.into_iter().map(figure).collect()
}

/// A map of about `marks` cells at most, with notes on what it leaves out.
fn map<'a>(
    series: &'a Series,
    mut sides: [&'a Dimension; 2],
    marks: usize,
    lang: Lang,
) -> (HeatMap<'a>, Vec<String>) {
    // Names read best as rows, and so do the more numerous numbers, which leaves the cells wide.
    sides.sort_by_key(|side| (side.numbers().is_none(), side.values.len()));
    let fits = |most: &usize| {
        sides.iter().map(|side| side.values.len().min(*most)).product::<usize>() <= marks
    };
    let most = (2..=MOST_CELLS).rfind(fits).unwrap_or(2);
    let steps = sides.map(|side| side.values.len().div_ceil(most));
    let [columns, rows] = [0, 1].map(|side| Axis {
        name: &sides[side].name,
        labels: sides[side].values.iter().step_by(steps[side]).map(ToString::to_string).collect(),
    });
    let mut cells = IndexMap::<_, Vec<_>>::new();
    for &(at, estimate) in &series.estimates {
        let places = [0, 1].map(|side| sides[side].places[at]);
        if places[0] % steps[0] == 0 && places[1] % steps[1] == 0 {
            cells.entry((places[0] / steps[0], places[1] / steps[1])).or_default().push(estimate);
        }
    }
    let cells =
        cells.into_iter().map(|((column, row), all)| (column, row, Estimate::mean_of(&all)));
    let notes = (0..2).filter_map(|side| thinned(sides[side], steps[side], lang)).collect();
    (HeatMap { columns, rows, cells: cells.collect(), unit: series.unit, range: (0.0, 0.0) }, notes)
}
