//! Chinese Official Mahjong (国标麻将, MCR), as Botzone and the IJCAI competitions play it.
//!
//! The rules are in `docs/mahjong-official.md`. Tiles, hands, [moves](super::Action) and
//! [events](super::Event) are those of [`mahjong`](super). Where the sources differ, the choices made are:
//!
//! - Scoring follows the competitions' calculator, which adds one pattern to the official 81.
//! - A seat whose own wall is empty may claim a kong, and the game is then drawn.
//! - Last Tile needs the other three copies in sight, on a self-draw too.

mod advice;
mod bots;
mod console;
mod fault;
mod follower;
mod judge;
mod line;
mod metrics;
mod pattern;
mod planner;
mod playouts;
mod score;
mod scorer;
mod sets;
mod shanten;
#[cfg(test)]
mod tests;
mod view;

pub(super) use fault::{Fault, Moment, penalise};
pub(crate) use follower::Follower;
pub use pattern::Pattern;
pub use score::{Score, Situation, Wind};
pub use scorer::score;
pub use view::{View, Wait};

use super::hand::Concealed;
use super::play::Referee;
use super::shanten::Needs;
use super::state::{SEATS, State, others};
use super::variant::Variant;
use super::{Action, Event, Hand, Kinds, Offer, Tile, fixed_hands};
use crate::game::{
    Audience, Dealer, FixedHands, Game, GameInfo, Lang, Log, Row, Rules, Seat, Setting, Settings,
    Stream, Vocabulary,
};

/// What each loser pays, besides any points.
const STAKE: i64 = 8;
/// The tiles of a seat's own wall after the deal.
const OWN_WALL: u8 = 21;

const OPTIONS: &[Setting] = &[
    Setting::choice(
        "walls",
        &["own", "shared"],
        "each seat draws from 34 tiles of its own, or all from one wall with flowers",
    ),
    Setting::whole("minimum", 8, [0, 88], "the points that a win needs, flowers aside"),
    Setting::choice(
        "prevalent",
        &["random", "east", "south", "west", "north"],
        "the prevalent wind",
    ),
    Setting::choice(
        "faults",
        &["stop", "penalty"],
        "a user's bot that fails stops the run, or pays 10 to each other seat",
    ),
];

/// The rules of Chinese Official Mahjong under one choice of options.
#[derive(Clone, Debug)]
pub struct MahjongOfficial {
    own_walls: bool,
    minimum: u32,
    /// `None` if it is drawn with each deal.
    prevalent: Option<Wind>,
    has_penalty: bool,
}

/// The rules with every option at its default.
impl Default for MahjongOfficial {
    fn default() -> Self {
        Self::with(&Settings::new(OPTIONS))
    }
}

impl MahjongOfficial {
    fn with(options: &Settings) -> Self {
        let prevalent = options.word("prevalent");
        Self {
            own_walls: options.word("walls") == "own",
            minimum: options.whole("minimum") as u32,
            prevalent: Wind::ALL.into_iter().find(|wind| wind.name() == prevalent),
            has_penalty: options.word("faults") == "penalty",
        }
    }

    /// The points that a win needs, flowers aside.
    pub fn minimum(&self) -> u32 {
        self.minimum
    }

    /// Whether each seat draws from a wall of its own. If not, there is one wall, with flowers.
    pub fn has_own_walls(&self) -> bool {
        self.own_walls
    }

    /// How many tiles a hand must change to be ready, whatever it would score: 0 is ready and -1 is
    /// complete.
    pub fn shanten(&self, hand: &Hand) -> i32 {
        shanten::distance(&hand.concealed) as i32 - 1
    }

    /// The kinds whose draw lowers the shanten of a waiting hand. A hand that has a tile to
    /// discard has none.
    pub fn useful(&self, hand: &Hand) -> Kinds {
        self.useful_to(hand)
    }

    /// Whether a hand with this score may win.
    #[inline]
    pub fn allows_win(&self, score: &Score) -> bool {
        score.points_without_flowers() >= self.minimum
    }
}

impl Game for MahjongOfficial {
    type View<'a> = View<'a>;
    type Action = Action;
    type Event = Event;

    fn legal(view: &View<'_>, actions: &mut Vec<Action>) {
        view.legal(actions);
    }
}

impl Rules for MahjongOfficial {
    const INFO: &'static GameInfo = &GameInfo {
        name: "mahjong-official",
        title: "Chinese Official Mahjong",
        aliases: &["国标麻将", "mcr"],
        summary: "Mahjong as competitions play it: a win needs 8 points from 81 patterns",
        since: 2,
        options: OPTIONS,
        places: &[],
        bots: bots::BOTS,
        metrics: metrics::ALL,
        vocabulary: Vocabulary { name: metrics::name, ..super::faces::VOCABULARY },
    };

    type State = State;
    type Builtin = bots::Bot;

    fn new(options: &mut Settings) -> Result<Self, String> {
        Ok(Self::with(options))
    }

    fn builtin(&self, name: &str, params: &Settings) -> Result<bots::Bot, String> {
        bots::Bot::named(self, name, params)
            .ok_or_else(|| format!("Chinese Official Mahjong has no bot called '{name}'"))
    }

    fn seats(&self) -> usize {
        SEATS
    }

    fn new_state(&self) -> State {
        State::new()
    }

    fn deal(&self, state: &mut State, stream: &mut Stream) {
        state.shuffle(self, stream);
    }

    fn start(&self, state: &mut State, log: &mut impl Log<Event>) {
        log.emit(Audience::ALL, || Event::Start { prevalent: state.board.prevalent });
        Referee { rules: self, state, log }.start();
    }

    #[inline]
    fn to_move(&self, state: &State) -> Option<Seat> {
        state.mover
    }

    #[inline]
    fn view<'a>(&'a self, state: &'a State, seat: Seat) -> View<'a> {
        View::new(self, state, seat)
    }

    #[inline(always)]
    fn apply(&self, state: &mut State, action: Action, log: &mut impl Log<Event>) {
        if let (Action::Fault(sort), Some(seat)) = (action, state.mover) {
            state.outcome.faults[seat.index()] = Some(sort);
        }
        Referee { rules: self, state, log }.apply(action);
    }

    fn payoff(&self, state: &State, seat: Seat) -> i64 {
        state.outcome.scores[seat.index()]
    }

    fn write_metrics(&self, state: &State, row: &mut Row<'_>) {
        metrics::write(self, state, row);
    }

    fn has_metric(&self, metric: usize) -> bool {
        self.has_penalty || ![metrics::FAULT, metrics::AT_FAULT].contains(&metric)
    }

    fn optional_metric(&self, state: &State, metric: usize) -> Option<i64> {
        metrics::optional(state, metric)
    }

    fn penalty_move(&self, answer: Option<&str>) -> Option<Action> {
        self.has_penalty.then(|| Action::Fault(Fault::of(answer)))
    }
}

impl Variant for MahjongOfficial {
    const HAS_READY: bool = false;
    const SORTS_DEAL: bool = false;
    const FLOWERS_OPTION: &'static str = "walls=shared";

    fn has_flowers(&self) -> bool {
        !self.own_walls
    }

    #[inline(always)]
    fn distance(&self, hand: &Concealed) -> usize {
        shanten::distance(hand)
    }

    fn needs(&self, hand: &Concealed) -> Needs {
        shanten::needs(hand)
    }

    #[inline(always)]
    fn spare(&self, hand: &Concealed) -> (usize, Kinds) {
        shanten::spare(hand)
    }

    #[inline(always)]
    fn live_wall(&self, state: &State, seat: Seat) -> usize {
        match self.own_walls {
            true => state.board.own_walls[seat.index() % SEATS].into(),
            false => state.wall.len(),
        }
    }

    fn pay(
        &self,
        state: &mut State,
        seat: Seat,
        hand: &Hand,
        offer: Option<Offer>,
        log: &mut impl Log<Event>,
    ) {
        let score = score(hand, &self.view(state, seat).situation(offer));
        let (score, tile) = score.zip(hand.drawn).expect("only a complete hand may win");
        let (outcome, from) = (&mut state.outcome, offer.map(Offer::seat));
        for payer in others(seat) {
            let pays_points = from.is_none_or(|from| from == payer);
            let paid = STAKE + i64::from(score.points()) * i64::from(pays_points);
            outcome.scores[payer.index()] -= paid;
            outcome.scores[seat.index()] += paid;
        }
        outcome.score = Some(score);
        log.emit(Audience::ALL, || {
            let (tiles, melds) = (hand.tiles().collect(), hand.melds.to_vec());
            let robbed = offer.is_some_and(Offer::is_added_kong);
            Event::OfficialWin { seat, from, robbed, tile, tiles, melds, score }
        });
    }

    fn heading(view: &View<'_>, lang: Lang) -> String {
        console::heading(view, lang)
    }

    fn standing(view: &View<'_>, lang: Lang) -> Option<String> {
        console::standing(view, lang)
    }

    fn finish_deal(&self, state: &mut State, stream: &mut Stream) {
        state.board.prevalent = self.prevalent.unwrap_or_else(|| Wind::ALL[stream.below(4)]);
        state.board.own_walls = [if self.own_walls { OWN_WALL } else { 0 }; SEATS];
    }

    #[inline(always)]
    fn take(&self, state: &mut State, seat: Seat, replacement: bool) -> Tile {
        if !self.own_walls {
            return state.wall.take(replacement);
        }
        // The seat's next tile moves to the front, past the walls of the seats before it.
        let walls = &mut state.board.own_walls;
        let before: u8 = walls[..seat.index()].iter().sum();
        walls[seat.index()] -= 1;
        state.wall.left()[..=before.into()].rotate_right(1);
        state.wall.take(false)
    }

    #[inline(never)]
    fn is_worth_enough(&self, state: &State, seat: Seat, offer: Option<Offer>) -> bool {
        self.view(state, seat).score_on(offer).is_some_and(|score| self.allows_win(&score))
    }

    fn explain_shortfall(view: &View<'_>, lang: Lang) -> Option<String> {
        Some(advice::shortfall(view.rules(), &view.win()?, lang))
    }

    #[inline(always)]
    fn seat_at_fault(
        &self,
        state: &mut State,
        moment: Moment<'_>,
        log: &mut impl Log<Event>,
    ) -> Option<Seat> {
        self.has_penalty.then(|| fault::first(state, moment, log))?
    }
}

impl FixedHands for MahjongOfficial {
    fn dealer(&self, hands: &[(Seat, String)]) -> Result<(Vec<String>, Dealer<Self>), String> {
        fixed_hands::dealer(self, hands)
    }
}
