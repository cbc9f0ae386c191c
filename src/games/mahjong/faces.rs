//! Tiles and tables as the report draws them.

use super::variant::Variant;
use super::{Suit, Tile, View, notation, wording};
use crate::game::{CardRow, Face, Ink, Lang, Seat, Vocabulary, say};

/// What the two Mahjongs share. Each names its own patterns.
pub(super) const VOCABULARY: Vocabulary = Vocabulary {
    seats: wording::HONOURS.split_at(4).0,
    faces: |hand, lang| faces(notation::tiles(hand).unwrap_or_default(), lang),
    ..Vocabulary::PLAIN
};

fn face(tile: Tile, lang: Lang) -> Face {
    let (suit, rank) = (tile.suit() as usize, tile.rank());
    let (english, ink) = match tile.suit() {
        Suit::Honours => {
            let dragons = [Ink::Blue, Ink::Green, Ink::Red];
            (wording::HONOURS[rank - 1], rank.checked_sub(5).map_or(Ink::Black, |at| dragons[at]))
        }
        _ => [("char", Ink::Red), ("dot", Ink::Blue), ("bam", Ink::Green)]
            .get(suit)
            .map_or(("flower", Ink::Black), |&own| own),
    };
    match (notation::chinese_names(tile), lang) {
        (Some((_, character)), Lang::En) => Face::new(character, english, ink),
        (Some((_, character)), Lang::Zh) => Face::new(character, "", ink),
        (None, Lang::En) => Face::new(rank, english, ink),
        (None, Lang::Zh) => Face::new(notation::NUMERALS[rank - 1], ["万", "饼", "条"][suit], ink),
    }
}

fn faces(tiles: impl IntoIterator<Item = Tile>, lang: Lang) -> Vec<Face> {
    tiles.into_iter().map(|tile| face(tile, lang)).collect()
}

/// A seat's melds. Those of a concealed kong that the viewer cannot see are blank.
fn melds<R: Variant>(view: &View<'_, R>, seat: Seat, lang: Lang) -> Vec<Vec<Face>> {
    let blank = || vec![Face::new("?", "", Ink::Black); 4];
    let melds = view.melds(seat);
    melds.map(|meld| meld.lowest().map_or_else(blank, |_| faces(meld.tiles(), lang))).collect()
}

/// The viewer's hand with its melds and the tile drawn, and then what each seat has laid down.
pub(super) fn table<R: Variant>(view: &View<'_, R>, lang: Lang) -> Vec<CardRow> {
    let hand = view.hand();
    let held = [faces(hand.held(), lang), faces(hand.drawn(), lang)];
    let heading = match hand.drawn() {
        Some(_) => say!(lang, "The hand, with the tile drawn last", "手牌（最后一张是刚摸到的）"),
        None => say!(lang, "The hand", "手牌"),
    };
    let mut rows =
        vec![CardRow { heading, groups: [melds(view, view.seat(), lang), held.into()].concat() }];
    for seat in view.seats() {
        let wind = wording::wind(seat.index(), lang);
        if seat != view.seat() {
            let heading = say!(lang, "{wind}'s melds", "{wind}家的副露");
            rows.push(CardRow { heading, groups: melds(view, seat, lang) });
        }
        let gone =
            view.discards().iter().filter(|own| own.seat == seat && own.claimed_by.is_none());
        let heading = say!(lang, "{wind}'s discards", "{wind}家的牌河");
        rows.push(CardRow { heading, groups: vec![faces(gone.map(|own| own.tile), lang)] });
    }
    rows
}
