//! Charts as inline SVG.
//!
//! A chart is drawn 800 units wide and shown about 400 pixels wide, so its text stays legible on a
//! phone. Plotters escapes the text.

use std::ops::Range;

use itertools::{Itertools, chain};
use maud::{Markup, PreEscaped};
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::labels;
use crate::output::csv::cell;
use crate::output::wording::rounding::{digits, inexact};
use crate::stats::{Bins, Figure};

pub(super) const WIDTH: i32 = 800;
const HEIGHT: i32 = 500;
/// A generous width for one character.
pub(super) const LETTER: i32 = 16;

pub(super) const INK: RGBColor = RGBColor(0x1f, 0x29, 0x33);
pub(super) const MARK: RGBColor = RGBColor(0x21, 0x66, 0xac);
pub(super) const TINT: RGBColor = RGBColor(0xc3, 0xd9, 0xee);
const RULE: RGBColor = RGBColor(0xe4, 0xe8, 0xec);

pub(super) type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// A mean and its interval, in the unit that people read: rates are in percent.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
    /// A mean of one game has none, and its ends are the mean itself.
    pub has_interval: bool,
}

impl Estimate {
    pub fn new(mean: f64, interval: Option<(f64, f64)>) -> Self {
        let (low, high) = interval.unwrap_or((mean, mean));
        Self { mean, low, high, has_interval: interval.is_some() }
    }

    pub fn of(figure: &Figure) -> Option<Self> {
        let scale = if figure.is_rate() { 100.0 } else { 1.0 };
        let interval = figure.interval().map(|(low, high)| (low * scale, high * scale));
        Some(Self::new(figure.mean()? * scale, interval))
    }

    /// Estimates of one grid rest on the same deals, so their errors may not cancel: the ends are averaged too.
    pub fn mean_of(all: &[Self]) -> Self {
        let mean = |part: fn(&Self) -> f64| all.iter().map(part).sum::<f64>() / all.len() as f64;
        let has_interval = all.iter().all(|own| own.has_interval);
        Self::new(
            mean(|own| own.mean),
            has_interval.then(|| (mean(|own| own.low), mean(|own| own.high))),
        )
    }

    /// The mean, with the digits that its interval warrants.
    pub fn shown(self, unit: &str) -> String {
        let is_exact = self.margin() == 0.0 && !is_whole(self.mean);
        inexact(self.mean, if is_exact { 2 } else { digits(self.margin()) }, unit, usize::MAX)
    }

    /// How far the interval reaches from the mean.
    pub fn margin(self) -> f64 {
        (self.mean - self.low).max(self.high - self.mean)
    }
}

/// What a chart's estimates are seen against.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ground {
    /// Each has a bar from 0.
    Bars,
    /// A line at 0.
    Zero,
    /// Only one another.
    Free,
}

/// The axis along which estimates are drawn.
#[derive(Clone, Copy)]
pub(super) struct Scale<'a> {
    pub unit: &'a str,
    pub ground: Ground,
    /// The [`reach`] of all the charts that have this scale.
    pub shared: Option<[f64; 2]>,
}

impl<'a> Scale<'a> {
    pub fn new(unit: &'a str, ground: Ground) -> Self {
        Self { unit, ground, shared: None }
    }

    fn range(self, estimates: impl IntoIterator<Item = Estimate>) -> Range<f64> {
        let zero = (self.ground != Ground::Free).then_some(0.0);
        let mut range = span(chain!(self.shared, reach(estimates)).flatten().chain(zero));
        if self.ground == Ground::Zero {
            range.start = range.start.min(-0.05 * range.end);
        }
        range
    }
}

/// The lowest and the highest end of some intervals.
pub(super) fn reach(estimates: impl IntoIterator<Item = Estimate>) -> Option<[f64; 2]> {
    let ends = estimates.into_iter().flat_map(|own| [own.low, own.high]);
    ends.minmax_by(f64::total_cmp).into_option().map(Into::into)
}

/// What follows the numbers of a figure's scale.
pub(super) fn unit(figure: &Figure) -> &'static str {
    if figure.is_rate() { "%" } else { "" }
}

pub(super) fn svg(height: i32, draw: impl FnOnce(&Canvas<'_>) -> Drawn) -> Markup {
    let mut svg = String::new();
    let canvas =
        SVGBackend::with_string(&mut svg, (WIDTH as u32, height as u32)).into_drawing_area();
    draw(&canvas).and_then(|()| canvas.present()).expect("memory takes a chart");
    drop(canvas);
    PreEscaped(svg)
}

pub(super) fn lettering(colour: &'static RGBColor, side: HPos) -> TextStyle<'static> {
    TextStyle::from(("sans-serif", 32)).color(colour).pos(Pos::new(side, VPos::Center))
}

/// The name of an axis, cut to `letters`. The middle goes, since such names often differ only at the end.
pub(super) fn fitted(label: &str, letters: i32) -> String {
    let all: Vec<_> = label.chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
    let width = |chars: &[char]| console::measure_text_width(&String::from_iter(chars));
    let cut =
        |kept: usize| [&all[..kept / 2], &['…'], &all[all.len() - kept.div_ceil(2)..]].concat();
    let shorter = (0..all.len().min(letters as usize)).rev().map(cut);
    let mut tries = [all.clone()].into_iter().chain(shorter);
    String::from_iter(tries.find(|chars| width(chars) <= letters as usize).unwrap_or_default())
}

/// A tick's number, without the noise of floating point.
fn tick(value: f64, unit: &str) -> String {
    cell::decimal(Some((value * 1e9).round() / 1e9)) + unit
}

/// The letters of the longest tick along a range.
fn longest_tick(range: &Range<f64>, unit: &str) -> i32 {
    let ticks = RangedCoordf64::from(range.clone()).key_points(6);
    ticks.into_iter().map(|value| tick(value, unit).len() as i32).max().unwrap_or(1)
}

fn is_whole(number: f64) -> bool {
    number.fract() == 0.0
}

/// Whether a [`line()`] over these rising numbers would tell them apart. Ticks have ten digits at
/// most, and a few values such as 10, 100 and 100,000 would lie on top of one another.
pub(super) fn suits_line(numbers: &[f64]) -> bool {
    const FEW: usize = 12;
    let &[first, .., last] = numbers else { return false };
    let (size, spread) = (first.abs().max(last.abs()), last - first);
    let least = if numbers.iter().copied().all(is_whole) { 1.0 } else { 1e-6 * size.max(1.0) };
    let is_crowded = numbers.windows(2).any(|pair| pair[1] - pair[0] < spread / 100.0);
    size <= 1e9 && spread >= least && (numbers.len() > FEW || !is_crowded)
}

/// A range that holds all the values, with a little room at an end that is not 0.
fn span(values: impl IntoIterator<Item = f64>) -> Range<f64> {
    let (low, high) = values
        .into_iter()
        .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    let room = if high > low { (high - low) * 0.05 } else { 1.0 };
    (if low == 0.0 { low } else { low - room })..high + room
}

/// Axes for a figure over `name`. If its values are `whole`, so are its ticks.
fn axes<'a, 'b>(
    canvas: &'a Canvas<'b>,
    x: Range<f64>,
    name: &str,
    whole: bool,
    y: Range<f64>,
    unit: &str,
) -> Result<Plot<'a, 'b>, DrawingAreaErrorKind<std::io::Error>> {
    let (across, up) = (longest_tick(&x, ""), longest_tick(&y, unit));
    let values = if whole { (x.end - x.start + 1.0) as i32 } else { 8 };
    let ticks = (WIDTH / (LETTER * (across + 4))).min(values).max(2);
    let mut plot = ChartBuilder::on(canvas)
        .margin_top(20)
        .margin_right(LETTER * across / 2 + 4)
        .x_label_area_size(84)
        .y_label_area_size(LETTER * up + 24)
        .build_cartesian_2d(x, y)?;
    plot.configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(RULE.stroke_width(2))
        .axis_style(INK.stroke_width(1))
        .label_style(lettering(&INK, HPos::Left))
        .x_labels(ticks as usize)
        .y_labels(6)
        .x_label_formatter(&|&value| {
            if whole && !is_whole(value) { String::new() } else { tick(value, "") }
        })
        .y_label_formatter(&|&value| tick(value, unit))
        .x_desc(fitted(name, 40))
        .draw()?;
    Ok(plot)
}

/// The share of each bin, in percent. `name` says what is counted.
pub(super) fn histogram(bins: &Bins, name: &str) -> Markup {
    svg(HEIGHT, |canvas| {
        let (left, width) = (bins.first as f64 - 0.5, bins.width as f64);
        let x = left - 0.2 * width..bins.last() as f64 + 0.5 + 0.2 * width;
        let mut plot = axes(canvas, x, name, true, span([0.0, 100.0 * bins.tallest()]), "%")?;
        let bars =
            (0..).zip(&bins.shares).filter(|&(_, &share)| share > 0.0).map(|(bin, share)| {
                let edge = |part: f64| left + (f64::from(bin) + part) * width;
                Rectangle::new([(edge(0.08), 100.0 * share), (edge(0.92), 0.0)], MARK.filled())
            });
        plot.draw_series(bars).map(drop)
    })
}

/// A figure over the values of `name`, which must [suit](suits_line) it, inside the band of its intervals.
pub(super) fn line(points: &[(f64, Estimate)], name: &str, scale: Scale<'_>) -> Markup {
    /// Past this many, the points would only thicken the line.
    const MOST_DOTS: usize = 40;
    svg(HEIGHT, |canvas| {
        let highs = points.iter().map(|&(x, y)| (x, y.high));
        let band: Vec<_> = highs.chain(points.iter().rev().map(|&(x, y)| (x, y.low))).collect();
        let (x, y) =
            (span(band.iter().map(|&(x, _)| x)), scale.range(points.iter().map(|&(_, y)| y)));
        let zero = PathElement::new([(x.start, 0.0), (x.end, 0.0)], INK.stroke_width(2));
        let whole = points.iter().all(|&(x, _)| is_whole(x));
        let mut plot = axes(canvas, x, name, whole, y, scale.unit)?;
        let means = points.iter().map(|&(x, y)| (x, y.mean));
        plot.draw_series([Polygon::new(band, TINT.filled())])?;
        plot.draw_series((scale.ground == Ground::Zero).then_some(zero))?;
        plot.draw_series(LineSeries::new(means.clone(), MARK.stroke_width(3)))?;
        let dots = means.filter(|_| points.len() <= MOST_DOTS);
        plot.draw_series(dots.map(|point| Circle::new(point, 6, MARK.filled()))).map(drop)
    })
}

/// One row of an interval plot.
pub(super) struct Row {
    pub label: String,
    /// The figure in words.
    pub shown: String,
    pub estimate: Estimate,
}

/// A dot and its interval for each row. The label goes above them, on as many lines as it needs.
pub(super) fn intervals(rows: &[Row], scale: Scale<'_>) -> Markup {
    const LINE: i32 = 38;
    const TRACK: i32 = 50;
    const AXIS: i32 = 48;
    let wrap = |row: &Row| {
        labels::wrapped(&row.label, (WIDTH / LETTER - labels::width(&row.shown) - 3).max(10))
    };
    let lines = rows.iter().map(wrap).collect_vec();
    let height: i32 = lines.iter().map(|own| LINE * own.len() as i32 + TRACK).sum();
    svg(height + AXIS, |canvas| {
        let (x, Scale { unit, ground, .. }) =
            (scale.range(rows.iter().map(|row| row.estimate)), scale);
        let letters = longest_tick(&x, unit);
        let margin = (LETTER * (letters + 1) / 2).max(40);
        let mut plot = ChartBuilder::on(canvas)
            .margin_left(margin)
            .margin_right(margin)
            .x_label_area_size(AXIS)
            .build_cartesian_2d(x, 0.0..1.0)?;
        plot.configure_mesh()
            .disable_mesh()
            .disable_y_axis()
            .axis_style(INK.stroke_width(1))
            .label_style(lettering(&INK, HPos::Left))
            .x_labels(((WIDTH - 2 * margin) / (LETTER * (letters + 1))).clamp(2, 6) as usize)
            .x_label_formatter(&|&value| tick(value, unit))
            .draw()?;
        let mut top = 0;
        for (Row { shown, estimate, .. }, lines) in rows.iter().zip(&lines) {
            for line in lines {
                top += LINE;
                canvas.draw_text(line, &lettering(&INK, HPos::Left), (4, top - 6))?;
            }
            canvas.draw_text(shown, &lettering(&INK, HPos::Right), (WIDTH - 4, top - 6))?;
            let [zero, low, mean, high] = [0.0, estimate.low, estimate.mean, estimate.high]
                .map(|value| plot.backend_coord(&(value, 0.0)).0);
            let y = top + 27;
            let upright = |x: i32, half: i32| [(x, y - half), (x, y + half)];
            canvas.draw(&PathElement::new(
                [(margin, y), (WIDTH - margin, y)],
                RULE.stroke_width(2),
            ))?;
            match ground {
                Ground::Bars => {
                    canvas.draw(&Rectangle::new([(zero, y - 12), (mean, y + 12)], TINT.filled()))?
                }
                Ground::Zero => {
                    canvas.draw(&PathElement::new(upright(zero, 17), INK.stroke_width(2)))?
                }
                Ground::Free => {}
            }
            for path in [[(low, y), (high, y)], upright(low, 10), upright(high, 10)] {
                canvas.draw(&PathElement::new(path, MARK.stroke_width(3)))?;
            }
            canvas.draw(&Circle::new((mean, y), 7, MARK.filled()))?;
            top += TRACK;
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_keeps_both_ends() {
        assert_eq!(fitted("search:playouts=200", 19), "search:playouts=200");
        assert_eq!(fitted("search:playouts=200", 10), "sear…s=200");
        assert_eq!(fitted("一二三四五六", 6), "一…六");
    }
}
