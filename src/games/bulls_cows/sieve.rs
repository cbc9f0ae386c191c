//! The codes that fit a list of clues, kept as a bit set that a clue narrows 64 codes at a time.

use std::array;

use super::size::PerSize;
use super::{Clue, Code, Size};

/// For each mark (see [`Size::position_marks`]), the set of codes that have it.
struct MarkSets {
    codes: &'static [Code],
    all: Vec<u64>,
    having: Vec<Vec<u64>>,
}

impl MarkSets {
    fn of(size: Size) -> &'static Self {
        static SETS: PerSize<MarkSets> = PerSize::new();
        SETS.get_or_make(size, || {
            let codes = size.codes();
            let mut all = vec![0; codes.len().div_ceil(64)];
            let mut having = vec![all.clone(); size.marks()];
            for (index, &code) in codes.iter().enumerate() {
                let (word, bit) = (index / 64, 1 << (index % 64));
                all[word] |= bit;
                for mark in size.position_marks(code).chain(size.copy_marks(code)) {
                    having[mark][word] |= bit;
                }
            }
            Self { codes, all, having }
        })
    }
}

/// The codes that fit the clues last given to [`Sieve::fit`].
#[derive(Clone)]
pub(crate) struct Sieve {
    size: Size,
    clues: Vec<Clue>,
    /// A bit for each code, in ascending order. Empty until the first use.
    left: Vec<u64>,
}

impl Sieve {
    pub fn new(size: Size) -> Self {
        Self { size, clues: Vec::new(), left: Vec::new() }
    }

    /// Keeps just the codes that fit `clues`, and counts them. If the clues carry on from those of
    /// the last call, only the new ones cost anything.
    pub fn fit(&mut self, clues: &[Clue]) -> usize {
        let sets = MarkSets::of(self.size);
        if self.left.is_empty() || !clues.starts_with(&self.clues) {
            self.clues.clear();
            self.left.clone_from(&sets.all);
        }
        for &clue in &clues[self.clues.len()..] {
            // A length that the compiler knows lets it unroll the counting and vectorise the loop.
            macro_rules! by_length {
                ($($length:literal)+) => {
                    match self.size.length() {
                        $($length => narrow::<$length>(&mut self.left, self.size, sets, clue),)+
                        _ => unreachable!("no code is longer"),
                    }
                };
            }
            by_length!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
            self.clues.push(clue);
        }
        self.left.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The code at `rank`, from 0, among those that fit. `rank` must be below their count.
    pub fn nth(&self, mut rank: usize) -> Code {
        for (index, &word) in self.left.iter().enumerate() {
            let count = word.count_ones() as usize;
            if rank < count {
                let from_rank = (0..rank).fold(word, |word, _| word & (word - 1));
                let bit = from_rank.trailing_zeros() as usize;
                return MarkSets::of(self.size).codes[64 * index + bit];
            }
            rank -= count;
        }
        unreachable!("fewer codes fit than the rank asked for")
    }
}

/// Clears from `left` the codes that do not fit `clue`.
#[inline(never)]
fn narrow<const LENGTH: usize>(left: &mut [u64], size: Size, sets: &MarkSets, clue: Clue) {
    let (guess, reply) = (clue.guess(), clue.reply());
    keep_sharing::<LENGTH>(left, sets, size.position_marks(guess), reply.a());
    keep_sharing::<LENGTH>(left, sets, size.copy_marks(guess), reply.shared());
}

/// Keeps the codes that have exactly `wanted` of the `LENGTH` marks.
#[inline(always)]
fn keep_sharing<const LENGTH: usize>(
    left: &mut [u64],
    sets: &MarkSets,
    marks: impl Iterator<Item = usize>,
    wanted: usize,
) {
    let mut having: [&[u64]; LENGTH] = [&[]; LENGTH];
    for (set, mark) in having.iter_mut().zip(marks) {
        *set = &sets.having[mark];
    }
    let having = having.map(|set| &set[..left.len()]);
    let wanted: [u64; 4] = array::from_fn(|digit| (wanted as u64 >> digit & 1).wrapping_neg());
    let digits = |count: usize| count.ilog2() as usize + 1;
    for (word, left) in left.iter_mut().enumerate() {
        // Sixty-four counters side by side: `count[d]` holds binary digit `d` of each.
        let mut count = [0; 4];
        for (added, set) in having.iter().enumerate() {
            let mut carry = set[word];
            for digit in &mut count[..digits(added + 1)] {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
        }
        *left &= !(0..digits(LENGTH)).fold(0, |wrong, digit| wrong | count[digit] ^ wanted[digit]);
    }
}
