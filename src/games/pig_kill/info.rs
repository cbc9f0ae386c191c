//! The options, places, bots and metrics, as users meet them.

use super::lineup::{self, Lineup};
use super::names::{card_named, face};
use crate::game::{
    BotInfo, Chart, GameInfo, MAX_SEATS, Metric, PlaceInfo, ROTATION, SEARCH, Setting, Vocabulary,
    metrics,
};

/// The names of the options that set the cards' weights, in the order of
/// [`Card::ALL`](super::Card::ALL).
pub(super) const WEIGHTS: [&str; 8] =
    ["strikes", "dodges", "peaches", "nullifies", "duels", "invasions", "crossbows", "arrows"];

const fn weight(card: usize, default: i64, meaning: &'static str) -> Setting {
    Setting::whole(WEIGHTS[card], default, [0, 1000], meaning)
}

// Positions in `INFO.places`. The rebels come last.
pub(super) const THE_LORD: usize = 0;
pub(super) const LOYALISTS: usize = 1;
pub(super) const LORD_SIDE: usize = 2;

metrics! {
    LORD_WIN = Metric::rate("lord_win", "the lord side wins").outcome();
    REBEL_WIN = Metric::rate("rebel_win", "the rebels win").outcome();
    UNFINISHED = Metric::rate("unfinished", "nobody has won after max_turns").cut_off_by("max_turns");
    TURNS = Metric::number("turns", "turns in a game").length();
    SURVIVORS = Metric::number("survivors", "pigs alive at the end").drawn(Chart::Bars);
    LORD_KILLED_LOYALIST =
        Metric::rate("lord_killed_loyalist", "the lord kills a loyalist").headline();
    SEATING = Metric::label(
        "seating",
        "the roles from seat 1: M lord, Z loyalist, F rebel",
        Lineup::names,
    )
    .fixed_by_deal();
    LORD_STRIKES = dealt("lord_strikes", "Strikes among the lord's first four cards");
    _LORD_DODGES = dealt("lord_dodges", "Dodges among the lord's first four cards");
    _LORD_PEACHES = dealt("lord_peaches", "Peaches among the lord's first four cards");
    _LORD_NULLIFIES = dealt("lord_nullifies", "Nullifies among the lord's first four cards");
    _LORD_DUELS = dealt("lord_duels", "Duels among the lord's first four cards");
    _LORD_INVASIONS = dealt("lord_invasions", "Invasions among the lord's first four cards");
    _LORD_CROSSBOWS = dealt("lord_crossbows", "Crossbows among the lord's first four cards");
    LORD_ARROWS = dealt("lord_arrows", "Arrows among the lord's first four cards");
    SEAT_2_ROLE = role("seat_2_role", "the role of the pig after the lord").fixed_by_deal();
    FIRST_DEATH = role("first_death", "the role of the first pig to die");
    FIRST_DEATH_TURN = played("first_death_turn", "the turn of the first death");
    LORD_HEALTH = played("lord_health", "the lord's health at the end");
    _ROTATION = ROTATION;
}

const fn played(name: &'static str, meaning: &'static str) -> Metric<'static> {
    Metric::number(name, meaning).drawn(Chart::Bars).since(2, &[])
}

const fn dealt(name: &'static str, meaning: &'static str) -> Metric<'static> {
    played(name, meaning).fixed_by_deal()
}

/// A label whose names are in the order of [`Role`](super::Role).
const fn role(name: &'static str, meaning: &'static str) -> Metric<'static> {
    let roles = || ["lord", "loyalist", "rebel"].map(String::from).to_vec();
    Metric::label(name, meaning, roles).drawn(Chart::Bars).since(2, &[])
}

pub(super) const INFO: GameInfo = GameInfo {
    name: "pig-kill",
    title: "Pig Kill",
    aliases: &["猪国杀"],
    summary: "a lord and his hidden loyalists fight hidden rebels, in a cut-down Sanguosha",
    since: 1,
    options: &[
        Setting::whole("pigs", 5, [2, MAX_SEATS as i64], "pigs at the table"),
        Setting::derived(
            "rebels",
            "half the pigs, rounded down",
            [0, MAX_SEATS as i64 - 1],
            "how many of the pigs are rebels",
        ),
        Setting::text(
            "lineup",
            lineup::SHUFFLED,
            "shuffled, or a letter for each seat as in MZFFZ",
            lineup::normalize,
            "who sits where (M lord, Z loyalist, F rebel); letters also set pigs and rebels",
        ),
        weight(0, 30, "weight of Strike (K) among the cards drawn"),
        weight(1, 15, "weight of Dodge (D)"),
        weight(2, 8, "weight of Peach (P)"),
        weight(3, 4, "weight of Nullify (J)"),
        weight(4, 3, "weight of Duel (F)"),
        weight(5, 3, "weight of Invasion (N)"),
        weight(6, 2, "weight of Crossbow (Z)"),
        weight(7, 1, "weight of Arrows (W)"),
        Setting::whole(
            "max_turns",
            10_000,
            [1, 1_000_000],
            "turns after which a game counts as unfinished",
        ),
    ],
    places: &[
        PlaceInfo { name: "lord", meaning: "the lord, in seat 1", parts: &[] },
        PlaceInfo { name: "loyalists", meaning: "the lord's hidden allies", parts: &[] },
        PlaceInfo {
            name: "lord-side",
            meaning: "the lord and the loyalists",
            parts: &["lord", "loyalists"],
        },
        PlaceInfo { name: "rebels", meaning: "the pigs who win when the lord dies", parts: &[] },
    ],
    bots: &[
        BotInfo::new("script", "the contest's pigs: plays the leftmost card that it has a use for"),
        BotInfo::new("random", "any legal action, all equally likely"),
        super::careful::INFO,
        SEARCH,
    ],
    metrics: METRICS,
    vocabulary: Vocabulary {
        faces: |hand, lang| {
            hand.chars()
                .filter_map(|letter| Some(face(card_named(&letter.to_string())?, lang)))
                .collect()
        },
        ..Vocabulary::PLAIN
    },
};
