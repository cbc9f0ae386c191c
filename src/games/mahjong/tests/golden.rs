//! The first deals of seed 1, and each bot's play on them. These must never change.

use super::*;
use crate::game::{Builtin, Silent};

fn started(rules: &Mahjong, index: u64) -> State {
    let mut state = rules.dealt(1, index);
    rules.start(&mut state, &mut Silent);
    state
}

#[test]
fn the_first_deals_are_pinned() {
    let hands = |options, index| {
        started(&game(options), index).players.map(|player| player.hand.to_string()).join(" ")
    };
    let first = [hands("", 0), hands("", 1), hands("flowers=true", 0)];
    assert_eq!(
        first,
        [
            "3568m33799p4s245z5s 2467m28p4679s677z 1349m2p123567s26z 114477m55p1579s2z",
            "134679m2346p134s4m 89m12347p125789s 5m12688p24s23357z 3578p2479s12456z",
            "2689m13578p558s5z9p 158m1259p2677s56z 245m249p33458s46z 17m246p5699s3667z"
        ]
    );
    assert_eq!(hands("reserve=16 scoring=flat seven_pairs=false", 0), first[0]);
}

#[test]
fn each_bots_play_is_pinned() {
    let rules = game("");
    let endings = bots::BOTS.iter().filter(|info| info.params.is_empty()).map(|info| {
        let (mut bot, mut state) = (suite::bot(&rules, info.name).unwrap(), started(&rules, 0));
        let mut streams = [0, 1, 2, 3].map(|seat| Stream::for_bot(1, "mahjong", Seat::at(seat), 0));
        let mut table = suite::Choosing(|seat: Seat, view: &View<'_>| {
            bot.choose(view, &mut streams[seat.index()])
        });
        let Ok(()) = rules.play_out(&mut state, &mut table);
        let (discards, scores) = (state.board.discards.len(), state.outcome.scores);
        format!("{} {discards} {scores:?} {}", info.name, state.players[0].hand)
    });
    assert_eq!(
        endings.collect::<Vec<_>>(),
        [
            "useful-claim 52 [0, -1, 1, 0] 33389m33399p345s",
            "echo 84 [0, 0, 0, 0] 3568m33799p4s245z",
            "random 84 [0, 0, 0, 0] 366m57778p358s15z",
            "shanten 83 [0, 0, 0, 0] (7777p)3368m35p345s5z",
            "useful 33 [-1, 0, 1, 0] 33566m337799p44s",
            "shanten-claim 49 [-1, 3, -1, -1] [333p]55568m66p456s"
        ]
    );
}
