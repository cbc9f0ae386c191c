//! Results as tables for people.

mod histogram;
pub(crate) mod moves;
mod out;
mod progress;
mod summary;

use std::cell::OnceCell;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use comfy_table::{CellAlignment, ContentArrangement, presets};
use itertools::Itertools;

pub(crate) use out::Out;
pub(crate) use progress::{Progress, SearchProgress, Status};
pub(crate) use summary::Summary;

use super::report::REPORT;
use super::wording::{TextTable, Title, phrase};
use crate::error::Result;
use crate::game::Lang;

/// Takes a line that is meant for standard error.
type Listener = Box<dyn Fn(&str)>;

thread_local! {
    static LISTENER: OnceCell<Listener> = const { OnceCell::new() };
}

/// From now on this thread leaves the terminal alone. Its notes and warnings go to `listener`, and its results nowhere.
pub(crate) fn redirect(listener: impl Fn(&str) + 'static) {
    LISTENER.with(|own| _ = own.set(Box::new(listener)));
}

fn is_redirected() -> bool {
    LISTENER.with(|own| own.get().is_some())
}

pub(crate) fn print(text: &str) -> Result<()> {
    if is_redirected() {
        return Ok(());
    }
    let mut out = Out::new();
    out.write(text);
    out.finish()
}

/// Writes a line to standard error, if that can be done.
pub(crate) fn note(line: &str) {
    LISTENER.with(|own| match own.get() {
        Some(listener) => listener(line),
        None => _ = writeln!(io::stderr(), "{line}"),
    });
}

/// As [`note`], from a thread that does not own the progress bar which may be showing.
pub(crate) fn note_over_progress(line: &str) {
    let errors = console::Term::stderr();
    _ = errors.is_term().then(|| errors.clear_line());
    note(line);
}

pub(crate) fn warn(warning: &str) {
    let label = console::style("warning:").for_stderr().yellow().bold();
    let label = if is_redirected() { label.force_styling(false) } else { label };
    note(&format!("{label} {warning}"));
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

/// Points to the report of a folder.
pub(crate) fn report_line(folder: &Path, lang: Lang) -> String {
    phrase!(lang, "For charts, open {file}", file = folder.join(REPORT).display()) + "\n"
}

/// "Took 1.2 s."
pub(crate) fn took(start: Instant, lang: Lang) -> String {
    phrase!(lang, "Took {seconds} s.", seconds = format!("{:.1}", start.elapsed().as_secs_f64()))
}

pub(crate) fn title_line(Title { name, facts }: &Title) -> String {
    format!("{}  {facts}\n", heading(name))
}

/// An English header has the names that one types. A Chinese one has their meanings, which are as short.
pub(crate) fn text_table(text: TextTable, lang: Lang) -> String {
    let name =
        |name: &String| text.meaning(name).filter(|_| lang == Lang::Zh).unwrap_or(name).into();
    let header = Some(text.header.iter().map(name).collect_vec()).filter(|own| !own.is_empty());
    table(header.into_iter().chain(text.rows), |column| text.right.contains(&column))
        + &text.more.map(|more| format!("  {more}\n")).unwrap_or_default()
}
