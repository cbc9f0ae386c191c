//! The distance, useful tiles and spare tiles of the standard shape: four sets and a pair.
//!
//! Everything here is inlined and spelt out group by group, so that it stays in registers.

use super::lanes::sum_at_most;
use super::tables::{Distances, Holding, Key, Keys, Parts, STEPS, TABLES, Tables};
use super::tile::{KINDS, Kinds, Tile};
use crate::game::prefetch;

/// A hand as the standard shape sees it.
#[derive(Clone, Copy)]
pub(super) struct Standard {
    tables: &'static Tables,
    remainders: &'static [Distances; 256],
    keys: [Key; 4],
    holdings: [&'static Holding; 4],
}

/// Where a tile counts.
#[derive(Clone, Copy)]
struct Place {
    /// What it adds to its group's key.
    step: Key,
    group: u8,
    /// From 0.
    rank: u8,
    /// The index of its group's first kind.
    first: u8,
}

impl Place {
    /// Padded to a power of two, which spares a bounds check.
    const ALL: [Self; KINDS.next_power_of_two()] = {
        let (mut all, mut kind) = ([Self { step: 0, group: 0, rank: 0, first: 0 }; _], 0);
        while kind < KINDS as u8 {
            let (group, rank) = (kind / 9, kind % 9);
            all[kind as usize] = Self { step: STEPS[rank as usize], group, rank, first: 9 * group };
            kind += 1;
        }
        all
    };

    #[inline(always)]
    fn of(tile: Tile) -> &'static Self {
        &Self::ALL[tile.index() % Self::ALL.len()]
    }

    #[inline(always)]
    fn group(&self) -> usize {
        usize::from(self.group) % 4
    }
}

/// The kinds that have these ranks in the four groups.
#[inline(always)]
fn gather(ranks: impl Fn(usize) -> u64) -> Kinds {
    Kinds(ranks(0) | ranks(1) << 9 | ranks(2) << 18 | ranks(3) << 27)
}

impl Standard {
    #[inline(always)]
    pub fn new(keys: Keys, melds: usize) -> Self {
        let (tables, keys @ [a, b, c, d]) = (&*TABLES, keys.groups());
        let holdings = [tables.holding(a), tables.holding(b), tables.holding(c), tables.holding(d)];
        Self { tables, remainders: &tables.remainders[melds], keys, holdings }
    }

    #[inline(always)]
    pub fn prefetch(keys: Keys, drawn: Tile) {
        let place = Place::of(drawn);
        prefetch(TABLES.holding(keys.groups()[place.group()] + place.step));
    }

    #[inline(always)]
    fn profiles(&self) -> [u8; 4] {
        let [a, b, c, d] = self.holdings;
        [a.profile(), b.profile(), c.profile(), d.profile()]
    }

    /// The profile of all four groups together.
    #[inline(always)]
    pub fn profile(&self) -> u8 {
        let ([a, b, c, d], tables) = (self.profiles(), self.tables);
        tables.merge(tables.merge(a, b), tables.merge(c, d))
    }

    /// How many tiles the nearest complete hand needs.
    #[inline(always)]
    pub fn distance(&self) -> usize {
        self.remainders[usize::from(self.profile())][0] as usize
    }

    /// For each group, the parts that belong to a complete hand within `distance`.
    #[inline(always)]
    fn nearest_parts(&self, distance: usize) -> [Parts; 4] {
        let ([a, b, c, d], tables) = (self.profiles(), self.tables);
        let (ab, cd) = (tables.merge(a, b), tables.merge(c, d));
        let parts = |own: u8, one, two| {
            let rest = &self.remainders[usize::from(tables.merge(two, one))];
            sum_at_most(&tables.distances[usize::from(own)], rest, distance as i8)
        };
        [parts(a, b, cd), parts(b, a, cd), parts(c, d, ab), parts(d, c, ab)]
    }

    /// The kinds whose draw shortens `distance`, which must not be more than this hand's.
    #[inline(always)]
    pub fn useful(&self, distance: usize) -> Kinds {
        let parts = self.nearest_parts(distance);
        gather(|group| self.holdings[group].useful(parts[group]))
    }

    /// What can go without lengthening `distance`, which must not be more than this hand's.
    #[inline(always)]
    pub fn spares(self, distance: usize) -> StandardSpares {
        let parts = self.nearest_parts(distance);
        let useful = gather(|group| self.holdings[group].useful(parts[group]));
        let others = [0, 9, 18, 27].map(|first| useful - Kinds(511 << first));
        let kinds = gather(|group| self.holdings[group].spare(parts[group]));
        StandardSpares { hand: self, parts, others, kinds }
    }
}

/// The spare tiles of a hand, as the standard shape sees them.
pub(super) struct StandardSpares {
    hand: Standard,
    /// By group: the nearest parts.
    parts: [Parts; 4],
    /// By group: the useful kinds of the other three, before any discard.
    others: [Kinds; 4],
    pub kinds: Kinds,
}

impl StandardSpares {
    /// What is left of a held tile's group once it has gone.
    #[inline(always)]
    fn rest(&self, place: &Place) -> &'static Holding {
        self.hand.tables.holding(self.hand.keys[place.group()] - place.step)
    }

    /// The kinds that shorten `distance` once a held tile has gone.
    #[inline(always)]
    pub fn useful_after(&self, discard: Tile, distance: usize) -> Kinds {
        let (mut hand, place) = (self.hand, Place::of(discard));
        hand.holdings[place.group()] = self.rest(place);
        hand.useful(distance)
    }

    /// A bound on that, found from the tile's own group alone, and whether it is surely exact. The
    /// other groups can need less only if some nearest part cannot spare the tile.
    #[inline(always)]
    pub fn useful_at_most(&self, discard: Tile) -> (Kinds, bool) {
        let place = Place::of(discard);
        let group = place.group();
        let sparing = self.hand.holdings[group].sparing(place.rank.into(), self.parts[group]);
        let own = Kinds(self.rest(place).useful(sparing) << place.first);
        (own | self.others[group], sparing == self.parts[group])
    }
}
