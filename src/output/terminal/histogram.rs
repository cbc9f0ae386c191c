//! A small histogram in block characters.

use itertools::Itertools;

use crate::game::Lang;
use crate::output::wording::{Wording, phrase};
use crate::stats::{Bins, Tally};

const COLUMNS: usize = 60;
const LINES: usize = 3;
const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

/// Indented lines: the bars, and under them the values at the two ends and what they count.
pub(super) fn histogram(tally: &Tally, unit: &str, lang: Lang) -> Option<String> {
    let bins = Bins::of(tally, COLUMNS).filter(|bins| bins.shares.len() > 1)?;
    let (bar, tallest) = ((COLUMNS / bins.shares.len()).min(4), bins.tallest());
    let line = |line: usize| {
        let blocks = bins.shares.iter().map(|share| {
            let height = (share / tallest * (8 * LINES) as f64).ceil() as usize;
            EIGHTHS[height.saturating_sub(8 * line).min(8)].repeat(bar)
        });
        format!("  {}", blocks.collect::<String>()).trim_end().to_owned()
    };
    let first = bins.first.to_string();
    let rest = (bar * bins.shares.len()).saturating_sub(first.len() + 1);
    let beyond = match bins.beyond {
        0 => String::new(),
        games => phrase!(lang, ", and {games} beyond", games = lang.counted(games, "game")),
    };
    let unit = phrase!(lang, " {unit}", unit);
    let axis = format!("  {first} {:>rest$}{unit}{beyond}\n", bins.last());
    Some((0..LINES).rev().map(line).chain([axis]).join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_are_as_tall_as_their_shares() {
        let tally = Tally { counts: vec![(3, 1), (4, 24), (6, 12)], ..Tally::default() };
        let lines =
            ["      ████", "      ████    ▄▄▄▄", "  ▁▁▁▁████    ████", "  3              6 turns"];
        assert_eq!(histogram(&tally, "turns", Lang::En).unwrap().lines().collect_vec(), lines);
    }

    #[test]
    fn games_that_are_left_out_are_counted() {
        let tally = Tally { counts: vec![(3, 5000), (4, 5000), (900, 2)], ..Tally::default() };
        assert!(
            histogram(&tally, "turns", Lang::En)
                .unwrap()
                .ends_with(" 4 turns, and 2 games beyond\n")
        );
    }
}
