//! A figure over two axes, as colours.

use itertools::chain;
use maud::Markup;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::charts::{Canvas, Drawn, Estimate, INK, LETTER, WIDTH, fitted, lettering, svg};
use super::{labels, page};
use crate::game::Lang;
use crate::output::wording::rounding::{digits, fixed, inexact};
use crate::output::wording::{Wording, phrase};

/// The height of a line of text.
const LINE: i32 = 40;
/// The most letters of a label.
const MOST_LETTERS: i32 = 20;

pub(super) struct Axis<'a> {
    pub name: &'a str,
    /// At least one, and few enough to get a unit of the canvas each.
    pub labels: Vec<String>,
}

impl Axis<'_> {
    /// Whether the labels are numbers at even steps. Only those may be skipped, since the reader can fill them in.
    fn is_even(&self) -> bool {
        let numbers: Option<Vec<f64>> =
            self.labels.iter().map(|label| label.parse().ok()).collect();
        numbers.is_some_and(|all| {
            all.windows(3)
                .all(|own| (own[2] - 2.0 * own[1] + own[0]).abs() <= 1e-9 * (own[1] - own[0]).abs())
        })
    }

    fn letters(&self) -> i32 {
        self.labels.iter().map(|label| labels::width(label)).max().unwrap_or(1)
    }
}

pub(super) struct HeatMap<'a> {
    pub columns: Axis<'a>,
    pub rows: Axis<'a>,
    /// Each with its column and row. A cell that is missing stays white.
    pub cells: Vec<(usize, usize, Estimate)>,
    pub unit: &'a str,
    /// The means at the two ends of the colours.
    pub range: (f64, f64),
}

/// The lowest and the highest mean.
pub(super) fn range(estimates: impl IntoIterator<Item = Estimate>) -> (f64, f64) {
    let widen = |(low, high): (f64, f64), one: Estimate| (low.min(one.mean), high.max(one.mean));
    estimates.into_iter().fold((f64::MAX, f64::MIN), widen)
}

/// Pale for low and dark for high, which also holds in grey print.
fn colour(height: f64) -> RGBColor {
    ViridisRGB::get_color(1.0 - height)
}

impl HeatMap<'_> {
    /// The map under its title. After the caller's `notes` come those on chance, gaps and shortened labels.
    pub fn figure(
        mut self,
        title: &str,
        notes: impl IntoIterator<Item = String>,
        lang: Lang,
    ) -> Markup {
        let keys = [&mut self.rows, &mut self.columns].map(|axis| {
            let key;
            (axis.labels, key) = labels::shortened(&axis.labels, MOST_LETTERS);
            let meaning = lang.semicolons(key)?;
            Some(phrase!(lang, "{name}: {meaning}.", name = axis.name, meaning))
        });
        let widest = self.cells.iter().map(|cell| cell.2.margin()).fold(0.0, f64::max);
        let margin = fixed(widest, digits(widest));
        let known = self.cells.iter().filter(|cell| cell.2.has_interval).count();
        let own = [
            (known > 0).then(|| match self.unit {
                "%" => phrase!(lang, "No cell's interval is wider than ±{margin} points.", margin),
                _ => phrase!(lang, "No cell's interval is wider than ±{margin}.", margin),
            }),
            (known < self.cells.len())
                .then(|| phrase!(lang, "A cell that rests on one game has no interval.")),
            (self.cells.len() < self.columns.labels.len() * self.rows.labels.len())
                .then(|| phrase!(lang, "White cells have no figure.")),
        ];
        let notes = notes.into_iter().chain(chain!(own, keys).flatten());
        page::figure(title, &self.draw(), &lang.sentences(notes))
    }

    /// A mean, to two digits of the range and `more`. A tiny one may take up to `room` letters.
    fn show(&self, mean: f64, more: usize, room: usize) -> String {
        inexact(mean, digits(self.range.1 - self.range.0) + more, self.unit, room)
    }

    fn draw(&self) -> Markup {
        let (columns, rows) = (self.columns.labels.len() as i32, self.rows.labels.len() as i32);
        let left = LETTER * (self.rows.letters() + 1) + 4;
        let width = (WIDTH - left - 2 * LETTER) / columns;
        let height = (640 / rows).clamp(if self.rows.is_even() { 1 } else { LINE }, 56);
        let (top, bottom) = (LINE, LINE + rows * height);
        // Labels that neither fit under their columns nor may be skipped stand on end, as small as they must be.
        let step = (LETTER * (self.columns.letters() + 1) - 1) / width + 1;
        let on_end = (step > 1 && !self.columns.is_even()).then_some(width.min(32));
        let below =
            bottom + on_end.map_or(LINE, |size| size * (self.columns.letters() + 1) / 2 + 8);
        svg(below + 3 * LINE, |canvas| {
            let text = |text: &str, side, at| canvas.draw_text(text, &lettering(&INK, side), at);
            text(&fitted(self.rows.name, 40), HPos::Left, (0, LINE / 2))?;
            for (row, label) in
                (0..).zip(&self.rows.labels).step_by(((LINE - 1) / height + 1) as usize)
            {
                text(label, HPos::Right, (left - 10, top + row * height + height / 2))?;
            }
            for (column, label) in (0..).zip(&self.columns.labels) {
                let x = left + column * width + width / 2;
                if let Some(size) = on_end {
                    let mut style = lettering(&INK, HPos::Right);
                    style.font = style.font.resize(size.into()).transform(FontTransform::Rotate270);
                    canvas.draw_text(label, &style, (x, bottom + 8))?;
                } else if column % step == 0 {
                    text(label, HPos::Center, (x, bottom + LINE / 2))?;
                }
            }
            let middle = left + columns * width / 2;
            text(&fitted(self.columns.name, 40), HPos::Center, (middle, below + LINE / 2))?;

            let ((low, high), room) = (self.range, ((width - 10) / LETTER).max(0) as usize);
            let fits = |&more: &usize| {
                self.cells
                    .iter()
                    .all(|cell| self.show(cell.2.mean, more, room).chars().count() <= room)
            };
            let more = [1, 0].into_iter().find(fits).filter(|_| height >= LINE);
            for &(column, row, Estimate { mean, .. }) in &self.cells {
                let (x, y) = (left + column as i32 * width, top + row as i32 * height);
                let level = if high > low { (mean - low) / (high - low) } else { 0.0 };
                canvas.draw(&Rectangle::new(
                    [(x, y), (x + width, y + height)],
                    colour(level).filled(),
                ))?;
                if let Some(more) = more {
                    let ink = lettering(if level > 0.45 { &WHITE } else { &BLACK }, HPos::Center);
                    canvas.draw_text(
                        &self.show(mean, more, room),
                        &ink,
                        (x + width / 2, y + height / 2),
                    )?;
                }
            }
            self.draw_key(canvas, WIDTH / 2, below + 2 * LINE)
        })
    }

    fn draw_key(&self, canvas: &Canvas<'_>, middle: i32, y: i32) -> Drawn {
        const STEPS: i32 = 24;
        const STEP: i32 = 10;
        let (left, (low, high)) = (middle - STEPS * STEP / 2, self.range);
        for step in 0..STEPS {
            let (x, level) = (left + step * STEP, f64::from(step) / f64::from(STEPS - 1));
            canvas
                .draw(&Rectangle::new([(x, y - 12), (x + STEP, y + 12)], colour(level).filled()))?;
        }
        canvas.draw_text(
            &self.show(low, 1, usize::MAX),
            &lettering(&INK, HPos::Right),
            (left - 10, y),
        )?;
        canvas.draw_text(
            &self.show(high, 1, usize::MAX),
            &lettering(&INK, HPos::Left),
            (left + STEPS * STEP + 10, y),
        )
    }
}
