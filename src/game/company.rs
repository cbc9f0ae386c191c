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

/// Says what a bot could have played.
pub(crate) fn legal_moves(legal: &[impl fmt::Display]) -> String {
    const SHOWN: usize = 40;
    let more = (legal.len() > SHOWN).then(|| format!("and {} more", legal.len() - SHOWN));
    format!(
        "The legal moves were {}",
        legal.iter().take(SHOWN).map(ToString::to_string).chain(more).join(", ")
    )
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
    /// How many of the deal's events have gone by it, if it listens.
    heard: Option<usize>,
}

pub(super) struct Company<'a, G: Rules> {
    dealer: &'a Dealer<G>,
    index: u64,
    chairs: Vec<Chair<G>>,
    /// Whether somebody outside reads the events.
    watched: bool,
    /// Whether this deal's events are kept.
    recording: bool,
    pub events: Vec<(Audience, G::Event)>,
    legal: Vec<G::Action>,
}

impl<'a, G: Rules> Company<'a, G> {
    /// If `watched`, each deal's events are kept even though no bot listens.
    pub fn new(dealer: &'a Dealer<G>, watched: bool) -> Self {
        Self {
            dealer,
            index: 0,
            chairs: Vec::new(),
            watched,
            recording: watched,
            events: Vec::new(),
            legal: Vec::new(),
        }
    }

    /// Seats the bots for a deal. Guests are made afresh, so that no deal can sway another.
    pub fn sit(&mut self, state: &G::State, index: u64) {
        let dealer = self.dealer;
        self.index = index;
        self.events.clear();
        self.recording = self.watched;
        let seats = Seats::all(dealer.game.seats()).filter(|_| dealer.game.has_decisions());
        for (seat, assignment) in seats.zip(dealer.seating(state, index)) {
            let mind = match &dealer.assignments[assignment].player {
                Player::Builtin(bot) => Mind::Builtin(bot.clone()),
                Player::Guest(make) => Mind::Guest(make(index, seat)),
            };
            let heard = matches!(&mind, Mind::Guest(bot) if bot.listens()).then_some(0);
            self.recording |= heard.is_some();
            match self.chairs.get_mut(seat.index()) {
                Some(chair) if chair.assignment == assignment => {
                    (chair.mind, chair.heard) = (mind, heard)
                }
                Some(chair) => {
                    *chair =
                        Chair { assignment, mind, stream: dealer.stream(seat, assignment), heard }
                }
                None => self.chairs.push(Chair {
                    assignment,
                    mind,
                    stream: dealer.stream(seat, assignment),
                    heard,
                }),
            }
            self.chairs[seat.index()].stream.restart(index);
        }
    }

    /// Tells the guests how a finished game went.
    pub fn rise(&mut self, state: &G::State) -> Result<(), Box<Fault>> {
        for seat in Seats::all(self.chairs.len()) {
            self.catch_up(seat);
            if let Mind::Guest(bot) = &mut self.chairs[seat.index()].mind {
                bot.finish(self.dealer.game.payoff(state, seat))
                    .map_err(|error| self.fault(seat, error.to_string()))?;
            }
        }
        Ok(())
    }

    /// Tells a listening guest what its seat has seen since it last heard.
    #[inline]
    fn catch_up(&mut self, seat: Seat) {
        if let Chair { mind: Mind::Guest(bot), heard: Some(heard), .. } =
            &mut self.chairs[seat.index()]
        {
            let fresh = self.events[std::mem::replace(heard, self.events.len())..].iter();
            fresh
                .filter(|(audience, _)| audience.includes(Some(seat)))
                .for_each(|(_, event)| bot.observe(event));
        }
    }

    #[cold]
    fn illegal(&mut self, seat: Seat, view: &G::View<'_>, action: G::Action) -> Box<Fault> {
        G::legal(view, &mut self.legal);
        self.fault(
            seat,
            format!("it played '{action}', which is not legal\n{}", legal_moves(&self.legal)),
        )
    }

    #[cold]
    fn fault(&self, seat: Seat, what: String) -> Box<Fault> {
        let bot = self.dealer.assignments[self.chairs[seat.index()].assignment].spec.to_string();
        Box::new(Fault { index: self.index, seat, bot, what })
    }

    #[inline(never)]
    fn choose_any(&mut self, seat: Seat, view: &G::View<'_>) -> Result<G::Action, Box<Fault>> {
        self.catch_up(seat);
        let chair = &mut self.chairs[seat.index()];
        let action = match &mut chair.mind {
            Mind::Builtin(bot) => return Ok(bot.choose(view, &mut chair.stream)),
            Mind::Guest(bot) => bot.choose(view, &mut chair.stream),
        };
        let action = action.map_err(|error| self.fault(seat, error.to_string()))?;
        if G::is_legal(view, action, &mut self.legal) {
            Ok(action)
        } else {
            Err(self.illegal(seat, view, action))
        }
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
