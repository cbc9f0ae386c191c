//! Baohuang (保皇): five players race to empty their hands, an emperor and his secret guard
//! against three commoners.
//!
//! The rules are in `docs/baohuang.md`. They differ from town to town; the choices made here:
//!
//! - The pack has 216 cards, with beating and scores taken from games with a shorter one.
//! - The fourth copy of the guard card is the last card of its rank to leave its holder's hand.
//!   Suits therefore play no part once the guard is called, and a [`Hand`] is 15 counts.
//! - An emperor without a guard card plays one against four, and scores as a self-guard does.
//! - There is no tribute, wild card or bomb. Abdication, declarations and the short pack are options,
//!   whose rules are in `docs/baohuang-table.md`.

mod board;
mod bots;
mod card;
mod counter;
mod deal;
mod encoding;
mod event;
mod faces;
mod fixed_hands;
mod hand;
mod inference;
mod judge;
mod metrics;
mod names;
mod narration;
mod notation;
mod opening;
mod options;
mod parse;
mod pile;
mod review;
mod sample;
mod set;
mod shortlist;
mod state;
#[cfg(test)]
mod tests;
mod thresholds;
mod view;

pub use card::{Card, Rank};
pub use deal::Case;
pub use event::Event;
pub use hand::{Hand, Ranks};
pub use opening::Question;
pub use options::Baohuang;
pub use set::{Action, Set};
pub use view::{Role, View};

use crate::game::{
    BuiltinTable, Dealer, Game, GameInfo, Log, PayoffKind, PlaceInfo, Row, Rules, Sample, Seat,
    Seats, Settings, Silent, Stream, Table, with_best_instructions,
};
use bots::Bot;
use deal::Deal;
use state::State;

const SEATS: usize = 5;

const PLACES: &[PlaceInfo] = &[
    PlaceInfo { name: "emperor", meaning: "the holder of the marked joker", parts: &[] },
    PlaceInfo { name: "guard", meaning: "the emperor's secret ally, when he has one", parts: &[] },
    PlaceInfo {
        name: "crown",
        meaning: "the emperor and his guard, counted by the emperor's score",
        parts: &["emperor", "guard"],
    },
    PlaceInfo {
        name: "commoners",
        meaning: "everyone else, counted by minus the emperor's score",
        parts: &[],
    },
];
const EMPEROR: usize = 0;
const GUARD: usize = 1;
const CROWN: usize = 2;

impl Baohuang {
    #[inline(always)]
    fn play_cards<const BASIC: bool>(&self, state: &mut State, table: &mut BuiltinTable<Self>) {
        with_best_instructions(
            #[inline(always)]
            || {
                while let Some(seat) = state.to_move {
                    let (bot, stream) = &mut table.0[seat.index()];
                    let cards = bot.play::<BASIC>(&self.view(state, seat), stream);
                    state.take_turn::<BASIC>(self, cards, &mut Silent);
                }
            },
        );
    }
}

impl Game for Baohuang {
    type View<'a> = View<'a>;
    type Action = Action;
    type Event = Event;

    fn legal(view: &View<'_>, actions: &mut Vec<Action>) {
        view.legal(actions);
    }
}

impl Rules for Baohuang {
    const INFO: &'static GameInfo = &GameInfo {
        name: "baohuang",
        title: "Baohuang",
        aliases: &["保皇"],
        summary: "an emperor and his secret guard race three commoners to empty their hands",
        since: 1,
        options: options::OPTIONS,
        places: PLACES,
        bots: bots::BOTS,
        metrics: metrics::METRICS,
        vocabulary: faces::VOCABULARY,
    };

    type State = State;
    type Builtin = Bot;

    fn new(options: &mut Settings) -> Result<Self, String> {
        Ok(Self::with(options))
    }

    fn builtin(&self, name: &str, params: &Settings) -> Result<Bot, String> {
        Bot::named(name, params)
    }

    fn seats(&self) -> usize {
        SEATS
    }

    fn has_decisions(&self) -> bool {
        self.play || self.has_opening()
    }

    fn payoff_kind(&self) -> PayoffKind {
        if self.play { PayoffKind::WinsAndPayoffs } else { PayoffKind::None }
    }

    fn has_metric(&self, metric: usize) -> bool {
        metrics::is_reported(self, metric)
    }

    fn is_fixed_by_deal(&self, metric: usize) -> bool {
        metrics::is_fixed(self, metric)
    }

    #[inline]
    fn roles_are_open(&self, state: &State) -> bool {
        self.has_opening() && state.board.opening.step < Question::Sides
    }

    fn new_state(&self) -> State {
        State::new(Deal::BLANK)
    }

    /// Deals all five hands, whether or not they are to be played.
    #[inline(never)]
    fn deal(&self, state: &mut State, stream: &mut Stream) {
        with_best_instructions(
            #[inline(always)]
            || *state = State::new(Deal::draw(self, stream)),
        );
    }

    #[inline]
    fn seats_of(&self, state: &State, place: usize) -> Seats {
        let deal = &state.deal;
        match place {
            EMPEROR => Seats::only(deal.emperor),
            GUARD if deal.has_guard() => Seats::only(deal.guard),
            GUARD => Seats::NONE,
            CROWN => deal.crown(),
            _ => deal.commoners(),
        }
    }

    #[inline]
    fn start(&self, state: &mut State, log: &mut impl Log<Event>) {
        state.start(self, log);
    }

    #[inline]
    fn to_move(&self, state: &State) -> Option<Seat> {
        state.to_move
    }

    #[inline]
    fn view<'a>(&'a self, state: &'a State, seat: Seat) -> View<'a> {
        View::new(self, state, seat)
    }

    #[inline]
    fn is_legal(view: &View<'_>, action: Action, _: &mut Vec<Action>) -> bool {
        let (hand, latest) = (view.playable(), view.to_beat());
        match action {
            _ if view.question() != Question::Play => {
                opening::answers(view.game(), view.question(), view.dealt_pile()).contains(&action)
            }
            Action::Play(set) => {
                (set.plain() <= hand.count(set.rank()))
                    & (set.small_jokers() <= hand.count(Rank::SmallJoker))
                    & (set.big_jokers() <= hand.count(Rank::BigJoker))
                    & (!set.has_top_card() | hand.has_top_card())
                    & latest.is_none_or(|(_, latest)| set.beats(latest))
            }
            _ => action == Action::Pass && latest.is_some(),
        }
    }

    #[inline(always)]
    fn apply(&self, state: &mut State, action: Action, log: &mut impl Log<Event>) {
        let cards = match action {
            Action::Pass => None,
            Action::Play(set) => Some(set),
            answer => return state.answer(self, answer, log),
        };
        state.take_turn::<false>(self, cards, log);
    }

    /// After the opening, uses a loop that is compiled without the rules that are off.
    #[inline]
    fn play_builtins(&self, state: &mut State, table: &mut BuiltinTable<Self>) {
        while let Some(seat) = state.to_move.filter(|_| state.board.opening.step != Question::Play)
        {
            let Ok(answer) = table.choose(seat, &self.view(state, seat));
            state.answer(self, answer, &mut Silent);
        }
        match self.has_basic_play() {
            true => self.play_cards::<true>(state, table),
            false => self.play_cards::<false>(state, table),
        }
    }

    #[inline]
    fn payoff(&self, state: &State, seat: Seat) -> i64 {
        if self.play { state.score(seat) } else { 0 }
    }

    #[inline]
    fn place_payoff(&self, state: &State, place: usize) -> Option<i64> {
        let deal = &state.deal;
        match place {
            EMPEROR | CROWN => Some(self.payoff(state, deal.emperor)),
            GUARD => deal.has_guard().then(|| self.payoff(state, deal.guard)),
            _ => Some(-self.payoff(state, deal.emperor)),
        }
    }

    #[inline]
    fn write_metrics(&self, state: &State, row: &mut Row<'_>) {
        metrics::report_deal(&state.deal, row);
        if self.play {
            metrics::report_play(state, row);
        }
    }

    #[inline]
    fn optional_metric(&self, state: &State, metric: usize) -> Option<i64> {
        metrics::optional(self, state, metric)
    }

    /// Draws only the emperor's hand and the guard's seat, unless a metric needs the other hands.
    #[inline]
    fn play_without_decisions(
        &self,
        stream: &mut Stream,
        deals: impl Iterator<Item = u64>,
        dealer: Option<&Dealer<Self>>,
        wanted: &[usize],
        mut finished: impl FnMut(usize, &State),
    ) {
        let (mut state, needs_all_hands) = (self.new_state(), metrics::need_all_hands(wanted));
        with_best_instructions(
            #[inline(always)]
            || {
                for (position, index) in deals.enumerate() {
                    stream.restart(index);
                    if let Some(dealer) = dealer {
                        dealer(self, &mut state, stream);
                    } else if self.is_short | self.marked {
                        self.deal(&mut state, stream);
                    } else {
                        state.deal.draw_crown(self.self_guards, stream);
                        if needs_all_hands && state.deal.has_guard() {
                            state.deal.draw_others(stream);
                        }
                    }
                    finished(position, &state);
                }
            },
        );
    }
}

impl Sample for Baohuang {
    fn sample(view: &View<'_>, state: &mut State, stream: &mut Stream) {
        *state = sample::sample(view, stream);
    }

    fn shortlist(view: &View<'_>, actions: &mut Vec<Action>) {
        shortlist::shortlist(view, actions);
    }
}
