//! What `search`, `review`, `advise --simulate` and `--less-luck` need of Mahjong.

use super::state::State;
use super::variant::Variant;
use super::{Action, Mahjong, Question, View, advice, described, faces, sample};
use crate::game::{
    AdviceQuery, CardRow, Describe, Described, Lang, MoveKind, Redraw, Review, Sample, Stream,
    Surroundings,
};

impl Sample for Mahjong {
    fn sample(view: &View<'_>, state: &mut State, stream: &mut Stream) {
        sample::sample(view, state, stream);
    }

    /// Leaves out pointless declarations, and the discards that take the hand further from a win,
    /// unless they head for seven pairs.
    fn shortlist(view: &View<'_>, actions: &mut Vec<Action>) {
        view.legal(actions);
        if view.question() == Some(Question::Turn) {
            let (hand, mut spare) =
                (view.hand(), view.rules().shapes.spares(&view.hand().concealed).kinds());
            let pairs = hand.all_tiles().at_least(2);
            if hand.melds().is_empty() && pairs.len() >= 4 {
                spare = spare | (hand.kinds() - pairs) | hand.all_tiles().at_least(3);
            }
            actions.retain(|action| match *action {
                Action::Discard(tile) => spare.contains(tile),
                Action::Ready(_) => view.rules().ready_multiplier > 1,
                _ => true,
            });
        }
    }
}

impl Redraw for Mahjong {
    fn redraw(state: &mut State, stream: &mut Stream) {
        stream.shuffle(state.wall.left());
    }
}

impl Describe for Mahjong {
    fn describe(
        &self,
        query: &AdviceQuery<'_>,
        surroundings: &Surroundings<'_>,
    ) -> Result<Described<Self>, String> {
        let holding = advice::read(&query.words.join(" "), query)?;
        let mut position = described::describe(self, holding, surroundings, query.lang, |_| {})?;
        position
            .moves
            .retain(|action| !matches!(action, Action::Ready(_)) || self.ready_multiplier > 1);
        Ok(position)
    }

    fn remove_unnamed(state: &mut State, count: usize) {
        described::remove_unnamed(state, count);
    }
}

impl Review for Mahjong {
    fn cards(view: &View<'_>, lang: Lang) -> Vec<CardRow> {
        faces::table(view, lang)
    }

    fn kind_of(view: &View<'_>, played: Action) -> MoveKind {
        kind_of(view, played)
    }
}

/// As [`Review::kind_of`].
pub(super) fn kind_of<R: Variant>(view: &View<'_, R>, played: Action) -> MoveKind {
    match view.question() {
        _ if matches!(played, Action::Fault(_)) => MoveKind::new("faults", "犯规"),
        _ if played == Action::Win => MoveKind::new("wins taken", "胡牌"),
        _ if view.actions().any(|action| action == Action::Win) => {
            MoveKind::new("wins declined", "能胡不胡")
        }
        Some(Question::Claim(_)) => MoveKind::new("claims", "吃碰杠"),
        _ if view.actions().any(|action| matches!(action, Action::Kong(_))) => {
            MoveKind::new("chances to kong", "是否开杠")
        }
        _ if view.shanten() <= 0 => MoveKind::new("discards when ready", "能听牌时打牌"),
        _ if view.shanten() == 1 => MoveKind::new("discards one from ready", "一向听打牌"),
        _ => MoveKind::new("earlier discards", "更早的打牌"),
    }
}
