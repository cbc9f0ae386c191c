//! The built-in bots, levels 0 to 5.

use arrayvec::ArrayVec;

use super::shanten::Spares;
use super::{Action, Kinds, Mahjong, Offer, Question, Tile, View};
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

const fn info(name: &'static str, meaning: &'static str) -> BotInfo {
    BotInfo { name, meaning, params: &[] }
}

pub(super) const BOTS: &[BotInfo] = &[
    info("useful-claim", "like useful, and claims a chow or pung that brings it nearer to a win"),
    info("echo", "discards the tile that it drew"),
    info("random", "discards a random tile"),
    info("shanten", "discards at random among the tiles that keep it nearest to a win"),
    info("useful", "of those tiles, discards the one that leaves the most useful draws"),
    info("shanten-claim", "like shanten, and claims a chow or pung that brings it nearer to a win"),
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

    /// [`Self::turn`] compiled for processors that count bits in one instruction.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "popcnt,bmi1,bmi2")]
    fn turn_with_bit_instructions(self, view: &View<'_>, stream: &mut Stream) -> Action {
        self.turn(view, stream)
    }

    #[inline(always)]
    pub(super) fn turn(self, view: &View<'_>, stream: &mut Stream) -> Action {
        let (player, hand, rules) = (view.player(), view.hand(), view.rules());
        if player.has_drawn_win() {
            return Action::Win;
        }
        match (self.discarding, hand.drawn()) {
            (Discarding::Drawn, Some(drawn)) => return Action::Discard(drawn),
            (Discarding::Drawn | Discarding::AnyTile, _) => {
                let tile = hand.tiles().nth(stream.below(hand.size()));
                return Action::Discard(tile.expect("the place is within the hand"));
            }
            _ => {}
        }
        let spares = rules.shapes.spares(&hand.concealed);
        let kongs = player.own_kongs(view.live_wall()).filter(|tile| {
            rules.shapes.distance(&hand.concealed.after_own_kong(tile)) <= spares.distance
        });
        if let Some(tile) = kongs.pick(stream) {
            return Action::Kong(tile);
        }
        let choices = match self.discarding {
            Discarding::MostUseful => most_useful(view, &spares),
            _ => spares.kinds(),
        };
        // A claim can leave a complete hand, which has no spare tile and yet may not win.
        let tile = choices.pick(stream).or_else(|| hand.kinds().pick(stream));
        let tile = tile.expect("a hand holds a tile");
        if rules.ready_multiplier > 1
            && spares.distance <= 1
            && player.may_declare(rules.shapes, tile)
        {
            Action::Ready(tile)
        } else {
            Action::Discard(tile)
        }
    }

    fn answer(self, view: &View<'_>, offer: Offer, stream: &mut Stream) -> Action {
        let (claims, player, tile) = (view.claims(offer), view.player(), offer.tile());
        if claims.win {
            return Action::Win;
        }
        if !self.claims {
            return Action::Pass;
        }
        let (hand, before) = (player.hand.concealed.with(tile), player.needs.distance);
        // With a meld, only the standard shape is left.
        let after = |claim: Action| {
            claim.claimed_meld().map_or(before, |meld| hand.after(meld).standard().distance())
        };
        let mut gains = ArrayVec::<_, 4>::new();
        if claims.pung && after(Action::Pung(tile)) < before {
            gains.push(Action::Pung(tile));
        }
        gains.extend(claims.chows.iter().map(Action::Chow).filter(|&chow| after(chow) < before));
        match gains[..] {
            [] if claims.kong && after(Action::Kong(tile)) <= before => Action::Kong(tile),
            [] => Action::Pass,
            [only] => only,
            _ => gains[stream.below(gains.len())],
        }
    }
}

/// The spare kinds whose discard leaves the largest useful count.
#[inline(always)]
fn most_useful(view: &View<'_>, spares: &Spares) -> Kinds {
    let (hand, unseen) = (&view.hand().concealed, view.unseen_tiles());
    let mut best = Best::default();
    for spare in (spares.kinds() - spares.narrowing()).iter() {
        best.weigh(spare, unseen.among(spares.useful_at_most(hand, spare)));
    }
    for spare in spares.narrowing().iter() {
        if unseen.among(spares.useful_at_most(hand, spare)) >= best.count {
            best.weigh(spare, unseen.among(spares.useful_after(hand, spare)));
        }
    }
    best.kinds
}

/// The kinds with the largest count so far.
#[derive(Default)]
struct Best {
    kinds: Kinds,
    count: usize,
}

impl Best {
    #[inline]
    fn weigh(&mut self, tile: Tile, count: usize) {
        self.kinds =
            self.kinds.when(count <= self.count) | Kinds::only(tile).when(count >= self.count);
        self.count = self.count.max(count);
    }
}

impl Builtin<Mahjong> for Bot {
    #[inline]
    fn choose(&mut self, view: &View<'_>, stream: &mut Stream) -> Action {
        match view.question() {
            Some(Question::Claim(offer)) => self.answer(view, offer, stream),
            #[cfg(target_arch = "x86_64")]
            _ if is_x86_feature_detected!("popcnt")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2") =>
            {
                // SAFETY: the guard has found every feature that the function is compiled for.
                unsafe { self.turn_with_bit_instructions(view, stream) }
            }
            _ => self.turn(view, stream),
        }
    }
}
