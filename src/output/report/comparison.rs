//! The section of one comparison, and that of the same bots against several opponents.

use maud::html;

use super::charts::{self, Estimate, Ground, Row, Scale};
use super::opening::Section;
use super::{crossed, page};
use crate::game::Lang;
use crate::output::wording::opponents::OpponentTable;
use crate::output::wording::phrase;
use crate::output::wording::verdict::{Lead, Verdicts};

/// Its chart has one scale with those of `all` the page's comparisons that are of the same game and unit.
pub(super) fn section(verdicts: &Verdicts<'_>, all: &[Verdicts<'_>], lang: Lang) -> Section {
    let rows_of = |leads: Vec<Lead>| {
        leads.into_iter().map(|Lead { label, mean, interval, shown, .. }| Row {
            label,
            shown,
            estimate: Estimate::new(mean, interval),
        })
    };
    let kind = |own: &Verdicts<'_>| (own.result.job.first().info().name, own.unit());
    let alike = all.iter().filter(|other| kind(other) == kind(verdicts) && !other.is_empty());
    let shared =
        charts::reach(alike.flat_map(|own| rows_of(own.leads().1)).map(|row| row.estimate));
    let (title, leads) = verdicts.leads();
    let note =
        phrase!(lang, "An interval that takes in the black mark at 0 leaves the matter undecided.");
    let mut sentences = verdicts.sentences().into_iter();
    let answer = sentences.next().or(verdicts.passed());
    let body = html! {
        @if !verdicts.is_empty() {
            @for sentence in verdicts.passed().into_iter().chain(sentences) { p { (sentence) } }
            @let scale = Scale { unit: "", ground: Ground::Zero, shared };
            (page::figure(&title, &charts::intervals(&Vec::from_iter(rows_of(leads)), scale), &note))
        }
        @for table in verdicts.tables() { (page::table(&table, lang)) }
        @for split in verdicts.crossed() { (crossed::part(&split, lang)) }
    };
    let answer = answer.unwrap_or_else(|| phrase!(lang, "No game has been played yet."));
    Section { title: verdicts.title(), setup: verdicts.setup(), answer, body }
}

pub(super) fn opponents(table: &OpponentTable<'_>, lang: Lang) -> Section {
    let body = html! {
        (page::table(&table.table(), lang))
        @if let Some(circle) = table.circle() { p { (circle) } }
    };
    Section { title: table.title(), setup: table.setup(), answer: table.answer(), body }
}
