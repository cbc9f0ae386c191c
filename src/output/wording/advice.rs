//! What the playouts of `advise --simulate` found.

use itertools::Itertools;

use super::rounding::{compact, with_interval};
use super::{TextTable, Wording, phrase};
use crate::engine::Advice;
use crate::game::Lang;
use crate::playout::Sums;
use crate::stats::{Figure, Significance};
use crate::text;

pub fn table(advice: &Advice, sums: &Sums, lang: Lang) -> TextTable {
    let usual = &advice.moves[advice.usual][1];
    let header = vec![
        phrase!(lang, "move"),
        phrase!(lang, "wins"),
        phrase!(lang, "payoff"),
        phrase!(lang, "against {usual}", usual),
    ];
    let row = |at: usize| {
        let lead = match at == advice.usual {
            true => phrase!(lang, "the default bot's move"),
            false => {
                with_interval(Figure::of_moments(sums.lead(at, advice.usual)).into(), true, lang)
            }
        };
        let figures =
            [Figure::rate(sums.wins(at), sums.trials()), Figure::of_moments(sums.payoff(at))];
        [advice.moves[at][1].clone()]
            .into_iter()
            .chain(figures.iter().map(|figure| compact(figure, lang)))
            .chain([lead])
            .collect()
    };
    TextTable {
        header,
        rows: sums.ranking().into_iter().map(row).collect(),
        right: 1..3,
        ..TextTable::default()
    }
}

/// Which move is best, or which cannot be told apart.
pub fn verdict(advice: &Advice, sums: &Sums, lang: Lang) -> String {
    let ranking = sums.ranking();
    let level = Significance::new(1.0 / (ranking.len() - 1).max(1) as f64);
    let is_close =
        |&&at: &&usize| !level.is_above_zero(&Figure::of_moments(sums.lead(ranking[0], at)));
    let close = ranking[1..].iter().filter(is_close).map(|&at| &*advice.moves[at][1]).collect_vec();
    let (best, count) = (&advice.moves[ranking[0]][1], text::count(sums.trials()));
    let found = match close.is_empty() {
        true => phrase!(lang, "The best is {best}.", best),
        false => phrase!(
            lang,
            "The best cannot be told apart: {best} leads, but {others} may be as good. More playouts may settle it.",
            best,
            others = lang.or(close)
        ),
    };
    found
        + "\n"
        + &phrase!(
            lang,
            "Playouts for each move: {count}, with the default bot in every seat. Intervals are 95%.",
            count
        )
}
