//! What a deal and its play report.

use super::deal::{Case, Deal};
use super::pile::Pile;
use super::state::State;
use super::{Baohuang, Card, Rank, SEATS};
use crate::game::{Chart, Metric, ROTATION, Row, Seat, Seats, metrics, places_after};

metrics! {
    GUARD = Metric::rate("guard", "another seat is the emperor's guard").headline().fixed_by_deal();
    SELF_GUARD = Metric::rate("self_guard", "the emperor is his own guard")
        .headline()
        .fixed_by_deal();
    ALONE = Metric::rate("alone", "the emperor has no guard card").headline().fixed_by_deal();
    CASE = Metric::label("case", "guard, self_guard or alone", cases).fixed_by_deal();
    EMPEROR_SEAT = Metric::label("emperor_seat", "the emperor's seat", seats).fixed_by_deal();
    GUARD_SEAT = Metric::label("guard_seat", "the guard's seat, when there is a guard", seats)
        .fixed_by_deal();
    GUARD_CARD = Metric::label("guard_card", "the card that calls the guard", guard_cards)
        .headline()
        .drawn(Chart::Map { columns: "suit", rows: "card rank" })
        .fixed_by_deal();
    GUARD_RANK = Metric::label("guard_rank", "the rank that calls the guard", guard_ranks)
        .fixed_by_deal();
    SELF_GUARD_CARD =
        Metric::label("self_guard_card", "the card that makes a self-guard", self_guard_cards)
            .fixed_by_deal();
    CROWN_WIN = Metric::rate("crown_win", "the emperor's side wins").outcome();
    DRAWN = Metric::rate("drawn", "nobody scores").outcome();
    EMPEROR_SCORE = Metric::number("emperor_score", "the emperor's score").headline().drawn(Chart::Bars);
    EMPEROR_PLACE = Metric::number("emperor_place", "the emperor's place, from 1 to 5");
    TURNS = Metric::number("turns", "sets and passes in a game").length();
    EMPEROR_JOKERS = dealt("emperor_jokers", "the emperor's jokers, the marked one too");
    EMPEROR_TWOS = dealt("emperor_twos", "the emperor's 2s");
    GUARD_JOKERS = dealt("guard_jokers", "the guard's jokers, when there is a guard");
    GUARD_TWOS = dealt("guard_twos", "the guard's 2s, when there is a guard");
    GUARD_DISTANCE = dealt("guard_distance", "how many seats after the emperor the guard sits, when there is one");
    GUARD_PLACE = played("guard_place", "the guard's place, from 1 to 5, when there is a guard");
    SEAT_1_SCORE = played("seat_1_score", "the score of seat 1");
    _SEAT_2_SCORE = played("seat_2_score", "the score of seat 2");
    _SEAT_3_SCORE = played("seat_3_score", "the score of seat 3");
    _SEAT_4_SCORE = played("seat_4_score", "the score of seat 4");
    SEAT_5_SCORE = played("seat_5_score", "the score of seat 5");
    FIRST_OUT = Metric::label("first_out", "who goes out first", roles).drawn(Chart::Bars).since(2, &[]);
    ROTATED = ROTATION;
    HOLDER_SEAT = Metric::label("holder_seat", "the seat that is dealt the marked joker", seats).fixed_by_deal().since(2, &[]);
    HOLDER_POWER = dealt("holder_power", "the power of the hand that is dealt the marked joker");
    HOLDER_CASE = Metric::label("holder_case", "the case that this hand would have", cases).fixed_by_deal().since(2, &[]);
    HOLDER_SCORE = played("holder_score", "the score of the seat that is dealt the marked joker");
    ABDICATED = Metric::rate("abdicated", "the throne is handed on").headline().since(2, &["abdicate"]);
    ABDICATIONS = Metric::number("abdications", "abdications in a deal").drawn(Chart::Bars).since(2, &["abdicate"]);
    FORCED = Metric::rate("forced", "all five seats abdicate").since(2, &["abdicate"]);
    SOLO_SECRET = Metric::rate("solo_secret", "the emperor goes alone in secret").since(2, &["declare"]);
    SOLO_OPEN = Metric::rate("solo_open", "the emperor goes alone openly").since(2, &["declare"]);
    OPEN_GUARD = Metric::rate("open_guard", "the guard declares").since(2, &["declare"]);
    REBELS = Metric::number("rebels", "commoners who declare").since(2, &["declare"]);
    REBELLION = Metric::rate("rebellion", "enough commoners declare to make a rebellion").since(2, &["declare"]);
    DOUBLED = Metric::rate("doubled", "the stake is doubled").headline().since(2, &["declare"]);
}

/// Whether a metric means anything under these rules.
pub(super) fn is_reported(rules: &Baohuang, metric: usize) -> bool {
    match metric {
        ABDICATED..=FORCED => rules.abdicate,
        SOLO_SECRET..=DOUBLED => rules.rebels_needed.is_some(),
        _ => rules.play || METRICS[metric].fixed_by_deal,
    }
}

/// Whether the deal fixes a metric under these rules. Bots may hand the throne on, and give up a guard.
pub(super) fn is_fixed(rules: &Baohuang, metric: usize) -> bool {
    match metric {
        ROTATED | HOLDER_SEAT..=HOLDER_CASE => true,
        _ if rules.abdicate => false,
        ALONE | EMPEROR_SEAT | EMPEROR_JOKERS | EMPEROR_TWOS => true,
        _ => METRICS[metric].fixed_by_deal && (rules.marked || rules.rebels_needed.is_none()),
    }
}

const fn played(name: &'static str, meaning: &'static str) -> Metric<'static> {
    Metric::number(name, meaning).drawn(Chart::Bars).since(2, &[])
}

const fn dealt(name: &'static str, meaning: &'static str) -> Metric<'static> {
    played(name, meaning).fixed_by_deal()
}

fn roles() -> Vec<String> {
    ["emperor", "guard", "commoner"].map(String::from).to_vec()
}

fn cases() -> Vec<String> {
    Case::NAMES.map(String::from).to_vec()
}

fn seats() -> Vec<String> {
    Seats::all(SEATS).map(|seat| seat.to_string()).collect()
}

/// The cards from `first` on, in display order.
fn cards_from(first: Card) -> impl Iterator<Item = Card> {
    (0..=first.index()).rev().map(Card::at)
}

fn guard_cards() -> Vec<String> {
    let cards = cards_from(Card::DIAMOND_ACE).filter(|card| card.rank().qualifies());
    cards.chain([Card::MARKED_SMALL_JOKER]).map(|card| card.to_string()).collect()
}

fn guard_ranks() -> Vec<String> {
    let ranks = Rank::ALL.iter().rev().filter(|rank| rank.qualifies());
    ranks.chain([&Rank::SmallJoker]).map(Rank::to_string).collect()
}

fn self_guard_cards() -> Vec<String> {
    cards_from(Card::SMALL_JOKER)
        .chain([Card::MARKED_SMALL_JOKER])
        .map(|card| card.to_string())
        .collect()
}

#[inline]
pub(super) fn report_deal(deal: &Deal, row: &mut Row<'_>) {
    // The marked small joker comes last in each list of names. Its difference wraps round to a large number.
    let position = |first: usize, own: usize, last: usize| first.wrapping_sub(own).min(last) as i64;
    match deal.case {
        Case::Guard(card) => {
            row.set(GUARD_SEAT, deal.guard.index() as i64);
            row.set(GUARD_CARD, position(Card::DIAMOND_ACE.index(), card.index(), 44));
            row.set(GUARD_RANK, position(Rank::Ace.index(), card.rank().index(), 11));
        }
        Case::SelfGuard(card) => {
            row.set(SELF_GUARD_CARD, position(Card::SMALL_JOKER.index(), card.index(), 53))
        }
        Case::Alone => {}
    }
    let case = deal.case.index() as i64;
    row.set(CASE, case);
    row.set(GUARD, case == 0);
    row.set(SELF_GUARD, case == 1);
    row.set(ALONE, case == 2);
    row.set(EMPEROR_SEAT, deal.emperor.index() as i64);
}

#[inline]
pub(super) fn report_play(state: &State, row: &mut Row<'_>) {
    let emperor = state.deal.emperor;
    let score = state.score(emperor);
    row.set(CROWN_WIN, score > 0);
    row.set(DRAWN, score == 0);
    row.set(EMPEROR_SCORE, score);
    row.set(EMPEROR_PLACE, state.board.places[emperor.index()]);
    row.set(TURNS, state.board.turns);
}

/// Whether any of these metrics needs more of a deal than the emperor's hand and the guard's seat.
pub(super) fn need_all_hands(metrics: &[usize]) -> bool {
    metrics.contains(&GUARD_JOKERS) || metrics.contains(&GUARD_TWOS)
}

#[inline]
pub(super) fn optional(rules: &Baohuang, state: &State, metric: usize) -> Option<i64> {
    let (deal, places) = (&state.deal, &state.board.places);
    let guard = deal.has_guard().then_some(deal.guard);
    let held = |seat: Seat, cards: Pile| (deal.hands[seat.index()] & cards).len() as i64;
    let holders = || deal.hands[deal.first_holder.index()] | Pile::copies_of(Card::MARKED_JOKER);
    let opening = &state.board.opening;
    match metric {
        HOLDER_SEAT => Some(deal.first_holder.index() as i64),
        HOLDER_POWER => Some(holders().power() as i64),
        HOLDER_CASE => Some(rules.case_of(holders()).index() as i64),
        HOLDER_SCORE => Some(state.score(deal.first_holder)),
        ABDICATED => Some((opening.abdications > 0).into()),
        ABDICATIONS => Some(opening.abdications.into()),
        FORCED => Some(opening.is_forced().into()),
        SOLO_SECRET => Some(state.secrets.solo.into()),
        SOLO_OPEN => Some(opening.open_solo.into()),
        OPEN_GUARD => Some(opening.open_guard.into()),
        REBELS => Some(opening.rebels.0.count_ones().into()),
        REBELLION => Some(opening.rebellion.into()),
        DOUBLED => Some((opening.stake() == 2).into()),
        EMPEROR_JOKERS => Some(held(deal.emperor, Pile::JOKERS)),
        EMPEROR_TWOS => Some(held(deal.emperor, Pile::of_rank(Rank::Two))),
        GUARD_JOKERS => Some(held(guard?, Pile::JOKERS)),
        GUARD_TWOS => Some(held(guard?, Pile::of_rank(Rank::Two))),
        GUARD_DISTANCE => Some(places_after(deal.emperor, guard?, SEATS) as i64),
        GUARD_PLACE => Some(places[guard?.index()].into()),
        SEAT_1_SCORE..=SEAT_5_SCORE => Some(state.score(Seat::at(metric - SEAT_1_SCORE))),
        FIRST_OUT => {
            let first = Seats::all(SEATS).find(|seat| places[seat.index()] == 1)?;
            Some([deal.emperor, deal.guard].iter().position(|&seat| seat == first).unwrap_or(2)
                as i64)
        }
        _ => None,
    }
}
