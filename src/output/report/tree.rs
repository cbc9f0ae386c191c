//! The page of a 1A2B guess tree: its figures, a picture of its top levels, and the tree to follow.

use itertools::Itertools;
use maud::{Markup, html};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::charts::{self, INK, LETTER, MARK, TINT, WIDTH, lettering};
use super::opening::Section;
use super::page;
use crate::error::Result;
use crate::game::Lang;
use crate::games::bulls_cows::{Code, Node, Size};
use crate::output::wording::tree::TreeWords;
use crate::output::wording::{Wording, phrase};
use crate::stats::Bins;
use crate::store::destination::LockedFolder;
use crate::text;

pub(crate) fn write(words: &TreeWords<'_>, folder: &LockedFolder) -> Result<()> {
    let TreeWords { file, size, histogram, lang } = *words;
    let shares = histogram.iter().map(|&found| found as f64 / size.codes().len() as f64).collect();
    let bins = Bins { first: 1, width: 1, shares, beyond: 0 };
    let needed = page::figure(
        &phrase!(lang, "Guesses needed"),
        &charts::histogram(&bins, &phrase!(lang, "guesses")),
        &phrase!(lang, "Shares of all the secrets. The winning guess counts."),
    );
    let body = html! {
        (page::table(&words.figures(words.verdict()), lang))
        (page::figures(pictures(&file.root, size, lang).into_iter().chain([needed])))
    };
    let section =
        Section { title: words.title(), setup: words.setup(), answer: words.answer(), body };
    let body = html! {
        (section.render(true, lang))
        (to_follow(&file.root, lang))
        @if let Some(command) = file.command(size) {
            (page::reproduction(&html! {
                (page::command(&(command + lang.flag())))
                @if file.was_cut_short() {
                    p { (phrase!(lang, "This search was stopped early, so another may end with another tree.")) }
                }
            }, lang))
        }
    };
    page::save(folder, &phrase!(lang, "1A2B guess tree"), &body, lang)
}

/// A reply to a guess, with the secrets that give it.
struct Branch<'a> {
    reply: &'a str,
    next: &'a Node,
    secrets: Vec<Code>,
}

/// Where `secrets` go from `node`, apart from one that it finds.
fn branches<'a>(node: &'a Node, secrets: &[Code], size: Size) -> Vec<Branch<'a>> {
    let guess = size.parse_code(&node.guess).expect("the tree has been checked");
    let others = secrets.iter().copied().filter(|&secret| secret != guess);
    let mut parts = others.into_group_map_by(|&secret| guess.score(secret).to_string());
    let branch = |(reply, next): (&'a String, _)| {
        Some(Branch { reply, next, secrets: parts.remove(reply)? })
    };
    node.replies.iter().filter_map(branch).collect()
}

/// The first two guesses, and the next two after the commonest reply.
fn pictures(root: &Node, size: Size, lang: Lang) -> Vec<Markup> {
    let note = phrase!(
        lang,
        "Each line is a reply and the next guess. Its bar counts the secrets that give the reply, in a piece for each reply to that guess."
    );
    let figure = |title: String, node: &Node, own: &[Branch<'_>]| {
        (!own.is_empty()).then(|| page::figure(&title, &picture(&node.guess, own, size), &note))
    };
    let first = branches(root, size.codes(), size);
    let second = first.iter().max_by_key(|own| own.secrets.len()).and_then(|own| {
        let title =
            phrase!(lang, "Guesses 2 and 3, after the commonest reply, {reply}", reply = own.reply);
        figure(title, own.next, &branches(own.next, &own.secrets, size))
    });
    figure(phrase!(lang, "Guesses 1 and 2"), root, &first).into_iter().chain(second).collect()
}

/// A guess on top, and a line down from it to each branch.
fn picture(guess: &str, all: &[Branch<'_>], size: Size) -> Markup {
    const ROW: i32 = 48;
    const STEM: i32 = 30;
    let most = all.iter().map(|own| own.secrets.len()).max().unwrap_or(1);
    let label = |own: &Branch<'_>| format!("{} → {}", own.reply, own.next.guess);
    let letters = all.iter().map(|own| label(own).chars().count() as i32).max().unwrap_or(0);
    let left = 2 * STEM + LETTER * (letters + 2);
    let room = WIDTH - left - LETTER * (text::count(most as u64).len() as i32 + 1);
    let end = |secrets: usize| left + ((room as usize * secrets).div_ceil(most)) as i32;
    charts::svg(ROW * (all.len() as i32 + 1) + 8, |canvas| {
        let (plain, stroke) = (lettering(&INK, HPos::Left), MARK.stroke_width(2));
        let top = 2 + LETTER * (guess.len() as i32 + 2);
        canvas.draw(&Rectangle::new([(0, 0), (top, ROW - 4)], TINT.filled()))?;
        canvas.draw_text(guess, &plain, (LETTER, ROW / 2))?;
        for (row, own) in (1..).zip(all) {
            let y = ROW * row + ROW / 2 + 6;
            canvas
                .draw(&PathElement::new([(STEM, ROW - 4), (STEM, y), (2 * STEM - 8, y)], stroke))?;
            canvas.draw_text(&label(own), &plain, (2 * STEM, y))?;
            let whole = end(own.secrets.len());
            canvas.draw(&Rectangle::new([(left, y - 15), (whole, y + 15)], MARK.filled()))?;
            let mut before = 0;
            for (at, piece) in branches(own.next, &own.secrets, size).iter().enumerate() {
                let corners = [(end(before), y - 15), (end(before + piece.secrets.len()), y + 15)];
                before += piece.secrets.len();
                if at % 2 == 1 {
                    canvas.draw(&Rectangle::new(corners, TINT.filled()))?;
                }
            }
            canvas.draw_text(&text::count(own.secrets.len() as u64), &plain, (whole + 8, y))?;
        }
        Ok(())
    })
}

fn to_follow(root: &Node, lang: Lang) -> Markup {
    let how = phrase!(
        lang,
        "Make the guess, tap the reply that you get, and go on below. A counts the symbols in the right place, and B those in a wrong one. If a reply is neither a win nor listed, it or an earlier one was mistaken."
    );
    let key = phrase!(
        lang,
        "After each reply stands the next guess. “12 left” means that 12 secrets are still possible, and ✓ that this guess is the secret."
    );
    html! {
        section.tree {
            h2 { (phrase!(lang, "Play by the tree")) }
            p { (how) }
            p.note { (key) }
            form {
                (level(root, 1, lang))
                button type="reset" { (phrase!(lang, "Start again")) }
            }
        }
    }
}

/// Guess number `made` with its replies. The level of the chosen reply is shown below all of them, so that
/// a tap moves nothing at or above it. The page may have no script, so the choice is a radio button.
fn level(node: &Node, made: usize, lang: Lang) -> Markup {
    html! {
        div {
            h4 { (phrase!(lang, "Guess {made}:", made)) " " b { (node.guess) } }
            @for (reply, next) in &node.replies {
                @if next.replies.is_empty() {
                    p { (reply) " → " b { (next.guess) } " ✓" }
                } @else {
                    label {
                        input type="radio" name=(made);
                        (reply) " → " b { (next.guess) }
                        @if let Some(count) = next.secrets { " " small { (phrase!(lang, "{count} left", count)) } }
                    }
                    (level(next, made + 1, lang))
                }
            }
        }
    }
}
