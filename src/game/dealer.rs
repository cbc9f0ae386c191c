//! Plays batches of deals. This is the last code that knows a game's type.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::Arc;

use super::sitting::Sitting;
use super::*;

/// Who sits down to a game, and whose results are wanted.
pub(crate) struct Setup<'a> {
    pub seed: u64,
    pub lineup: &'a Lineup,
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

    /// Each deal's index and row.
    pub fn rows(&self) -> impl Iterator<Item = (u64, &[i64])> {
        (self.first..).zip(self.cells.chunks_exact(self.width))
    }
}

/// A game with its bots seated, ready to play any deals on any thread.
pub(crate) trait Match: Send + Sync {
    /// As [`Builtin::warm_up`], for every bot.
    fn warm_up(&mut self) -> Result<(), String>;

    fn play(&self, deals: Range<u64>, batch: &mut Batch);

    /// As [`Sitting::replay`].
    fn replay(
        &self,
        index: u64,
        viewer: Option<Seat>,
        telling: Telling,
        write: &mut dyn FnMut(&str),
    ) -> Vec<i64>;

    /// As [`Sitting::host`].
    fn host(&self, index: u64, own: Option<Seat>, person: &mut dyn Person) -> Result<(), Left>;
}

pub(super) struct Dealer<G: Rules> {
    pub game: Arc<G>,
    pub seed: u64,
    rotate: bool,
    spots: Vec<Spot>,
    /// The line-up's assignments, each with its bot and salt.
    assignments: Vec<(Option<Spot>, G::Builtin, u32)>,
}

impl<G: Rules> Dealer<G> {
    pub fn new(game: Arc<G>, setup: &Setup<'_>) -> Result<Self, String> {
        let build = |(spot, spec): &Assignment| {
            let info =
                G::INFO.bot(&spec.name).ok_or_else(|| format!("there is no bot {}", spec.name))?;
            Ok((*spot, game.builtin(info.name, &spec.settings(info.params))?, spec.salt()))
        };
        let assignments = setup.lineup.0.iter().map(build).collect::<Result<_, String>>()?;
        Ok(Self {
            game,
            seed: setup.seed,
            rotate: setup.rotate,
            spots: setup.spots.to_vec(),
            assignments,
        })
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
        for (assignment, (spot, ..)) in self.assignments.iter().enumerate().skip(1) {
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
    ) -> Vec<i64> {
        Sitting::new(self, index).replay(viewer, telling, write)
    }

    fn host(&self, index: u64, own: Option<Seat>, person: &mut dyn Person) -> Result<(), Left> {
        Sitting::new(self, index).host(own, person)
    }

    fn warm_up(&mut self) -> Result<(), String> {
        self.assignments.iter_mut().try_for_each(|(_, bot, _)| bot.warm_up())
    }

    fn play(&self, deals: Range<u64>, batch: &mut Batch) {
        batch.reset(&deals, G::INFO.metrics.len() + self.spots.len());
        let (game, mut stream) = (&*self.game, Stream::for_deals(self.seed, G::INFO.name));
        if !game.has_decisions() {
            return game.play_unattended(&mut stream, deals, |index, state| {
                self.record(state, index, batch)
            });
        }
        let (mut state, mut table) = (game.blank(), Builtins::new(self));
        for index in deals {
            stream.restart(index);
            game.deal(&mut state, &mut stream);
            table.sit(self.seating(&state, index), index);
            game.start(&mut state, &mut table);
            let Ok(()) = game.play_out(&mut state, &mut table);
            self.record(&state, index, batch);
        }
    }
}

/// A table of built-in bots, at which nobody listens and nothing can fail.
pub(super) struct Builtins<'a, G: Rules> {
    dealer: &'a Dealer<G>,
    /// For each seat: the assignment that sits there, its own copy of the bot, and its stream.
    seats: Vec<(usize, G::Builtin, Stream)>,
}

impl<'a, G: Rules> Builtins<'a, G> {
    pub fn new(dealer: &'a Dealer<G>) -> Self {
        let seats = Seats::all(dealer.game.seats()).filter(|_| dealer.game.has_decisions());
        Self { dealer, seats: seats.map(|seat| Self::player(dealer, seat, 0)).collect() }
    }

    fn player(dealer: &Dealer<G>, seat: Seat, assignment: usize) -> (usize, G::Builtin, Stream) {
        let (_, bot, salt) = &dealer.assignments[assignment];
        (assignment, bot.clone(), Stream::for_bot(dealer.seed, G::INFO.name, seat, *salt))
    }

    #[inline]
    pub fn sit(&mut self, seating: [usize; MAX_SEATS], index: u64) {
        for (seat, (player, assignment)) in self.seats.iter_mut().zip(seating).enumerate() {
            if player.0 != assignment {
                *player = Self::player(self.dealer, Seat::at(seat), assignment);
            }
            player.2.restart(index);
        }
    }
}

impl<G: Rules> Log<G::Event> for Builtins<'_, G> {
    const LISTENING: bool = false;

    #[inline(always)]
    fn tell(&mut self, _: Audience, _: impl FnOnce() -> G::Event) {}
}

impl<G: Rules> Table<G> for Builtins<'_, G> {
    type Stop = Infallible;

    #[inline(always)]
    fn choose(&mut self, seat: Seat, view: &G::View<'_>) -> Result<G::Action, Infallible> {
        let (_, bot, stream) = &mut self.seats[seat.index()];
        Ok(bot.choose(view, stream))
    }
}
