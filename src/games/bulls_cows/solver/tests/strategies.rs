//! The one-step strategies.

use std::collections::BTreeMap;

use crate::games::bulls_cows::solver::{Branch, Strategy, Tree};
use crate::games::bulls_cows::tests::{SMALL_SIZES, size};
use crate::games::bulls_cows::{Clue, Code, Size};

const SCORED: [Strategy; 4] =
    [Strategy::Minimax, Strategy::ExpectedSize, Strategy::Entropy, Strategy::MostParts];

/// How many secrets a tree finds on guess 1, 2, 3 and so on.
fn histogram(tree: &Tree, size: Size) -> Vec<usize> {
    let mut histogram = Vec::new();
    for &secret in size.codes() {
        let mut clues: Vec<Clue> = Vec::new();
        while clues.last().is_none_or(|clue| clue.guess() != secret) {
            let guess = tree.guess_after(&clues).unwrap();
            clues.push(Clue::new(guess, guess.score(secret)));
        }
        assert_eq!(tree.guess_after(&clues), None, "the winning reply has no node");
        histogram.resize(histogram.len().max(clues.len()), 0);
        histogram[clues.len() - 1] += 1;
    }
    histogram
}

fn total(histogram: &[usize]) -> usize {
    (1..).zip(histogram).map(|(guesses, secrets)| guesses * secrets).sum()
}

/// A strategy as the rules page states it, with no short cuts.
fn plain_guess(strategy: Strategy, size: Size, secrets: &[Code]) -> Code {
    let cost = |guess: Code| {
        let mut classes = BTreeMap::new();
        secrets
            .iter()
            .for_each(|&secret| *classes.entry(guess.score(secret)).or_insert(0.0) += 1.0);
        let sizes = classes.into_values();
        match strategy {
            Strategy::First => 0.0,
            Strategy::Minimax => sizes.fold(0.0, f64::max),
            Strategy::ExpectedSize => sizes.map(|k| k * k).sum(),
            Strategy::Entropy => sizes.map(|k| k * libm::log2(k)).sum(),
            Strategy::MostParts => -(sizes.len() as f64),
        }
    };
    let least = size.codes().iter().copied().map(cost).fold(f64::INFINITY, f64::min);
    *secrets.iter().chain(size.codes()).find(|&&guess| cost(guess) < least + 1e-9).unwrap()
}

#[test]
fn trees_have_the_reference_totals_and_histograms() {
    use Strategy::*;
    let references: [(_, _, _, &[usize]); 10] = [
        ("4x10n", First, 28024, &[1, 13, 108, 596, 1668, 1768, 752, 129, 5]),
        ("4x10n", Minimax, 27139, &[1, 3, 44, 515, 2124, 2151, 202]),
        ("4x10n", ExpectedSize, 26551, &[1, 4, 59, 574, 2430, 1885, 87]),
        ("4x10n", Entropy, 26424, &[1, 5, 62, 611, 2483, 1779, 98, 1]),
        ("4x10n", MostParts, 26751, &[1, 11, 80, 556, 2277, 1929, 183, 3]),
        ("4x6r", First, 7471, &[1, 4, 25, 108, 305, 602, 196, 49, 6]),
        ("4x6r", Minimax, 5801, &[1, 6, 62, 533, 694]),
        ("4x6r", ExpectedSize, 5696, &[1, 10, 54, 645, 583, 3]),
        ("4x6r", Entropy, 5722, &[1, 4, 71, 612, 596, 12]),
        ("4x6r", MostParts, 5668, &[1, 12, 72, 635, 569, 7]),
    ];
    for (name, strategy, guesses, secrets) in references {
        let found = histogram(strategy.tree(size(name)), size(name));
        assert_eq!((total(&found), &found[..]), (guesses, secrets), "{strategy:?} in {name}");
    }
}

#[test]
fn guessing_only_possible_secrets_gives_the_reference_totals() {
    for (size, totals) in
        [(size("4x10n"), [26983, 26808, 26781, 26991]), (size("4x6r"), [5828, 5722, 5786, 5701])]
    {
        assert_eq!(SCORED.map(|strategy| strategy.grow(size, size.codes(), true).total()), totals);
    }
}

#[test]
fn trees_are_those_of_the_plain_strategies() {
    for size in SMALL_SIZES.map(size) {
        for strategy in SCORED.into_iter().chain([Strategy::First]) {
            let plain = Tree::new(&Branch::grow(size.codes(), &|_, secrets| {
                plain_guess(strategy, size, secrets)
            }));
            assert!(*strategy.tree(size) == plain, "{strategy:?} in {size:?}");
        }
    }
}

#[test]
fn a_tree_is_grown_once_for_all_who_ask() {
    let [first, second] = [(); 2].map(|()| Strategy::Minimax.tree(size("3x7n")));
    assert!(std::ptr::eq(first, second));
}
