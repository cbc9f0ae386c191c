//! The sorts of decision by which `paiju review` adds up a seat's losses.

use super::{Action, Baohuang, Question, Rank, Role, View, faces};
use crate::game::{CardRow, Lang, MoveKind, Review, Seat};

fn is_known_ally(view: &View<'_>, seat: Seat) -> bool {
    let all_are_known = view.is_unmasked() || view.guard_card().is_none();
    match view.role() {
        Role::Commoner => view.is_rebel(seat) || all_are_known && !view.is_known_crown(seat),
        _ => view.is_known_crown(seat),
    }
}

impl Review for Baohuang {
    fn cards(view: &View<'_>, lang: Lang) -> Vec<CardRow> {
        faces::table(view, lang)
    }

    fn kind_of(view: &View<'_>, played: Action) -> MoveKind {
        match (view.question(), view.to_beat()) {
            (Question::Throne, _) => MoveKind::new("answers on the throne", "登基或让位"),
            (Question::Solo | Question::Sides, _) => MoveKind::new("declarations", "表态"),
            (_, None) => MoveKind::new("leads", "领出"),
            _ if played == Action::Pass => MoveKind::new("passes", "不要"),
            (_, Some((owner, _))) if is_known_ally(view, owner) => {
                MoveKind::new("answers to an ally", "压己方的牌")
            }
            _ if let Action::Play(set) = played
                && set.plain() < set.size() =>
            {
                MoveKind::new("answers with a joker", "挂王压牌")
            }
            _ if let Action::Play(set) = played
                && set.plain() < view.hand().count(set.rank()) =>
            {
                MoveKind::new("answers that split a rank", "拆牌压牌")
            }
            _ if let Action::Play(set) = played
                && set.rank() >= Rank::Ace =>
            {
                MoveKind::new("answers with aces or 2s", "用A或2压牌")
            }
            _ if let Action::Play(set) = played
                && set.rank() >= Rank::Jack =>
            {
                MoveKind::new("answers with court cards", "用J、Q、K压牌")
            }
            _ => MoveKind::new("answers with low cards", "用小牌压牌"),
        }
    }
}
