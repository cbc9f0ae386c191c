//! A bot that plays as the built-in `tidy` does.

use paiju::games::baohuang::{Action, Baohuang, Hand, Rank, Ranks, Set, View};
use paiju::{Bot, BotError, Stream};

/// Leads its lowest rank, and follows as cheaply as it can, without splitting a rank if possible.
#[derive(Clone)]
pub struct Thrifty;

impl Bot<Baohuang> for Thrifty {
    fn choose(&mut self, view: &View<'_>, _: &mut Stream) -> Result<Action, BotError> {
        let hand = view.hand();
        let set = match view.to_beat() {
            None => lead(hand),
            Some((_, set)) => {
                answer(hand, set, Hand::exactly).or_else(|| answer(hand, set, Hand::at_least))
            }
        };
        Ok(set.map_or(Action::Pass, Action::Play))
    }
}

fn lead(hand: Hand) -> Option<Set> {
    let (rank, plain) =
        hand.at_least(1).next().map_or((Rank::Three, 0), |rank| (rank, hand.count(rank)));
    // The jokers go along only if that empties the hand.
    match plain + hand.jokers() == hand.size() {
        true => Set::new(rank, plain, hand.count(Rank::SmallJoker), hand.count(Rank::BigJoker)),
        false => Set::new(rank, plain, 0, 0),
    }
}

/// The answer with the fewest jokers. Only big jokers cover small ones.
fn answer(hand: Hand, set: Set, ranks: impl Fn(Hand, usize) -> Ranks) -> Option<Set> {
    (set.small_jokers()..hand.jokers() + 1).find_map(|jokers| {
        let plain = set.size() - jokers;
        let rank =
            if plain == 0 { Rank::Three } else { ranks(hand, plain).above(set.rank()).next()? };
        let small = hand.count(Rank::SmallJoker).min(jokers - set.small_jokers());
        Set::new(rank, plain, small, jokers - small)
    })
}
