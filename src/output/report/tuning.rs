//! The section of `tune`: its answer, which parameters mattered, and the path of each.

use itertools::Itertools;
use maud::html;

use super::charts::{self, Estimate, Ground, Scale};
use super::opening::Section;
use super::page;
use crate::game::Lang;
use crate::output::wording::phrase;
use crate::output::wording::tuning::{Path, TuningWords};

pub(super) fn section(words: &TuningWords, lang: Lang) -> Section {
    let chart = |Path { title, rounds, unit }| {
        let point = |[round, mean, least, most]: [f64; 4]| {
            (round, Estimate::new(mean, Some((least, most))))
        };
        let (points, along) =
            (rounds.into_iter().map(point).collect_vec(), phrase!(lang, "round of the search"));
        (points.len() > 1).then(|| {
            page::figure(&title, &charts::line(&points, &along, Scale::new(unit, Ground::Free)), "")
        })
    };
    let mut outcome = words.outcome().into_iter();
    let answer = outcome.next().unwrap_or_default();
    let body = html! {
        @for sentence in outcome.chain(words.skipped()) { p { (sentence) } }
        @if let Some((label, answer)) = words.answer() { p { (label) } (page::command(&answer)) }
        (page::table(&words.table(), lang))
        (page::figures(words.paths().into_iter().filter_map(chart)))
    };
    Section { title: words.title(), setup: words.setup(), answer, body }
}
