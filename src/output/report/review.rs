//! The page of a review.

use std::path::Path;

use maud::html;

use super::charts::{self, Estimate, Ground, Row, Scale};
use super::opening::Section;
use super::{REPORT, page};
use crate::error::Result;
use crate::output::wording::review::ReviewWords;
use crate::output::wording::rounding::with_interval;
use crate::output::wording::{Wording, phrase};
use crate::store::destination::LockedFolder;

/// `checksum` is that of `review.csv`. The page keeps it, since a review has no manifest. `command` repeats the review.
pub(crate) fn write(
    words: &ReviewWords<'_>,
    command: Option<String>,
    checksum: u32,
    folder: &LockedFolder,
) -> Result<()> {
    let lang = words.lang;
    let rows = words.kinds().into_iter().map(|(name, _, loss)| Row {
        label: name.into(),
        shown: with_interval(loss, false, lang),
        estimate: Estimate::new(loss.mean, loss.interval),
    });
    let (rows, positions) = (rows.collect::<Vec<_>>(), words.positions());
    let title =
        phrase!(lang, "The loss by kind of decision, in {unit} a game", unit = words.unit());
    let body = html! {
        @if !rows.is_empty() { (page::figure(&title, &charts::intervals(&rows, Scale::new("", Ground::Zero)), "")) }
        div data-review=(checksum) { (page::table(&words.totals(), lang)) }
        @for remark in words.remarks() { p.note { (remark) } }
        @if !positions.is_empty() { h3 { (words.positions_heading()) } }
        @for position in positions {
            div.position {
                p { (position.sentence) }
                @for row in position.cards.iter().filter(|row| !row.groups.concat().is_empty()) { (page::cards(row)) }
                details open[position.cards.is_empty()] {
                    summary { (phrase!(lang, "All that this seat could see")) }
                    pre.board { (position.board) }
                }
                @if let Some(replay) = position.replay { (page::command(&replay)) }
            }
        }
    };
    let section =
        Section { title: words.title(), setup: words.setup(), answer: words.answer(), body };
    let body = html! {
        (section.render(true, lang))
        @if let Some(command) = command { (page::reproduction(&page::command(&(command + lang.flag())), lang)) }
    };
    page::save(folder, &phrase!(lang, "a review"), &body, lang)
}

/// Whether a table is the one that the page beside it was written with.
pub(crate) fn is_intact_table(file: &Path) -> bool {
    let checksum = std::fs::read(file).map(|bytes| crc32fast::hash(&bytes));
    let page = std::fs::read_to_string(file.with_file_name(REPORT)).unwrap_or_default();
    checksum.is_ok_and(|checksum| page.contains(&format!("data-review=\"{checksum}\"")))
}
