//! Cards as results name them and the report draws them.

use std::iter::repeat_n;

use super::notation::{Copies, first_copies};
use super::set::{Written, written};
use super::{Card, Rank, View};
use crate::game::{CardRow, Face, Ink, Lang, Vocabulary, say};

pub(super) const VOCABULARY: Vocabulary = Vocabulary { name, faces, ..Vocabulary::PLAIN };

fn name(label: &str, lang: Lang) -> Option<String> {
    let (Copies { rank, card, .. }, "") = first_copies(&label.to_ascii_lowercase())? else {
        return None;
    };
    Some(card.map_or(rank.name(lang), |card| card.name(lang))).filter(|_| label.contains('_'))
}

fn faces(hand: &str, lang: Lang) -> Vec<Face> {
    let hand = hand.to_ascii_lowercase();
    let all = hand.split(' ').filter_map(first_copies).map(|(copies, _)| copies);
    let copies = |Copies { rank, card, count }| repeat_n(face(rank, card, lang), count.into());
    all.flat_map(copies).collect()
}

/// Without its `card`, a rank has no suit.
fn face(rank: Rank, card: Option<Card>, lang: Lang) -> Face {
    let joker = |caption, ink| Face::new("★", caption, ink);
    match (rank, card) {
        (_, Some(Card::MARKED_JOKER)) => joker(say!(lang, "marked", "皇上"), Ink::Red),
        (_, Some(Card::MARKED_SMALL_JOKER)) => joker(say!(lang, "guard", "保牌"), Ink::Black),
        (Rank::BigJoker, _) => joker(say!(lang, "big", "大王"), Ink::Red),
        (Rank::SmallJoker, _) => joker(say!(lang, "small", "小王"), Ink::Black),
        (_, None) => Face::new(rank, "", Ink::Black),
        (_, Some(card)) => {
            let suits = [("♥", Ink::Red), ("♠", Ink::Black), ("♣", Ink::Black), ("♦", Ink::Red)];
            let (suit, ink) = suits[card.index() % 4];
            Face::new(rank, suit, ink)
        }
    }
}

/// The viewer's hand, and the set that it is to beat.
pub(super) fn table(view: &View<'_>, lang: Lang) -> Vec<CardRow> {
    let top = || Face::new("★", say!(lang, "top", "特画"), Ink::Blue);
    let drawn = |Written(rank)| rank.map_or_else(top, |rank| face(rank, None, lang));
    let hand = written(view.hand().cards(), view.hand().has_top_card()).map(drawn).collect();
    let to_beat = view.to_beat().map(|(seat, set)| CardRow {
        heading: say!(lang, "To beat, from seat {seat}", "要压的牌（玩家{seat}所出）"),
        groups: vec![written(set.cards(), set.has_top_card()).map(drawn).collect()],
    });
    let hand = CardRow { heading: say!(lang, "The hand", "手牌"), groups: vec![hand] };
    [hand].into_iter().chain(to_beat).collect()
}
