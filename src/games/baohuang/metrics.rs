//! What a deal and its play report.

use super::deal::{Case, Deal};
use super::state::State;
use super::{Card, Rank, SEATS};
use crate::game::{Chart, Metric, Row, Seats, metrics};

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
        .drawn(Chart::Map { columns: "suit", rows: "rank" })
        .fixed_by_deal();
    GUARD_RANK = Metric::label("guard_rank", "the rank that calls the guard", guard_ranks)
        .fixed_by_deal();
    SELF_GUARD_CARD =
        Metric::label("self_guard_card", "the card that makes a self-guard", self_guard_cards)
            .fixed_by_deal();
    CROWN_WIN = Metric::rate("crown_win", "the emperor's side wins").headline();
    DRAWN = Metric::rate("drawn", "nobody scores").headline();
    EMPEROR_SCORE = Metric::number("emperor_score", "the emperor's score").headline().drawn(Chart::Bars);
    EMPEROR_PLACE = Metric::number("emperor_place", "the emperor's place, from 1 to 5");
    TURNS = Metric::number("turns", "sets and passes in a game").length();
}

fn cases() -> Vec<String> {
    ["guard", "self_guard", "alone"].map(String::from).to_vec()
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
    cards.map(|card| card.to_string()).collect()
}

fn guard_ranks() -> Vec<String> {
    Rank::ALL.iter().rev().filter(|rank| rank.qualifies()).map(Rank::to_string).collect()
}

fn self_guard_cards() -> Vec<String> {
    cards_from(Card::SMALL_JOKER).map(|card| card.to_string()).collect()
}

#[inline]
pub(super) fn report_deal(deal: &Deal, row: &mut Row<'_>) {
    let case = match deal.case {
        Case::Guard(card) => {
            row.set(GUARD_SEAT, deal.guard.index() as i64);
            row.set(GUARD_CARD, (Card::DIAMOND_ACE.index() - card.index()) as i64);
            row.set(GUARD_RANK, (Rank::Ace.index() - card.rank().index()) as i64);
            0
        }
        Case::SelfGuard(card) => {
            row.set(SELF_GUARD_CARD, (Card::SMALL_JOKER.index() - card.index()) as i64);
            1
        }
        Case::Alone => 2,
    };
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
