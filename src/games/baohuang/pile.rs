//! Suited cards as a set of bits, and drawing from such a set.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::{Card, Hand};
use crate::game::Stream;

/// The lowest bit of each card's four.
const FIRST_COPIES: u64 = 0x1111_1111_1111_1111;

/// One of the 216 pieces of card in the pack: a [`Card`], and which copy of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Piece(u8);

impl Piece {
    #[inline]
    pub fn card(self) -> Card {
        Card::at(usize::from(self.0 / 4))
    }
}

/// Some of the pack. Each piece has a bit, so a card has four and a rank sixteen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pile([u64; 4]);

impl Pile {
    pub const EMPTY: Self = Self([0; 4]);
    /// The last word has the marked joker, three big jokers, four small ones and the 2s.
    pub const PACK: Self = Self([u64::MAX, u64::MAX, u64::MAX, 0x0017_000f_ffff]);
    /// Ranks 4 to A.
    pub const QUALIFYING: Self = Self([u64::MAX << 16, u64::MAX, u64::MAX, 0]);

    /// Every copy of a card.
    #[inline]
    pub fn copies_of(card: Card) -> Self {
        Self::bits(0xf, 4 * card.index()) & Self::PACK
    }

    #[inline]
    fn bits(bits: u64, from: usize) -> Self {
        Self(from_fn(|word| u64::from(word == from / 64) * (bits << (from % 64))))
    }

    #[inline]
    pub fn insert(&mut self, piece: Piece) {
        self.0[usize::from(piece.0 / 64)] |= 1 << (piece.0 % 64);
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The pieces, in reverse display order.
    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        (0..4).flat_map(move |word| {
            let mut bits = self.0[word];
            std::iter::from_fn(move || {
                let piece = (bits != 0).then(|| 64 * word as u8 + bits.trailing_zeros() as u8);
                bits &= bits.wrapping_sub(1);
                piece.map(Piece)
            })
        })
    }

    /// The cards, in display order.
    pub fn cards(self) -> Vec<Card> {
        let mut cards: Vec<_> = self.pieces().map(Piece::card).collect();
        cards.reverse();
        cards
    }

    /// In each card's four bits, the number of its copies.
    #[inline]
    fn copy_counts(self) -> [u64; 4] {
        self.0.map(|word| {
            let pairs = word - (word >> 1 & (5 * FIRST_COPIES));
            (pairs & (3 * FIRST_COPIES)) + (pairs >> 2 & (3 * FIRST_COPIES))
        })
    }

    /// The first card in display order of which there are exactly three copies.
    #[inline]
    pub fn first_triple(self) -> Option<Card> {
        first_marked(self.copy_counts().map(|counts| counts & counts >> 1))
    }

    /// The first card in display order of which there are four copies.
    #[inline]
    pub fn first_quadruple(self) -> Option<Card> {
        first_marked(self.copy_counts().map(|counts| counts >> 2))
    }

    /// The same cards without their suits.
    #[inline]
    pub fn ranks(self) -> Hand {
        let mut counts = [[0; 4]; 4];
        for (four_ranks, cards) in counts.iter_mut().zip(self.copy_counts()) {
            let halves = (cards + (cards >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
            let ranks = (halves + (halves >> 8)) & 0x00ff_00ff_00ff_00ff;
            let pairs = (ranks | ranks >> 8) & 0x0000_ffff_0000_ffff;
            *four_ranks = ((pairs | pairs >> 16) as u32).to_le_bytes();
        }
        Hand::from_counts(from_fn(|rank| counts[rank / 4][rank % 4]))
    }

    /// A mask that has each piece with chance 1/2, independently.
    #[inline]
    pub fn about_half(stream: &mut Stream) -> Self {
        Self(from_fn(|_| stream.word()))
    }

    /// A mask that has each piece with chance 3/16, independently.
    #[inline]
    pub fn about_a_fifth(stream: &mut Stream) -> Self {
        Self(from_fn(|_| stream.word() & stream.word() & (stream.word() | stream.word())))
    }

    /// Exactly `count` of these pieces, every choice being equally likely.
    ///
    /// It starts from the pieces in the random mask `rough`, then adds or drops random pieces
    /// until the count is right. No step favours one piece over another, so the result is uniform
    /// whatever the mask's density; a density near the share wanted just leaves less to mend.
    #[inline(always)]
    pub fn draw(self, count: usize, rough: Self, stream: &mut Stream) -> Self {
        debug_assert!(count <= self.len());
        let taken = (self & rough).len();
        // Thin out the side that is too large: the pieces taken, or the pieces left.
        let flip = if taken > count { 0 } else { u64::MAX };
        let mut large = self & Self(rough.0.map(|word| word ^ flip));
        let mut surplus = taken.abs_diff(count);
        while surplus > 0 {
            for piece in stream.word().to_le_bytes() {
                // A miss changes nothing, so it needs no branch.
                let word = &mut large.0[usize::from(piece / 64)];
                surplus -= (*word >> (piece % 64) & 1) as usize;
                *word &= !(1 << (piece % 64));
                if surplus == 0 {
                    break;
                }
            }
        }
        self & Self(large.0.map(|word| word ^ flip))
    }
}

/// The first card in display order whose lowest bit is set.
#[inline]
fn first_marked(words: [u64; 4]) -> Option<Card> {
    let mut end = 0;
    for (word, marks) in words.into_iter().enumerate() {
        let marks = marks & FIRST_COPIES;
        let here = 16 * word + (marks | 1).ilog2() as usize / 4 + 1;
        end = std::hint::select_unpredictable(marks != 0, here, end);
    }
    end.checked_sub(1).map(Card::at)
}

impl FromIterator<Piece> for Pile {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        let mut pile = Self::EMPTY;
        pieces.into_iter().for_each(|piece| pile.insert(piece));
        pile
    }
}

impl BitAnd for Pile {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Pile {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitOrAssign for Pile {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for Pile {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }
}
