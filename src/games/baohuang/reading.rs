//! What a seat can work out from the play so far: who is on its side, and which sets will stand.

use std::array::from_fn;

use super::{Hand, Rank, Role, SEATS, Set, View};
use crate::game::Seat;

/// A seat's share of the unseen cards is rounded to this many parts.
const PARTS: usize = 16;
/// A rank has 16 cards.
const COPIES: usize = 16;

/// `FEWER[share][cards][count]`: the chance that a hand with `share` parts of the unseen cards has
/// fewer than `count` of some `cards` of them, taking each card to fall independently.
static FEWER: [[[f32; COPIES + 2]; COPIES + 1]; PARTS + 1] = {
    let mut table = [[[1.0; COPIES + 2]; COPIES + 1]; PARTS + 1];
    let mut cell = 0;
    while cell < (PARTS + 1) * (COPIES + 1) {
        let (share, cards) = (cell / (COPIES + 1), cell % (COPIES + 1));
        let chance = share as f32 / PARTS as f32;
        table[share][cards][0] = 0.0;
        let mut count = 1;
        while count <= cards {
            let before = &table[share][cards - 1];
            table[share][cards][count] =
                chance * before[count - 1] + (1.0 - chance) * before[count];
            count += 1;
        }
        cell += 1;
    }
    table
};

/// One seat's reading of the table.
pub(super) struct Reading {
    unseen: Hand,
    cards_left: [usize; SEATS],
    /// The chance that each seat is on this seat's side.
    trust: [f32; SEATS],
}

impl Reading {
    pub fn of(view: &View<'_>) -> Self {
        let crown = crown_chances(view);
        Self {
            unseen: view.unseen(),
            cards_left: from_fn(|seat| view.cards_left(Seat::at(seat))),
            trust: crown.map(|odds| if view.role() == Role::Commoner { 1.0 - odds } else { odds }),
        }
    }

    /// The chance that a seat is an ally.
    pub fn trust(&self, seat: Seat) -> f32 {
        self.trust[seat.index()]
    }

    /// The expected number of opponents who hold exactly `size` cards, and so may go out on a set
    /// of that size.
    pub fn opponents_holding(&self, size: usize) -> f32 {
        let seats = (0..SEATS).filter(|&seat| self.cards_left[seat] == size);
        seats.map(|seat| 1.0 - self.trust[seat]).sum()
    }

    /// How many jokers of a hand no other seat can cover.
    pub fn top_jokers(&self, hand: Hand) -> usize {
        match self.unseen.count(Rank::BigJoker) {
            0 => hand.jokers(),
            _ => hand.count(Rank::BigJoker),
        }
    }

    /// Roughly, the chance that no opponent can beat a set.
    pub fn stands(&self, set: Set) -> f32 {
        if !self.unseen.can_beat(set) {
            return 1.0;
        }
        let rivals = (0..SEATS)
            .filter(|&seat| self.trust[seat] < 1.0 && self.cards_left[seat] >= set.size());
        rivals
            .map(|seat| 1.0 - (1.0 - self.trust[seat]) * self.beats(self.cards_left[seat], set))
            .product()
    }

    /// The chance that `cards` of the unseen cards beat a set, with at most one joker to spare.
    fn beats(&self, cards: usize, set: Set) -> f32 {
        let table = &FEWER[(PARTS * cards).div_ceil(self.unseen.size())];
        let fewer = |cards: usize, count: usize| table[cards][count.min(COPIES + 1)];
        let has_higher = |count: usize| {
            let higher = self.unseen.at_least(count).above(set.rank());
            let none: f32 = higher.map(|rank| fewer(self.unseen.count(rank), count)).product();
            if count == 0 { 1.0 } else { 1.0 - none }
        };
        if set.small_jokers() > 0 {
            let covers = 1.0 - fewer(self.unseen.count(Rank::BigJoker), set.small_jokers());
            return covers * has_higher(set.plain());
        }
        let no_joker = fewer(self.unseen.jokers(), 1);
        no_joker * has_higher(set.size()) + (1.0 - no_joker) * has_higher(set.size() - 1)
    }
}

/// The chance that each seat is the emperor or the guard.
fn crown_chances(view: &View<'_>) -> [f32; SEATS] {
    let emperor = view.emperor();
    let mut chances = [0.0; SEATS];
    if let Some(guard) = view.guard() {
        chances[guard.index()] = 1.0;
    } else if view.guard_card().is_some() {
        // A seat that is out has played all its cards, so it would have been unmasked.
        for seat in view.seats().filter(|&seat| seat != view.seat() && view.cards_left(seat) > 0) {
            chances[seat.index()] = if seat == emperor { 0.1 } else { suspicion(view, seat) };
        }
        let total: f32 = chances.iter().sum();
        chances = chances.map(|odds| odds / total);
    }
    chances[emperor.index()] = 1.0;
    chances
}

/// The odds that a seat is the guard, starting from 1: he spares the emperor and beats the rest.
fn suspicion(view: &View<'_>, seat: Seat) -> f32 {
    let emperor = view.emperor();
    let others = view.seats().filter(|&owner| owner != emperor);
    let on_others: usize = others.map(|owner| view.beats(seat, owner)).sum();
    let signs = 3 * on_others + view.passes(seat, emperor);
    let doubts = 6 * view.beats(seat, emperor);
    // Three signs double the odds.
    libm::exp2f((signs as f32 - doubts as f32).clamp(-60.0, 60.0) / 3.0)
}
