//! The sorts of decision by which `paiju review` adds up a pig's losses.

use super::{Action, PigKill, Question, Role, Side, View, names};
use crate::game::{CardRow, Lang, MoveKind, Review, Seat, say};

/// Whether a pig's role is known, or it has shown a side, and that side is the viewer's.
fn is_ally(view: &View<'_>, seat: Seat) -> bool {
    let side_of = |role| if role == Role::Rebel { Side::Rebels } else { Side::Lord };
    view.known_role(seat).map(side_of).or(view.standing(seat).side()) == Some(view.side())
}

impl Review for PigKill {
    fn cards(view: &View<'_>, lang: Lang) -> Vec<CardRow> {
        let hand = view.hand().map(|card| names::face(card, lang)).collect();
        vec![CardRow { heading: say!(lang, "The hand", "手牌"), groups: vec![hand] }]
    }

    fn kind_of(view: &View<'_>, played: Action) -> MoveKind {
        let attack = |target| match is_ally(view, target) {
            true => MoveKind::new("attacks on an ally", "攻击己方"),
            false => MoveKind::new("other Strikes and Duels", "其他的杀和决斗"),
        };
        match (view.question(), played) {
            (Some(Question::Turn), Action::Strike) => attack(view.pig(view.seat()).neighbour()),
            (Some(Question::Turn), Action::Duel(target)) => attack(target),
            (Some(Question::Turn), Action::Invasion | Action::Arrows) => {
                MoveKind::new("Invasions and Arrows", "南猪入侵和万箭齐发")
            }
            (Some(Question::Turn), Action::Pass) => MoveKind::new("ends of a turn", "结束回合"),
            (Some(Question::Turn), _) => MoveKind::new("Peaches and Crossbows", "桃和猪哥连弩"),
            (Some(Question::Nullify { .. }), _) => MoveKind::new("chances to nullify", "是否无懈"),
            _ => MoveKind::new("defences", "防御"),
        }
    }
}
