//! What the terminal says of single moves: a review, and advice from playouts.

use itertools::{Itertools, chain};

use super::{heading, text_table, title_line};
use crate::engine::Advice;
use crate::game::Lang;
use crate::output::wording::advice;
use crate::output::wording::review::{Position, ReviewWords};
use crate::playout::Sums;

pub(crate) fn review(words: &ReviewWords<'_>) -> String {
    let position = |Position { sentence, board, replay, .. }| {
        let details = board.lines().map(String::from).chain(replay);
        format!("{sentence}\n{}", details.map(|line| format!("    {line}\n")).join(""))
    };
    let positions = words.positions().into_iter().map(position).join("\n");
    let positions = (!positions.is_empty())
        .then(|| format!("{}\n{positions}", heading(&words.positions_heading())));
    let totals = title_line(&words.title()) + &text_table(words.totals(), words.lang);
    chain!([totals], positions, [words.remarks().join("\n") + "\n"]).join("\n")
}

pub(crate) fn advice(advice: &Advice, sums: &Sums, lang: Lang) -> String {
    let table = text_table(advice::table(advice, sums, lang), lang);
    format!("{}\n\n{table}\n{}\n", advice.words, advice::verdict(advice, sums, lang))
}
