//! What a pig can guess of the others' roles and hands, from its view alone.

use super::{Card, LORD, Side, Standing, View};
use crate::game::{MAX_SEATS, Seat};

/// The chance that each living pig is on the other side.
pub(super) struct Enemies([f64; MAX_SEATS]);

impl Enemies {
    /// Weighs every way to seat the living rebels by what each pig has done.
    pub fn read(view: &View<'_>) -> Self {
        let is_rebel = view.side() == Side::Rebels;
        let unknown = || view.living().filter(|&seat| view.known_role(seat).is_none());
        let mut odds = [0.0; MAX_SEATS];
        unknown().for_each(|seat| odds[seat.index()] = rebel_odds(view, seat));
        // The total odds of the ways to pick 0, 1, 2, ... rebels from all but one of the unknown.
        let ways_without = |left_out: Seat| {
            let mut ways = [0.0; MAX_SEATS + 1];
            ways[0] = 1.0;
            for (done, seat) in unknown().filter(|&seat| seat != left_out).enumerate() {
                for picked in (0..=done).rev() {
                    ways[picked + 1] += ways[picked] * odds[seat.index()];
                }
            }
            ways
        };
        let rebels = view.rebels_alive() - usize::from(is_rebel);
        let mut chances = [0.0; MAX_SEATS];
        chances[LORD.index()] = f64::from(is_rebel);
        for seat in unknown() {
            let ways = ways_without(seat);
            let rebel = rebels.checked_sub(1).map_or(0.0, |rest| odds[seat.index()] * ways[rest]);
            let loyal = ways[rebels];
            chances[seat.index()] = if is_rebel { loyal } else { rebel } / (loyal + rebel);
        }
        Self(chances)
    }

    pub fn chance(&self, seat: Seat) -> f64 {
        self.0[seat.index()]
    }
}

/// How many times likelier a rebel is than a loyalist to have acted as this pig has.
fn rebel_odds(view: &View<'_>, seat: Seat) -> f64 {
    let pig = view.pig(seat);
    match view.standing(seat) {
        _ if pig.attacked(LORD) > 0 => 10_000.0,
        Standing::Rebel => 100.0,
        Standing::LordSide => 0.01,
        _ if view.side() == Side::Rebels => lurking_odds(view, seat),
        Standing::Hidden | Standing::Suspect => {
            // Sparing proves little after a few turns: the pig may be lying in wait.
            let spared_lord = f64::from(1 << pig.spared(LORD).min(3));
            let next = pig.neighbour();
            let spares_rebel = view.standing(next) == Standing::Rebel && pig.spared(next) > 0;
            (if spares_rebel { 2.0 } else { 1.0 }) / spared_lord
        }
    }
}

/// A rebel expects a hidden ally to do as it does: to keep Invasions and Arrows, and to equip a
/// Crossbow only to use it. The longer a pig has done so, the less it looks like luck.
fn lurking_odds(view: &View<'_>, seat: Seat) -> f64 {
    let pig = view.pig(seat);
    let idle_crossbow = pig.has_crossbow() && view.seats().all(|other| pig.attacked(other) == 0);
    if idle_crossbow || pig.spent(Card::Invasion) + pig.spent(Card::Arrows) > 0 {
        return 0.05;
    }
    let kept = [Card::Invasion, Card::Arrows, Card::Crossbow];
    let expected: f64 = kept.map(|card| drawn(view, seat, card)).iter().sum();
    libm::exp(expected.min(4.0))
}

/// How many cards of a kind a pig has drawn, on average, given the number that it has had.
fn drawn(view: &View<'_>, seat: Seat, card: Card) -> f64 {
    let spent: u32 = Card::ALL.map(|kind| view.pig(seat).spent(kind)).iter().sum();
    let weights: u32 = Card::ALL.map(|kind| view.weight(kind)).iter().sum();
    (view.hand_size(seat) as f64 + f64::from(spent)) * f64::from(view.weight(card))
        / f64::from(weights)
}

/// About how many cards of a kind a pig holds: its share of the draws, less those seen to go.
pub(super) fn holding(view: &View<'_>, seat: Seat, card: Card) -> f64 {
    if seat == view.seat() {
        return view.count(card) as f64;
    }
    let (pig, size) = (view.pig(seat), view.hand_size(seat) as f64);
    let left = |kind| (drawn(view, seat, kind) - f64::from(pig.spent(kind))).max(0.0);
    let total: f64 = Card::ALL.map(left).iter().sum();
    if total > 0.0 { size * left(card) / total } else { 0.0 }
}
