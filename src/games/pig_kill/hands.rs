//! The pigs' hands: ordered lists of any length, which nothing in play has to scan.
//!
//! Cards are numbered as they are drawn, so of two cards in a hand the one with the lower number
//! is further left. A hand is a queue of numbers for each kind of card.

use std::hint::select_unpredictable;

use super::Card;
use crate::game::{MAX_SEATS, Seat, Seats};

const KINDS: usize = Card::ALL.len();

/// Stands for no card, and is further right than any.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Hand {
    first: [u32; KINDS],
    /// The last card of each kind to arrive. If it has gone, nobody follows its link.
    last: [u32; KINDS],
    counts: [u32; KINDS],
}

impl Hand {
    const EMPTY: Self = Self { first: [NONE; KINDS], last: [0; KINDS], counts: [0; KINDS] };
}

#[derive(Clone, Debug)]
pub(super) struct Hands {
    hands: [Hand; MAX_SEATS],
    /// For each card, the next of its kind in the same hand. Number 0 is no card: it takes the
    /// link to the first arrival, which spares `add` a branch.
    links: Vec<u32>,
    nullifiers: Seats,
}

impl Hands {
    pub fn new() -> Self {
        Self { hands: [Hand::EMPTY; MAX_SEATS], links: vec![NONE], nullifiers: Seats::NONE }
    }

    /// Empties every hand for a new deal.
    pub fn reset(&mut self) {
        self.hands = [Hand::EMPTY; MAX_SEATS];
        self.links.truncate(1);
        self.nullifiers = Seats::NONE;
    }

    /// Adds a card at the right end.
    #[inline(always)]
    pub fn add(&mut self, seat: Seat, card: Card) {
        let (hand, kind) = (&mut self.hands[seat.index()], card as usize);
        let number = self.links.len() as u32;
        self.links.push(NONE);
        self.links[hand.last[kind] as usize] = number;
        hand.last[kind] = number;
        hand.first[kind] = hand.first[kind].min(number);
        hand.counts[kind] += 1;
        self.nullifiers.0 |= u16::from(card == Card::Nullify) << seat.index();
    }

    /// Removes the leftmost card of a kind that the pig holds.
    #[inline(always)]
    pub fn remove(&mut self, seat: Seat, card: Card) {
        let (hand, kind) = (&mut self.hands[seat.index()], card as usize);
        hand.first[kind] = self.links[hand.first[kind] as usize];
        hand.counts[kind] -= 1;
        if card == Card::Nullify {
            self.nullifiers.0 &= !(u16::from(hand.counts[kind] == 0) << seat.index());
        }
    }

    pub fn discard_all(&mut self, seat: Seat) {
        self.hands[seat.index()] = Hand::EMPTY;
        self.nullifiers.0 &= !Seats::only(seat).0;
    }

    /// The pigs that hold a Nullify.
    #[inline]
    pub fn nullifiers(&self) -> Seats {
        self.nullifiers
    }

    #[inline]
    pub fn count(&self, seat: Seat, card: Card) -> usize {
        self.hands[seat.index()].counts[card as usize] as usize
    }

    pub fn size(&self, seat: Seat) -> usize {
        self.hands[seat.index()].counts.iter().sum::<u32>() as usize
    }

    /// Whether the pig holds a card of a kind that is `wanted`.
    #[inline(always)]
    pub fn holds_any(&self, seat: Seat, wanted: impl Fn(Card) -> bool) -> bool {
        let firsts = only(self.hands[seat.index()].first, wanted);
        firsts.into_iter().fold(NONE, |all, first| all & first) != NONE
    }

    /// The leftmost card of a kind that is `wanted`.
    #[inline(always)]
    pub fn leftmost(&self, seat: Seat, wanted: impl Fn(Card) -> bool) -> Option<Card> {
        lowest(only(self.hands[seat.index()].first, wanted))
    }

    /// A hand from left to right.
    pub fn cards(&self, seat: Seat) -> impl Iterator<Item = Card> + use<'_> {
        let mut firsts = self.hands[seat.index()].first;
        std::iter::from_fn(move || {
            let card = lowest(firsts)?;
            firsts[card as usize] = self.links[firsts[card as usize] as usize];
            Some(card)
        })
    }
}

/// Blanks out the kinds that are not `wanted`, without a branch that could be mispredicted.
#[inline(always)]
fn only(mut firsts: [u32; KINDS], wanted: impl Fn(Card) -> bool) -> [u32; KINDS] {
    for card in Card::ALL {
        firsts[card as usize] = select_unpredictable(wanted(card), firsts[card as usize], NONE);
    }
    firsts
}

/// The kind with the lowest number.
#[inline(always)]
fn lowest(firsts: [u32; KINDS]) -> Option<Card> {
    let lowest = firsts.into_iter().fold(NONE, u32::min);
    if lowest == NONE {
        return None;
    }
    Card::ALL.into_iter().find(|&card| firsts[card as usize] == lowest)
}
