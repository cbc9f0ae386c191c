//! What players call the cards, the roles and the moves.

use super::{Action, Card, Role};
use crate::game::{Face, Ink, Lang, say};

/// Short names, and the names that the cards have in Sanguosha.
const NICKNAMES: [(&str, Card); 7] = [
    ("无懈", Card::Nullify),
    ("南猪", Card::Invasion),
    ("南蛮", Card::Invasion),
    ("南蛮入侵", Card::Invasion),
    ("连弩", Card::Crossbow),
    ("诸葛连弩", Card::Crossbow),
    ("万箭", Card::Arrows),
];

/// The card with this letter, or this name in either language, in any case.
pub(super) fn card_named(typed: &str) -> Option<Card> {
    let is_named = |card| {
        NICKNAMES.contains(&(typed, card))
            || [Lang::En, Lang::Zh]
                .iter()
                .any(|&lang| card_name(card, lang).eq_ignore_ascii_case(typed))
    };
    let mut cards = Card::ALL.into_iter();
    match typed.as_bytes() {
        [letter] => cards.find(|card| card.letter() == char::from(letter.to_ascii_uppercase())),
        _ => cards.find(|&card| is_named(card)),
    }
}

pub(super) fn card_name(card: Card, lang: Lang) -> String {
    match card {
        Card::Strike => say!(lang, "Strike", "杀"),
        Card::Dodge => say!(lang, "Dodge", "闪"),
        Card::Peach => say!(lang, "Peach", "桃"),
        Card::Nullify => say!(lang, "Nullify", "无懈可击"),
        Card::Duel => say!(lang, "Duel", "决斗"),
        Card::Invasion => say!(lang, "Invasion", "南猪入侵"),
        Card::Crossbow => say!(lang, "Crossbow", "猪哥连弩"),
        Card::Arrows => say!(lang, "Arrows", "万箭齐发"),
    }
}

/// A card as the report draws it, with the letter by which it is typed.
pub(super) fn face(card: Card, lang: Lang) -> Face {
    let ink = match card {
        Card::Strike => Ink::Black,
        Card::Dodge => Ink::Blue,
        Card::Peach => Ink::Red,
        _ => Ink::Green,
    };
    Face::new(card_name(card, lang), card.letter(), ink)
}

/// One card in a sentence: "a Strike", "an Invasion", "Arrows".
pub(super) fn a_card(card: Card, lang: Lang) -> String {
    let name = card_name(card, lang);
    match card {
        Card::Arrows => name,
        Card::Invasion => say!(lang, "an {name}", "{name}"),
        _ => say!(lang, "a {name}", "{name}"),
    }
}

pub(super) fn role_name(role: Role, lang: Lang) -> String {
    match role {
        Role::Lord => say!(lang, "lord", "主猪"),
        Role::Loyalist => say!(lang, "loyalist", "忠猪"),
        Role::Rebel => say!(lang, "rebel", "反猪"),
    }
}

/// A role in a sentence: "the lord", "a rebel".
pub(super) fn a_role(role: Role, lang: Lang) -> String {
    let name = role_name(role, lang);
    match role {
        Role::Lord => say!(lang, "the {name}", "{name}"),
        _ => say!(lang, "a {name}", "{name}"),
    }
}

/// An action as it is typed.
pub(super) fn spell(action: Action, lang: Lang) -> String {
    let card = match action {
        Action::Pass => return say!(lang, "{action}", "不出"),
        Action::Duel(target) => return say!(lang, "{action}", "决斗 {target}"),
        Action::Strike => Card::Strike,
        Action::Dodge => Card::Dodge,
        Action::Peach => Card::Peach,
        Action::Nullify => Card::Nullify,
        Action::Invasion => Card::Invasion,
        Action::Crossbow => Card::Crossbow,
        Action::Arrows => Card::Arrows,
    };
    card_name(card, lang).to_lowercase()
}

pub(super) fn listed(items: impl IntoIterator<Item = String>, lang: Lang) -> String {
    items.into_iter().collect::<Vec<_>>().join(&say!(lang, ", ", "、"))
}
