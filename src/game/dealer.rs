//! Plays batches of deals. This is the last code that knows a game's type.

use std::ops::Range;
use std::sync::Arc;

use super::company::Company;
use super::sitting::Sitting;
use super::*;
use crate::bots::{Guests, Maker, Search};

/// Who sits down to a game, and whose results are wanted.
pub(crate) struct Setup<'a> {
    pub seed: u64,
    pub lineup: &'a Lineup,
    pub options: &'a Settings,
    pub guests: &'a Guests,
    /// Whether deal `i` moves the seats' bots on by `i` seats.
    pub rotate: bool,
    /// The spots whose payoffs follow the metrics in each row.
    pub spots: &'a [Spot],
}

/// The results of consecutive deals: for each, the game's metrics and then the spots' payoffs.
#[derive(Default)]
pub(crate) struct Batch {
    first: u64,
    width: usize,
    cells: Vec<i64>,
}

impl Batch {
    fn reset(&mut self, deals: &Range<u64>, width: usize) {
        (self.first, self.width) = (deals.start, width);
        self.cells.clear();
        self.cells.resize((deals.end - deals.start) as usize * width, UNREPORTED);
    }

    #[inline]
    fn row_mut(&mut self, index: u64) -> &mut [i64] {
        &mut self.cells[(index - self.first) as usize * self.width..][..self.width]
    }

    #[inline]
    pub fn row(&self, index: u64) -> &[i64] {
        &self.cells[(index - self.first) as usize * self.width..][..self.width]
    }

    /// Each deal's index and row.
    pub fn rows(&self) -> impl Iterator<Item = (u64, &[i64])> {
        (self.first..).zip(self.cells.chunks_exact(self.width))
    }
}

/// A game with its bots seated, ready to play any deals on any thread.
pub(crate) trait Match: Send + Sync {
    /// As [`Builtin::warm_up`], for every bot.
    fn warm_up(&mut self) -> Result<(), String>;

    fn play(&self, deals: Range<u64>, batch: &mut Batch) -> Result<(), Box<Fault>>;

    /// As [`Sitting::replay`].
    fn replay(
        &self,
        index: u64,
        viewer: Option<Seat>,
        telling: Telling,
        write: &mut dyn FnMut(&str),
    ) -> Result<Vec<i64>, Box<Fault>>;

    /// As [`Sitting::host`].
    fn host(&self, index: u64, own: Option<Seat>, person: &mut dyn Person) -> Result<(), Halt>;
}

pub(super) struct Dealer<G: Rules> {
    pub game: Arc<G>,
    pub seed: u64,
    rotate: bool,
    spots: Vec<Spot>,
    pub assignments: Vec<Assigned<G>>,
}

/// One assignment of a line-up.
pub(super) struct Assigned<G: Rules> {
    spot: Option<Spot>,
    pub spec: BotSpec,
    pub player: Player<G>,
}

pub(super) enum Player<G: Rules> {
    Builtin(G::Builtin),
    Guest(Maker<G>),
}

impl<G: Rules> Player<G> {
    fn new(game: &Arc<G>, spec: &BotSpec, setup: &Setup<'_>) -> Result<Self, String>
    where
        G: Console,
    {
        let Some(info) = G::INFO.bot(&spec.name) else {
            return setup.guests.maker(spec, setup.options).map(Self::Guest);
        };
        let params = spec.settings(info.params);
        if info.name != SEARCH.name {
            return game.builtin(info.name, &params).map(Self::Builtin);
        }
        let search = Search::new(game.clone(), &params)?;
        Ok(Self::Guest(Box::new(move |_, _| Box::new(search.clone()))))
    }

    fn builtin(&self) -> Option<&G::Builtin> {
        match self {
            Self::Builtin(bot) => Some(bot),
            Self::Guest(_) => None,
        }
    }
}

impl<G: Rules> Dealer<G> {
    pub fn new(game: Arc<G>, setup: &Setup<'_>) -> Result<Self, String>
    where
        G: Console,
    {
        let assign = |(spot, spec): &Assignment| {
            Ok(Assigned {
                spot: *spot,
                spec: spec.clone(),
                player: Player::new(&game, spec, setup)?,
            })
        };
        let assignments = setup.lineup.0.iter().map(assign).collect::<Result<_, String>>()?;
        Ok(Self {
            game,
            seed: setup.seed,
            rotate: setup.rotate,
            spots: setup.spots.to_vec(),
            assignments,
        })
    }

    /// The stream of an assignment's bot when it sits at `seat`.
    pub fn stream(&self, seat: Seat, assignment: usize) -> Stream {
        Stream::for_bot(self.seed, G::INFO.name, seat, self.assignments[assignment].spec.salt())
    }

    /// Where the bot that was given `seat` sits in deal `index`.
    #[inline]
    fn moved(&self, seat: Seat, index: u64) -> Seat {
        match self.rotate {
            true => Seat::at(((seat.index() as u64 + index) % self.game.seats() as u64) as usize),
            false => seat,
        }
    }

    /// For each seat, the assignment that plays it in this deal.
    #[inline]
    pub fn seating(&self, state: &G::State, index: u64) -> [usize; MAX_SEATS] {
        let mut seating = [0; MAX_SEATS];
        for (assignment, Assigned { spot, .. }) in self.assignments.iter().enumerate().skip(1) {
            let seats = match *spot {
                None => Seats::all(self.game.seats()),
                Some(Spot::Seat(seat)) => Seats::only(self.moved(seat, index)),
                Some(Spot::Place(place)) => self.game.holders(state, place),
            };
            seats.for_each(|seat| seating[seat.index()] = assignment);
        }
        seating
    }

    #[inline]
    fn record(&self, state: &G::State, index: u64, batch: &mut Batch) {
        let (metrics, payoffs) = batch.row_mut(index).split_at_mut(G::INFO.metrics.len());
        self.game.report(state, &mut Row(metrics));
        for (payoff, spot) in payoffs.iter_mut().zip(&self.spots) {
            *payoff = match *spot {
                Spot::Seat(seat) => self.game.payoff(state, self.moved(seat, index)),
                Spot::Place(place) => self.game.place_payoff(state, place).unwrap_or(UNREPORTED),
            };
        }
    }
}

impl<G: Console> Match for Dealer<G> {
    fn replay(
        &self,
        index: u64,
        viewer: Option<Seat>,
        telling: Telling,
        write: &mut dyn FnMut(&str),
    ) -> Result<Vec<i64>, Box<Fault>> {
        Sitting::new(self, index).replay(viewer, telling, write)
    }

    fn host(&self, index: u64, own: Option<Seat>, person: &mut dyn Person) -> Result<(), Halt> {
        Sitting::new(self, index).host(own, person)
    }

    fn warm_up(&mut self) -> Result<(), String> {
        self.assignments.iter_mut().try_for_each(|assigned| match &mut assigned.player {
            Player::Builtin(bot) => bot.warm_up(),
            Player::Guest(_) => Ok(()),
        })
    }

    fn play(&self, deals: Range<u64>, batch: &mut Batch) -> Result<(), Box<Fault>> {
        batch.reset(&deals, G::INFO.metrics.len() + self.spots.len());
        let (game, mut stream) = (&*self.game, Stream::for_deals(self.seed, G::INFO.name));
        if !game.has_decisions() {
            game.play_unattended(&mut stream, deals, |index, state| {
                self.record(state, index, batch)
            });
            return Ok(());
        }
        let mut state = game.blank();
        let Some(bots) = self
            .assignments
            .iter()
            .map(|assigned| assigned.player.builtin())
            .collect::<Option<Vec<_>>>()
        else {
            let mut company = Company::new(self, false);
            for index in deals {
                stream.restart(index);
                game.deal(&mut state, &mut stream);
                company.sit(&state, index);
                game.start(&mut state, &mut company);
                game.play_out(&mut state, &mut company)?;
                company.rise(&state)?;
                self.record(&state, index, batch);
            }
            return Ok(());
        };
        let player =
            |seat, assignment: usize| (bots[assignment].clone(), self.stream(seat, assignment));
        let (mut table, mut seated) = (
            Builtins::<G>(Seats::all(game.seats()).map(|seat| player(seat, 0)).collect()),
            [0; MAX_SEATS],
        );
        for index in deals {
            stream.restart(index);
            game.deal(&mut state, &mut stream);
            if bots.len() > 1 {
                let seating = self.seating(&state, index);
                for seat in Seats::all(game.seats())
                    .filter(|seat| seating[seat.index()] != seated[seat.index()])
                {
                    table.0[seat.index()] = player(seat, seating[seat.index()]);
                }
                seated = seating;
            }
            table.restart(index);
            game.start(&mut state, &mut table);
            game.play_builtins(&mut state, &mut table);
            self.record(&state, index, batch);
        }
        Ok(())
    }
}
