//! The pigs' hands: ordered lists of any length, which nothing in play has to scan.
//!
//! Cards are numbered as they are drawn, so of two cards in a hand the one with the lower number
//! is further left. A hand is a queue for each kind of card.

use super::Card;
use super::cards::Kinds;
use crate::game::{MAX_SEATS, Seat, Seats};

const KINDS: usize = Card::ALL.len();

/// One drawn card: its number above three bits for its kind, so that the lower is further left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket(u32);

impl Ticket {
    /// No card. It is further right than any.
    const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    fn new(number: u32, card: Card) -> Self {
        Self(number << 3 | card as u32)
    }

    #[inline(always)]
    fn number(self) -> usize {
        self.0 as usize >> 3
    }

    #[inline(always)]
    fn card(self) -> Card {
        Card::from_low_bits(self.0)
    }
}

#[derive(Clone, Copy, Debug)]
// Sized to a power of two, so that finding a seat's hand is one shift.
#[repr(align(128))]
struct Hand {
    held: Kinds,
    first: [Ticket; KINDS],
    /// The number of the last card of each kind to arrive. If it has gone, nobody follows its link.
    last: [u32; KINDS],
    counts: [u32; KINDS],
}

impl Hand {
    const EMPTY: Self = Self {
        held: Kinds::NONE,
        first: [Ticket::NONE; KINDS],
        last: [0; KINDS],
        counts: [0; KINDS],
    };
}

#[derive(Clone, Debug)]
pub(super) struct Hands {
    hands: [Hand; MAX_SEATS],
    /// For each card, the next of its kind in the same hand. Number 0 is no card: it takes the
    /// link to the first arrival, which spares `add` a branch.
    links: Vec<Ticket>,
    nullifiers: Seats,
}

impl Hands {
    pub fn new() -> Self {
        Self { hands: [Hand::EMPTY; MAX_SEATS], links: vec![Ticket::NONE], nullifiers: Seats::NONE }
    }

    /// Empties every hand for a new deal.
    pub fn reset(&mut self, seats: usize) {
        self.hands[..seats].fill(Hand::EMPTY);
        self.links.truncate(1);
        self.nullifiers = Seats::NONE;
    }

    /// Adds cards at the right end.
    #[inline(always)]
    pub fn add<const N: usize>(&mut self, seat: Seat, cards: [Card; N]) {
        let numbers = self.links.len() as u32..;
        self.links.extend([Ticket::NONE; N]);
        let (hand, links) = (&mut self.hands[seat.index()], self.links.as_mut_slice());
        let mut held = hand.held;
        for (card, number) in cards.into_iter().zip(numbers) {
            let (kind, ticket) = (card as usize, Ticket::new(number, card));
            links[hand.last[kind] as usize] = ticket;
            hand.last[kind] = number;
            hand.first[kind] = hand.first[kind].min(ticket);
            hand.counts[kind] += 1;
            held.0 |= Kinds::only(card).0;
        }
        hand.held = held;
        self.nullifiers.0 |= u16::from(held.has(Card::Nullify)) << seat.index();
    }

    /// Removes the leftmost card of a kind that the pig holds.
    #[inline(always)]
    pub fn remove(&mut self, seat: Seat, card: Card) {
        let (hand, kind) = (&mut self.hands[seat.index()], card as usize);
        let was_last = hand.counts[kind] == 1;
        hand.counts[kind] -= 1;
        hand.held.0 ^= u32::from(was_last) << kind;
        hand.first[kind] = self.links[hand.first[kind].number()];
        if card == Card::Nullify {
            self.nullifiers.0 ^= u16::from(was_last) << seat.index();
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
    pub fn held(&self, seat: Seat) -> Kinds {
        self.hands[seat.index()].held
    }

    #[inline]
    pub fn count(&self, seat: Seat, card: Card) -> usize {
        self.hands[seat.index()].counts[card as usize] as usize
    }

    pub fn size(&self, seat: Seat) -> usize {
        self.hands[seat.index()].counts.iter().sum::<u32>() as usize
    }

    /// The leftmost card of any of `kinds`, all of which the pig holds.
    #[inline(always)]
    pub fn leftmost(&self, seat: Seat, kinds: Kinds) -> Option<Card> {
        if kinds == Kinds::NONE {
            return None;
        }
        let first = |kind: u32| self.hands[seat.index()].first[kind as usize % KINDS];
        let (mut leftmost, mut rest) = (first(kinds.0.ilog2()), kinds.0);
        // The highest kind is done, so one pass settles both one kind and two.
        loop {
            leftmost = leftmost.min(first(rest.trailing_zeros()));
            rest &= rest - 1;
            if rest & rest.wrapping_sub(1) == 0 {
                return Some(leftmost.card());
            }
        }
    }

    /// A hand from left to right.
    pub fn cards(&self, seat: Seat) -> impl Iterator<Item = Card> + use<'_> {
        let mut firsts = self.hands[seat.index()].first;
        std::iter::from_fn(move || {
            let ticket = firsts.into_iter().min().filter(|&ticket| ticket != Ticket::NONE)?;
            firsts[ticket.card() as usize] = self.links[ticket.number()];
            Some(ticket.card())
        })
    }
}
