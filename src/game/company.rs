//! The general table: any mix of bots, some of which may listen, err or fail.

use std::fmt;

use itertools::Itertools;

use super::dealer::{Dealer, Player};
use super::*;

/// A bot's failure in one deal.
#[derive(Debug)]
pub(crate) struct Fault {
    pub index: u64,
    seat: Seat,
    bot: String,
    what: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the bot {} failed in deal {}, at seat {}: {}",
            self.bot, self.index, self.seat, self.what
        )
    }
}

enum Mind<G: Rules> {
    Builtin(G::Builtin),
    Guest(Box<dyn Bot<G>>),
}

struct Chair<G: Rules> {
    /// The assignment that sits here.
    assignment: usize,
    mind: Mind<G>,
    stream: Stream,
}

pub(super) struct Company<'a, G: Rules> {
    dealer: &'a Dealer<G>,
    index: u64,
    chairs: Vec<Chair<G>>,
    /// Whether events are kept.
    recording: bool,
    pub events: Vec<(Audience, G::Event)>,
    legal: Vec<G::Action>,
}

impl<'a, G: Rules> Company<'a, G> {
    /// With `recording`, each deal's events are kept.
    pub fn new(dealer: &'a Dealer<G>, recording: bool) -> Self {
        Self {
            dealer,
            index: 0,
            chairs: Vec::new(),
            recording,
            events: Vec::new(),
            legal: Vec::new(),
        }
    }

    /// Seats the bots for a deal. Guests are made afresh, so that no deal can sway another.
    pub fn sit(&mut self, state: &G::State, index: u64) {
        let dealer = self.dealer;
        self.index = index;
        self.events.clear();
        self.chairs.clear();
        let seats = Seats::all(dealer.game.seats()).filter(|_| dealer.game.has_decisions());
        for (seat, assignment) in seats.zip(dealer.seating(state, index)) {
            let mind = match &dealer.assignments[assignment].player {
                Player::Builtin(bot) => Mind::Builtin(bot.clone()),
                Player::Guest(make) => Mind::Guest(make()),
            };
            let mut stream = dealer.stream(seat, assignment);
            stream.restart(index);
            self.chairs.push(Chair { assignment, mind, stream });
        }
    }

    #[cold]
    fn fault(&self, seat: Seat, what: String) -> Box<Fault> {
        let bot = self.dealer.assignments[self.chairs[seat.index()].assignment].spec.to_string();
        Box::new(Fault { index: self.index, seat, bot, what })
    }

    #[inline(never)]
    fn choose_any(&mut self, seat: Seat, view: &G::View<'_>) -> Result<G::Action, Box<Fault>> {
        let chair = &mut self.chairs[seat.index()];
        let action = match &mut chair.mind {
            Mind::Builtin(bot) => return Ok(bot.choose(view, &mut chair.stream)),
            Mind::Guest(bot) => bot.choose(view, &mut chair.stream),
        };
        let action = action.map_err(|error| self.fault(seat, error.to_string()))?;
        G::legal(view, &mut self.legal);
        if self.legal.contains(&action) {
            return Ok(action);
        }
        Err(self.fault(
            seat,
            format!(
                "it played '{action}', but the legal moves were {}",
                self.legal.iter().take(40).join(", ")
            ),
        ))
    }
}

impl<G: Rules> Log<G::Event> for Company<'_, G> {
    #[inline(always)]
    fn tell(&mut self, audience: Audience, event: impl FnOnce() -> G::Event) {
        if self.recording {
            self.events.push((audience, event()));
        }
    }
}

impl<G: Rules> Table<G> for Company<'_, G> {
    type Stop = Box<Fault>;

    #[inline(always)]
    fn choose(&mut self, seat: Seat, view: &G::View<'_>) -> Result<G::Action, Box<Fault>> {
        self.choose_any(seat, view)
    }
}
