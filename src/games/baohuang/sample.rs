//! Drawing a whole position that fits one seat's view.
//!
//! The cards whose holders are known go to them, the played cards get random suits, and the rest
//! is shuffled into the hidden hands, where the fourth copy of the guard card finds its holder.
//! The result is kept only if the emperor would have shown that guard card and the game would
//! still be going, which gives a self-guard its true, small chance. Nothing is read into the
//! players' choices.

use std::array::from_fn;

use arrayvec::ArrayVec;

use super::deal::{Case, Deal, PACK_SIZE, hand_size};
use super::pile::{Piece, Pile};
use super::state::State;
use super::{Card, Hand, Rank, SEATS, View};
use crate::game::{Seat, Stream};

type Pieces = ArrayVec<Piece, PACK_SIZE>;

/// A random position in which the view's seat is to move.
pub(super) fn sample(view: &View<'_>, stream: &mut Stream) -> State {
    let known = Known::new(view);
    // The true deal fits, so some draw does. It takes about three tries.
    loop {
        let hands = known.draw_hands(view, stream);
        // Any of the four copies might be the one that a guard holds, and `stray` stands for them
        // all. There is only one way for the emperor to hold all four.
        if hands[view.emperor().index()] & known.stray != Pile::EMPTY && stream.below(4) > 0 {
            continue;
        }
        if let Some(state) = known.complete(view, hands) {
            return state;
        }
    }
}

/// What a seat knows of the five hands as they were dealt.
struct Known {
    /// The pieces that each seat is known to have been dealt.
    placed: [Pile; SEATS],
    /// The fourth copy of the guard card, while its holder is unknown. It has not been played.
    stray: Pile,
    /// Every other piece.
    loose: Pieces,
    played: [Hand; SEATS],
    /// For each rank, who has played a card of it beyond those placed: one entry a card.
    owed: [ArrayVec<Seat, 16>; Rank::ALL.len()],
}

impl Known {
    fn new(view: &View<'_>) -> Self {
        let (own, emperor) = (view.dealt_pile(), view.emperor());
        let mut placed = [Pile::EMPTY; SEATS];
        placed[view.seat().index()] = own;
        placed[emperor.index()] |= Pile::copies_of(Card::MARKED_JOKER);
        let mut stray = Pile::EMPTY;
        if let Some(card) = view.guard_card() {
            let copies = Pile::copies_of(card) - own;
            let shown = if view.seat() == emperor { 0 } else { 3 };
            placed[emperor.index()] |= copies.pieces().take(shown).collect();
            let fourth = copies - placed[emperor.index()];
            match view.guard() {
                Some(holder) => placed[holder.index()] |= fourth,
                None => stray = fourth,
            }
        }
        let loose = placed.iter().fold(Pile::PACK - stray, |loose, &pile| loose - pile);

        let played: [_; SEATS] = from_fn(|seat| view.played(Seat::at(seat)));
        let mut owed = from_fn(|_| ArrayVec::new());
        for seat in view.seats() {
            let (placed, played) = (placed[seat.index()].ranks(), played[seat.index()]);
            for (rank, owed) in Rank::ALL.into_iter().zip(&mut owed) {
                owed.extend((placed.count(rank)..played.count(rank)).map(|_| seat));
            }
        }
        Self { placed, stray, loose: loose.pieces().collect(), played, owed }
    }

    /// Five dealt hands that hold the placed and the played cards.
    fn draw_hands(&self, view: &View<'_>, stream: &mut Stream) -> [Pile; SEATS] {
        let (mut hands, mut loose, mut owed) = (self.placed, self.loose.clone(), self.owed.clone());
        let mut hidden: Pieces = self.stray.pieces().collect();
        stream.shuffle(&mut loose);
        for piece in loose {
            match owed[piece.card().rank().index()].pop() {
                Some(seat) => hands[seat.index()].insert(piece),
                None => hidden.push(piece),
            }
        }

        // Whoever was unmasked by playing the fourth copy has no card of its rank left.
        if let (Some(seat), Some(card)) = (view.board().unmasked, view.guard_card())
            && card.rank().qualifies()
        {
            let is_barred = |piece: &Piece| piece.card().rank() == card.rank();
            let barred: Pieces = hidden.iter().copied().filter(is_barred).collect();
            hidden.retain(|piece| !is_barred(piece));
            stream.shuffle(&mut hidden);
            fill(&mut hands, seat, &mut hidden);
            hidden.extend(barred);
        }
        stream.shuffle(&mut hidden);
        view.seats().for_each(|seat| fill(&mut hands, seat, &mut hidden));
        hands
    }

    /// The position that these dealt hands lead to, unless it contradicts the view.
    fn complete(&self, view: &View<'_>, hands: [Pile; SEATS]) -> Option<State> {
        let emperor = view.emperor();
        let case = Case::of(hands[emperor.index()], view.game().self_guards);
        if case.card() != view.guard_card() {
            return None;
        }
        let drew_stray = view.seats().find(|seat| hands[seat.index()] & self.stray != Pile::EMPTY);
        let guard = view.guard().or(drew_stray).unwrap_or(emperor);
        let state = State {
            deal: Deal { emperor, case, guard, hands },
            hands: from_fn(|seat| hands[seat].ranks().without(self.played[seat])),
            board: view.board().clone(),
            to_move: Some(view.seat()),
        };
        (!state.is_decided()).then_some(state)
    }
}

/// Brings a seat's dealt hand up to its full size from the end of `pieces`.
fn fill(hands: &mut [Pile; SEATS], seat: Seat, pieces: &mut Pieces) {
    let hand = &mut hands[seat.index()];
    let missing = hand_size(seat) - hand.len();
    *hand |= pieces.drain(pieces.len() - missing..).collect();
}
