//! Results as tables for people.

mod digest;
mod out;
mod progress;
mod verdict;

use std::io::{self, Write};

use comfy_table::{CellAlignment, ContentArrangement, presets};
use itertools::Itertools;

pub(crate) use digest::Digest;
pub(crate) use out::Out;
pub(crate) use progress::{Progress, Status};

use crate::error::Result;
use crate::stats::Figure;

pub(crate) fn print(text: &str) -> Result<()> {
    let mut out = Out::new();
    out.write(text);
    out.finish()
}

/// Writes a line to standard error, if that can be done.
pub(crate) fn note(line: &str) {
    _ = writeln!(io::stderr(), "{line}");
}

pub(crate) fn warn(warning: &str) {
    note(&format!("{} {warning}", console::style("warning:").for_stderr().yellow().bold()));
}

pub(crate) fn heading(text: &str) -> String {
    console::style(text).bold().to_string()
}

/// Lays rows out in indented columns. `right` says which columns are aligned to the right.
pub(crate) fn table(
    rows: impl IntoIterator<Item = Vec<String>>,
    right: impl Fn(usize) -> bool,
) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    if let Some((_, width)) = console::Term::stdout().size_checked() {
        table.set_content_arrangement(ContentArrangement::Dynamic).set_width(width.max(60));
    }
    for (position, column) in table.column_iter_mut().enumerate() {
        column.set_padding((2, 0));
        column.set_cell_alignment(if right(position) {
            CellAlignment::Right
        } else {
            CellAlignment::Left
        });
    }
    table.lines().map(|line| format!("{}\n", line.trim_end())).join("")
}

/// The decimals that show two significant digits of a margin.
fn digits(margin: f64) -> usize {
    if margin > 0.0 { (1.0 - margin.log10().floor()).clamp(0.0, 9.0) as usize } else { 0 }
}

/// Shows numbers on a figure's scale, with the digits that its interval warrants.
fn rounding(figure: &Figure) -> impl Fn(f64) -> String + use<> {
    let (scale, unit) = if figure.is_rate() { (100.0, "%") } else { (1.0, "") };
    let half = figure.interval().map_or(0.0, |(low, high)| (high - low) / 2.0 * scale);
    let digits = digits(half);
    move |value| format!("{:.digits$}{unit}", value * scale)
}

/// A figure's mean, and its interval in brackets.
pub(crate) fn rounded(figure: &Figure) -> Option<[String; 2]> {
    let show = rounding(figure);
    let interval =
        figure.interval().map(|(low, high)| format!("({} to {})", show(low), show(high)));
    Some([show(figure.mean()?), interval.unwrap_or_default()])
}

/// A figure in one cell: `76.43% ±0.08`, where the margin reaches the further end of the interval.
pub(crate) fn compact(figure: &Figure) -> String {
    let (Some(mean), show) = (figure.mean(), rounding(figure)) else { return "-".into() };
    let margin =
        figure.interval().map(|(low, high)| format!(" ±{}", show((mean - low).max(high - mean))));
    show(mean) + margin.unwrap_or_default().trim_end_matches('%')
}
