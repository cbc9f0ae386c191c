//! How a section opens: what the game is, the answer, and the hands, rules and bots behind it.

use maud::{Markup, html};

use super::page;
use crate::game::Lang;
use crate::output::wording::setup::{Setup, Term};
use crate::output::wording::{Title, phrase};

pub(super) struct Section {
    pub title: Title,
    pub setup: Setup,
    /// What was found, in a sentence.
    pub answer: String,
    pub body: Markup,
}

impl Section {
    /// The first section of a game tells what the game is, and has its rules unfolded.
    pub fn render(&self, is_first: bool, lang: Lang) -> Markup {
        let Self { title, setup, answer, body } = self;
        let places =
            if is_first && !setup.bots.is_empty() { setup.places(lang) } else { Vec::new() };
        let lists = [
            (phrase!(lang, "Bots"), &setup.bots),
            (phrase!(lang, "Roles and sides"), &places),
            (phrase!(lang, "Rules"), &setup.rules),
        ];
        let lists = Vec::from_iter(lists.iter().filter(|(_, terms)| !terms.is_empty()));
        html! {
            section {
                h2 { (title.name) }
                p.facts { (title.facts) }
                @if is_first { p.about { (setup.about(lang)) } }
                p.answer { (answer) }
                @for hand in &setup.hands { (page::cards(hand)) }
                @if !lists.is_empty() {
                    details.setup open[is_first] {
                        summary { (phrase!(lang, "What was played")) }
                        @for (heading, terms) in lists { (definitions(heading, terms)) }
                    }
                }
                (body)
            }
        }
    }
}

fn definitions(heading: &str, terms: &[Term]) -> Markup {
    html! {
        h4 { (heading) }
        dl { @for term in terms { div { dt { (term.name) } " " dd { (term.meaning) } } } }
    }
}
