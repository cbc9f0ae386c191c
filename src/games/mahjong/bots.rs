//! The built-in bots, levels 0 to 5.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::hand::Concealed;
use super::shanten::Spares;
use super::tile::KINDS;
use super::{Action, Hand, Kinds, Mahjong, Offer, Question, Tile, View};
use crate::game::{BotInfo, Builtin, SEARCH, Stream};

/// How a bot picks its discard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Discarding {
    Drawn,
    AnyTile,
    AnySpare,
    MostUseful,
}

/// A built-in bot. Each takes every win.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bot {
    discarding: Discarding,
    claims: bool,
}

pub(super) const ECHO: BotInfo = BotInfo::new("echo", "discards the tile that it drew");
pub(super) const RANDOM: BotInfo = BotInfo::new("random", "discards a random tile");

pub(super) const BOTS: &[BotInfo] = &[
    BotInfo::new(
        "useful-claim",
        "keeps nearest to a win with the most useful draws, and claims a chow or pung that brings it nearer",
    ),
    ECHO,
    RANDOM,
    BotInfo::new("shanten", "discards at random among the tiles that keep it nearest to a win"),
    BotInfo::new(
        "useful",
        "keeps nearest to a win, by the discard that leaves the most useful draws",
    ),
    BotInfo::new(
        "shanten-claim",
        "keeps nearest to a win by any such discard, and claims a chow or pung that brings it nearer",
    ),
    SEARCH,
];

impl Bot {
    pub(super) fn named(name: &str) -> Option<Self> {
        let (discarding, claims) = match name {
            "echo" => (Discarding::Drawn, false),
            "random" => (Discarding::AnyTile, false),
            "shanten" => (Discarding::AnySpare, false),
            "useful" => (Discarding::MostUseful, false),
            "shanten-claim" => (Discarding::AnySpare, true),
            "useful-claim" => (Discarding::MostUseful, true),
            _ => return None,
        };
        Some(Self { discarding, claims })
    }

    #[inline(always)]
    fn turn(self, view: &View<'_>, stream: &mut Stream) -> Action {
        let (player, hand, rules) = (view.player(), view.hand(), view.rules());
        if view.has_drawn_win() {
            return Action::Win;
        }
        match (self.discarding, hand.drawn()) {
            (Discarding::Drawn, Some(drawn)) => return Action::Discard(drawn),
            (Discarding::Drawn | Discarding::AnyTile, _) => return any_discard(hand, stream),
            _ => {}
        }
        let spares = rules.shapes.spares(&hand.concealed);
        let kongs = view.own_kongs();
        if !kongs.is_empty() {
            let after = |tile| rules.shapes.distance(&hand.concealed.after_own_kong(tile));
            if let Some(tile) = kongs.filter(|tile| after(tile) <= spares.distance).pick(stream) {
                return Action::Kong(tile);
            }
        }
        let choices = match self.discarding {
            Discarding::MostUseful => most_useful(view, &spares),
            _ => spares.kinds(),
        };
        // A claim can leave a complete hand, which has no spare tile and yet may not win.
        let tile = choices.pick(stream).or_else(|| hand.kinds().pick(stream));
        let tile = tile.expect("a hand holds a tile");
        if rules.ready_multiplier > 1 && spares.distance <= 1 && player.may_declare(rules, tile) {
            Action::Ready(tile)
        } else {
            Action::Discard(tile)
        }
    }

    #[inline(always)]
    fn answer(self, view: &View<'_>, offer: Offer, stream: &mut Stream) -> Action {
        let (claims, player, tile) = (view.claims(offer), view.player(), offer.tile());
        if claims.win {
            return Action::Win;
        }
        if !self.claims {
            return Action::Pass;
        }
        let (hand, before) = (player.hand.concealed.with(tile), player.waiting.distance);
        let mut gains = ArrayVec::<_, 4>::new();
        if claims.pung && distance_after(hand, Action::Pung(tile)) < before {
            gains.push(Action::Pung(tile));
        }
        for chow in claims.chows.iter().map(Action::Chow) {
            if distance_after(hand, chow) < before {
                gains.push(chow);
            }
        }
        match gains[..] {
            [] if claims.kong && distance_after(hand, Action::Kong(tile)) <= before => {
                Action::Kong(tile)
            }
            [] => Action::Pass,
            [only] => only,
            _ => gains[stream.below(gains.len())],
        }
    }
}

/// The discard of a uniformly chosen tile.
#[inline(always)]
pub(super) fn any_discard(hand: &Hand, stream: &mut Stream) -> Action {
    let tile = hand.tiles().nth(stream.below(hand.size()));
    Action::Discard(tile.expect("the place is within the hand"))
}

/// The distance from a win (shanten + 1) after laying down the claimed meld. `hand` already
/// includes the offered tile.
#[inline(always)]
fn distance_after(hand: Concealed, claim: Action) -> usize {
    // A hand with a meld can win only with the standard shape: four sets and a pair.
    hand.after(claim.claimed_meld().expect("it claims a meld")).standard().distance()
}

/// Of the discards that keep the shanten, those that leave the most unseen useful tiles.
#[inline(always)]
fn most_useful(view: &View<'_>, spares: &Spares) -> Kinds {
    let (hand, unseen) = (&view.hand().concealed, view.unseen_tiles());
    let (mut best, mut doubtful, mut counts) = (Best::default(), Kinds::NONE, [0; 64]);
    let mut weigh = |spare: Tile, (useful, exact): (Kinds, bool)| {
        counts[spare.index() % 64] = unseen.among(useful) as u8;
        best.weigh(spare, counts[spare.index() % 64]);
        doubtful |= Kinds::only(spare).when(!exact);
    };
    // Usually only the standard shape is nearest. A separate loop for that is a quarter shorter.
    match spares.standard_alone() {
        Some(standard) => {
            for spare in spares.kinds().iter() {
                weigh(spare, standard.useful_at_most(spare))
            }
        }
        None => {
            for spare in spares.kinds().iter() {
                weigh(spare, spares.useful_at_most(spare))
            }
        }
    }
    // Some counts are only upper bounds. Work out the exact count whenever one of them leads.
    while let Some(spare) = (best.kinds() & doubtful).first() {
        let count = unseen.among(spares.useful_after(hand, spare)) as u8;
        doubtful = doubtful - Kinds::only(spare);
        if count < std::mem::replace(&mut counts[spare.index() % 64], count) {
            best = Best::default();
            for spare in spares.kinds().iter() {
                best.weigh(spare, counts[spare.index() % 64])
            }
        }
    }
    best.kinds()
}

/// A running maximum that needs no branch. The high bits hold the largest count so far, and the low
/// [`KINDS`] bits are the set of kinds that have that count.
#[derive(Default)]
struct Best(u64);

impl Best {
    #[inline(always)]
    fn weigh(&mut self, tile: Tile, count: u8) {
        let floor = u64::from(count) << KINDS;
        let joined = self.0.max(floor) | Kinds::only(tile).0;
        self.0 = select_unpredictable(self.0 > floor | Kinds::ALL.0, self.0, joined);
    }

    #[inline(always)]
    fn kinds(&self) -> Kinds {
        Kinds(self.0) & Kinds::ALL
    }
}

impl Builtin<Mahjong> for Bot {
    #[inline(always)]
    fn choose(&mut self, view: &View<'_>, stream: &mut Stream) -> Action {
        match view.question() {
            Some(Question::Claim(offer)) => self.answer(view, offer, stream),
            _ => self.turn(view, stream),
        }
    }
}
