//! What the toy game declares in its first release, and in a second one that adds to it. Most new
//! names are ones that Mahjong had first.

use crate::game::{BotInfo, GameInfo, Metric, Setting, Vocabulary};

pub const WINNER: usize = 0;
pub const DISCARDS: usize = 1;

const RANKS: Setting = Setting::whole("ranks", 10, [2, 100], "ranks of card");
const KEEPER: BotInfo = BotInfo::new("keeper", "keeps its card").with_params(&[MOOD]);
const MOOD: Setting = Setting::choice("mood", &["calm", "choosy"], "changes nothing");
const SWAPPER: BotInfo = BotInfo::new("swapper", "swaps a card in the lower half");
const BELOW: Setting = Setting::real("below", 0.5, [0.0, 1.0], "the share of ranks to swap");

fn winners<const COUNT: usize>() -> Vec<String> {
    ["first", "neither", "second", "flower"][..COUNT].iter().map(|&name| name.into()).collect()
}

const FIRST: GameInfo = GameInfo {
    name: "toy",
    title: "Toy",
    aliases: &["玩具"],
    summary: "the higher card wins",
    since: 1,
    options: &[RANKS],
    places: &[],
    bots: &[KEEPER, SWAPPER],
    metrics: &[Metric::label("winner", "who wins", winners::<3>)],
    vocabulary: Vocabulary::PLAIN,
};

const SECOND: GameInfo = GameInfo {
    options: &[Setting::real("flowers", 0.0, [0.0, 1.0], "the chance of a flower").since(2), RANKS],
    bots: &[
        KEEPER,
        SWAPPER.with_params(&[BELOW.since(2)]),
        BotInfo::new("useful", "swaps low cards").with_params(&[BELOW]).since(2),
        BotInfo::new("choosy", "the same, under a new name").with_params(&[BELOW]).since(2),
    ],
    metrics: &[
        Metric::label("winner", "who wins", winners::<4>),
        Metric::number("discards", "cards swapped").since(2, &[]),
        Metric::rate("flower", "a flower turns up").since(2, &["flowers"]),
        Metric::label("kongs", "a label, where Mahjong has a number", winners::<2>).since(2, &[]),
    ],
    ..FIRST
};

/// The third is the second as a game that is itself new in the second release.
pub const VERSIONS: [GameInfo; 3] = [FIRST, SECOND, GameInfo { since: 2, ..SECOND }];
