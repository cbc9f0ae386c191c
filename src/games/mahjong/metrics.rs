//! What a game of Mahjong reports. `mahjong-official` has most of these metrics too.

use super::Pattern;
use super::state::{SEATS, State, others};
use crate::game::{Chart, Metric, ROTATION, Row, Seat, Seats, metrics};

metrics! {
    SEAT_1_WIN = Metric::rate("seat_1_win", "East, the dealer, wins").outcome();
    _SEAT_2_WIN = Metric::rate("seat_2_win", "South wins").outcome();
    _SEAT_3_WIN = Metric::rate("seat_3_win", "West wins").outcome();
    _SEAT_4_WIN = Metric::rate("seat_4_win", "North wins").outcome();
    SEAT_1_SCORE = Metric::number("seat_1_score", "East's score");
    _SEAT_2_SCORE = Metric::number("seat_2_score", "South's score");
    _SEAT_3_SCORE = Metric::number("seat_3_score", "West's score");
    _SEAT_4_SCORE = Metric::number("seat_4_score", "North's score");
    DRAWN = Metric::rate("drawn", "the wall runs out and nobody wins").outcome();
    SELF_DRAW = Metric::rate("self_draw", "a win is on the winner's own draw").headline();
    DISCARDS = Metric::number("discards", "tiles discarded in a game").length();
    CLAIMS = Metric::number("claims", "chows, pungs and kongs made from discards");
    KONGS = Metric::number("kongs", "kongs in a game");
    READY = Metric::number("ready", "other seats that end one tile from a win");
    DEAL_SHANTEN = Metric::number("deal_shanten", "shanten of East's first 14 tiles").fixed_by_deal();
    PATTERN = Metric::label("pattern", "the winning hand's pattern", pattern_names).drawn(Chart::Bars);
    SEAT_1_SHANTEN = optional("seat_1_shanten", "shanten of East's first 13 tiles").fixed_by_deal();
    _SEAT_2_SHANTEN = optional("seat_2_shanten", "shanten of South's first 13 tiles").fixed_by_deal();
    _SEAT_3_SHANTEN = optional("seat_3_shanten", "shanten of West's first 13 tiles").fixed_by_deal();
    SEAT_4_SHANTEN = optional("seat_4_shanten", "shanten of North's first 13 tiles").fixed_by_deal();
    WINNER = seat_label("winner", "the winner's seat");
    DEALT_IN = seat_label("dealt_in", "the seat whose tile was won on");
    VALUE = optional("value", "what each payer pays the winner");
    WINNER_MELDS = optional("winner_melds", "the winner's melds, concealed kongs too");
    _ROTATION = ROTATION;
}

const fn optional(name: &'static str, meaning: &'static str) -> Metric<'static> {
    Metric::number(name, meaning).drawn(Chart::Bars).since(2, &[])
}

pub(super) const fn seat_label(name: &'static str, meaning: &'static str) -> Metric<'static> {
    let seats = || Seats::all(SEATS).map(|seat| seat.to_string()).collect();
    Metric::label(name, meaning, seats).drawn(Chart::Bars).since(2, &[])
}

fn pattern_names() -> Vec<String> {
    Pattern::ALL.iter().map(|pattern| pattern.name().into()).collect()
}

/// Sets the metrics up to `deal_shanten`, given which of the seats that did not win count as ready.
#[inline]
pub(super) fn write_shared(state: &State, row: &mut Row<'_>, is_ready: impl Fn(Seat) -> bool) {
    let outcome = &state.outcome;
    let (mut claims, mut kongs, mut ready) = (0, 0, 0);
    for (seat, player) in Seats::all(SEATS).zip(&state.players) {
        row.set(SEAT_1_WIN + seat.index(), outcome.winners.has(seat));
        row.set(SEAT_1_SCORE + seat.index(), outcome.scores[seat.index()]);
        ready += i64::from(!outcome.winners.has(seat) & is_ready(seat));
        for meld in player.hand.melds() {
            claims += i64::from(meld.is_exposed());
            kongs += i64::from(meld.is_kong());
        }
    }
    let is_won = outcome.winners != Seats::NONE;
    row.set(DRAWN, !is_won && outcome.at_fault.is_none());
    row.set(DISCARDS, state.board.discards.len() as i64);
    row.set(CLAIMS, claims);
    row.set(KONGS, kongs);
    row.set(READY, ready);
    if let Some(shanten) = state.deal_shanten {
        row.set(DEAL_SHANTEN, shanten);
    }
    if is_won {
        row.set(SELF_DRAW, outcome.offer.is_none());
    }
}

/// The winner. Of several it is the first in playing order, as for the pattern.
pub(super) fn winner(state: &State) -> Option<Seat> {
    let outcome = &state.outcome;
    match outcome.offer {
        Some(offer) => others(offer.seat).into_iter().find(|&seat| outcome.winners.has(seat)),
        None => Seats::all(SEATS).find(|&seat| outcome.winners.has(seat)),
    }
}

/// The value of an optional metric other than `value`.
pub(super) fn shared_optional(state: &State, metric: usize) -> Option<i64> {
    match metric {
        SEAT_1_SHANTEN..=SEAT_4_SHANTEN => state
            .deal_shanten
            .and(Some(i64::from(state.first_distances[metric - SEAT_1_SHANTEN]) - 1)),
        WINNER => Some(winner(state)?.index() as i64),
        DEALT_IN => Some(state.outcome.offer?.seat.index() as i64),
        WINNER_MELDS => Some(state.player(winner(state)?).hand.melds().len() as i64),
        _ => None,
    }
}
