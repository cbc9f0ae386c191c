//! The page and its building blocks. Text that passes through `html!` is escaped.

use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::REPORT;
use crate::error::Result;
use crate::game::{CardRow, Ink, Lang};
use crate::output::wording::{TextTable, phrase};
use crate::store::destination::LockedFolder;

/// Nothing may be fetched and no script may run.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// A page ends with a comment that holds its checksum, by which paiju knows that it may replace it.
fn seal(page: &str) -> String {
    format!("\n<!-- crc32 {} -->\n", crc32fast::hash(page.as_bytes()))
}

/// Whether a file is a page as paiju wrote it.
pub(crate) fn is_intact(file: &Path) -> bool {
    let text = std::fs::read_to_string(file).unwrap_or_default();
    let is_sealed = |end: usize| text[end..] == seal(&text[..end]);
    // The pages of the first release have no checksum.
    text.rfind("\n<!--").is_some_and(is_sealed)
        || text.ends_with("<footer>Written by paiju 0.1.0.</footer></body></html>")
}

pub(super) fn save(folder: &LockedFolder, subject: &str, body: &Markup, lang: Lang) -> Result<()> {
    let page = html! {
        (DOCTYPE)
        html lang=(if lang == Lang::Zh { "zh-Hans" } else { "en" }) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                // Without an icon of its own, a page makes the browser ask for one.
                link rel="icon" href="data:,";
                title { "paiju: " (subject) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "paiju 牌局" }
                (body)
                footer { (phrase!(lang, "Written by paiju {version}.", version = env!("CARGO_PKG_VERSION"))) }
            }
        }
    };
    folder.write(REPORT, (page.0.clone() + &seal(&page.0)).as_bytes(), is_intact)
}

pub(super) fn reproduction(body: &Markup, lang: Lang) -> Markup {
    html! { section { h2 { (phrase!(lang, "To reproduce it")) } (body) } }
}

/// A line may break between two flags, but inside one only if it is wider than the screen.
pub(super) fn command(line: &str) -> Markup {
    let mut flags = line.split(" -");
    html! {
        pre.command { code { (flags.next().unwrap_or_default()) @for flag in flags { " " span { "-" (flag) } } } }
    }
}

/// A sentence in which no line breaks at the hyphens of a flag.
pub(super) fn with_flags(sentence: &str) -> Markup {
    let mut parts = sentence.split("--");
    html! {
        (parts.next().unwrap_or_default())
        @for part in parts {
            @let end = part.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(part.len());
            span { "--" (part[..end]) } (part[end..])
        }
    }
}

/// Cards or tiles, side by side.
pub(super) fn cards(CardRow { heading, groups }: &CardRow) -> Markup {
    let colour = |ink| match ink {
        Ink::Black => "black",
        Ink::Red => "red",
        Ink::Green => "green",
        Ink::Blue => "blue",
    };
    html! {
        p.note { (heading) }
        div.cards {
            @for group in groups {
                div { @for face in group { span class=(colour(face.ink)) { b { (face.symbol) } small { (face.caption) } } } }
            }
        }
    }
}

/// All that names a row goes into its first cell, which stays in view when the table is scrolled.
pub(super) fn table(table: &TextTable, lang: Lang) -> Markup {
    let TextTable { title, header, rows, further_labels, right, more, .. } = table;
    let (width, labels) = (rows.iter().map(Vec::len).max().unwrap_or(0), 1..1 + further_labels);
    let is_of_bots =
        |at: usize| [phrase!(lang, "bot"), phrase!(lang, "bots")].contains(&header[at]);
    let figures = |row: &[String]| Vec::from_iter(row.iter().cloned().enumerate().skip(labels.end));
    html! {
        @if let Some(title) = title { h4 { (title) } }
        div.table.wide[width > 5] {
            p.hint { (phrase!(lang, "Scroll sideways for more columns →")) }
            table {
                @if let Some(first) = header.first() {
                    thead { tr {
                        th { (first) }
                        @for (at, name) in figures(header) {
                            th.right[right.contains(&at)] {
                                @match table.meaning(&name) {
                                    Some(meaning) => { (meaning) small { (name) } }
                                    None => (name),
                                }
                            }
                        }
                    } }
                }
                tbody {
                    @for row in rows {
                        tr {
                            @if let [heading] = &row[..] {
                                td.part[heading.starts_with(' ')] colspan=(width) { (heading) }
                            } @else {
                                th.part[row[0].starts_with(' ')] scope="row" {
                                    (row[0])
                                    @for at in labels.clone() { " " span { @if !is_of_bots(at) { (header[at]) "=" } (row[at]) } }
                                }
                                @for (at, cell) in figures(row) { td.right[right.contains(&at)] { (cell) } }
                            }
                        }
                    }
                }
            }
        }
        @if let Some(more) = more { p.note { (more) } }
    }
}

/// A chart under its title, with a note on how to read it.
pub(super) fn figure(title: &str, chart: &Markup, note: &str) -> Markup {
    html! {
        figure {
            figcaption { (title) }
            div role="img" aria-label=(title) { (chart) }
            @if !note.is_empty() { p.note { (note) } }
        }
    }
}

/// Figures side by side, as far as the screen allows.
pub(super) fn figures(figures: impl IntoIterator<Item = Markup>) -> Markup {
    html! { div.figures { @for figure in figures { (figure) } } }
}
