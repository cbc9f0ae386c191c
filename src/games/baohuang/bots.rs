//! The built-in bots. Each works its move out from the counts in its hand.

use super::counter::{self, Counter};
use super::hand::Ranks;
use super::thresholds::{self, Thresholds};
use super::{Action, Baohuang, Hand, Question, Rank, Role, Set, View};
use crate::game::{BotInfo, Builtin, SEARCH, Seat, Settings, Stream};

pub(super) const BOTS: &[BotInfo] = &[
    BotInfo::new(
        "team",
        "plays as cheaply as it can, avoids splitting a rank, and passes on an ally's set",
    )
    .with_params(&thresholds::PARAMS),
    BotInfo::new("random", "any legal set or a pass, all equally likely"),
    BotInfo::new(
        "greedy",
        "leads its lowest rank, and beats every set that it can as cheaply as it can",
    )
    .with_params(&thresholds::PARAMS),
    BotInfo::new(
        "tidy",
        "beats every set that it can as cheaply as it can, but avoids splitting a rank",
    )
    .with_params(&thresholds::PARAMS),
    BotInfo::new("counter", "counts cards, keeps a way back to the lead, and infers the guard")
        .with_params(counter::PARAMS),
    SEARCH,
];

#[derive(Clone, Debug)]
pub(crate) struct Bot {
    style: Style,
    /// `None` for `random`.
    thresholds: Option<Thresholds>,
}

#[derive(Clone, Debug)]
enum Style {
    Team,
    Random,
    Greedy,
    Tidy,
    Counter(Box<Counter>),
}

impl Bot {
    pub(super) fn named(name: &str, params: &Settings) -> Result<Self, String> {
        let style = match name {
            "team" => Style::Team,
            "random" => return Ok(Self { style: Style::Random, thresholds: None }),
            "greedy" => Style::Greedy,
            "tidy" => Style::Tidy,
            "counter" => Style::Counter(Box::new(Counter::new(params))),
            _ => return Err(format!("baohuang has no bot called '{name}'")),
        };
        Ok(Self { style, thresholds: Some(Thresholds::new(params)) })
    }

    /// The set to play, or `None` to pass. `BASIC` is as in [`State::take_turn`](super::State::take_turn).
    #[inline(always)]
    pub(super) fn play<const BASIC: bool>(
        &self,
        view: &View<'_>,
        stream: &mut Stream,
    ) -> Option<Set> {
        let hand = if BASIC { view.hand() } else { view.playable() };
        match &self.style {
            Style::Random => return random(hand, view.to_beat().map(|(_, set)| set), stream),
            Style::Counter(counter) => return counter.choose(view),
            _ => {}
        }
        let top = if BASIC { 0 } else { hand.top() };
        let Some((owner, set)) = view.to_beat() else { return Some(lead_lowest(hand, top)) };
        // `team` passes on an ally's set, unless its answer would empty its hand.
        if matches!(self.style, Style::Team) & trusts(view, owner) & (hand.size() != set.size()) {
            return None;
        }
        let unsplit = match self.style {
            Style::Greedy => None,
            _ => cheapest_answer(hand, top, set, Hand::exactly),
        };
        // `or_else` would not be inlined, and so not be compiled for the best instructions.
        if unsplit.is_some() { unsplit } else { cheapest_answer(hand, top, set, Hand::at_least) }
    }
}

impl Builtin<Baohuang> for Bot {
    #[inline(always)]
    fn choose(&mut self, view: &View<'_>, stream: &mut Stream) -> Action {
        match (view.board().opening.step, self.thresholds) {
            (Question::Play, _) => {
                self.play::<false>(view, stream).map_or(Action::Pass, Action::Play)
            }
            (_, Some(thresholds)) => thresholds.answer(view),
            (_, None) => random_answer(view, stream),
        }
    }
}

#[inline(never)]
fn random_answer(view: &View<'_>, stream: &mut Stream) -> Action {
    let legal = super::opening::answers(view.game(), view.question(), view.dealt_pile());
    legal[stream.below(legal.len())]
}

fn random(hand: Hand, to_beat: Option<Set>, stream: &mut Stream) -> Option<Set> {
    let Some(set) = to_beat else { return Some(hand.lead(stream.below(hand.leads()))) };
    // One past the last answer stands for passing.
    let choice = stream.below(hand.answers(set).count() + 1);
    hand.answers(set).nth(choice)
}

/// Whether the bot takes `other` for an ally. The emperor and the guard trust only seats known to
/// be one of those two, and a commoner trusts every other seat.
#[inline]
fn trusts(view: &View<'_>, other: Seat) -> bool {
    (view.role() != Role::Commoner) == view.is_known_crown(other)
}

/// All cards of the lowest rank, with the jokers too if that empties the hand. It has `top` top cards.
#[inline(always)]
fn lead_lowest(hand: Hand, top: usize) -> Set {
    let (rank, plain) =
        hand.at_least(1).next().map_or((Rank::BigJoker, 0), |rank| (rank, hand.count(rank)));
    if plain + hand.small_and_big() + top == hand.size() {
        Set::of(rank, plain, hand.count(Rank::SmallJoker), hand.count(Rank::BigJoker)).and_top(top)
    } else {
        Set::of(rank, plain, 0, 0)
    }
}

/// The answer to `set` with the fewest jokers, then without the top card, then with the fewest big jokers,
/// then with the lowest rank. `ranks(hand, n)` gives the ranks that may supply `n` non-joker cards:
/// [`Hand::exactly`] never splits a rank, and [`Hand::at_least`] may. The hand must be able to beat the set.
#[inline(always)]
fn cheapest_answer(
    hand: Hand,
    top: usize,
    set: Set,
    ranks: impl Fn(Hand, usize) -> Ranks,
) -> Option<Set> {
    let (smalls, bigs) = (hand.count(Rank::SmallJoker), hand.count(Rank::BigJoker));
    // Only big jokers cover small ones, and only the top card covers a big one.
    let covered = set.small_jokers() + (top & set.big_jokers());
    let needs_top = (set.big_jokers() > 0) | (covered > bigs);
    (covered..smalls + bigs + top + 1).find_map(|jokers| {
        let plain = set.size() - jokers;
        let rank = match plain {
            0 => Rank::BigJoker,
            _ => ranks(hand, plain).above(set.rank()).next()?,
        };
        let top = top & usize::from(needs_top | (jokers > smalls + bigs));
        let small = smalls.min(jokers - covered.max(top));
        Some(Set::of(rank, plain, small, jokers - top - small).and_top(top))
    })
}
