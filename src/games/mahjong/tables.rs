//! The look-up tables behind the shanten of the standard shape.
//!
//! A hand falls into four *groups*: the three suits and the honours. A *part* is what one group
//! gives to a complete hand: 0 to 4 sets, with or without the pair. For each way to hold up to 14
//! tiles of a group, and each of the ten parts, the tables give the distance to that part, the
//! ranks whose draw shortens it, and the ranks that can go without lengthening it.
//!
//! The ten distances together are a *profile*. There are fewer than 256 profiles, even for several
//! groups together, so merging two groups is one look-up of a byte.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::tile::{KINDS, Kinds, Tile};

static TABLES: LazyLock<Tables> = LazyLock::new(Tables::build);

const MOST_TILES: usize = 14;

/// Ten small numbers or masks of ranks, one for each part, worked on all at once. A lane has nine
/// bits, and above them a guard bit that comparisons borrow from.
type Lanes = u128;

const fn lane(sets: usize, pair: usize) -> usize {
    10 * sets + 64 * pair
}

const ONES: Lanes = (1 | 1 << 10 | 1 << 20 | 1 << 30 | 1 << 40) * (1 | 1 << 64);
const GUARDS: Lanes = ONES << 9;
/// Farther than any real distance.
const OUT_OF_REACH: u32 = 64;

/// Every part, as its sets and its pairs.
fn parts() -> impl Iterator<Item = (usize, usize)> {
    (0..=4).flat_map(|sets| [(sets, 0), (sets, 1)])
}

fn lanes(value: impl Fn(usize, usize) -> u32) -> Lanes {
    parts().map(|(sets, pair)| Lanes::from(value(sets, pair)) << lane(sets, pair)).sum()
}

fn read(lanes: Lanes, sets: usize, pair: usize) -> u32 {
    (lanes >> lane(sets, pair)) as u32 & 511
}

/// All nine bits of each lane in which `a` is at most `b`.
#[inline]
fn at_most(a: Lanes, b: Lanes) -> Lanes {
    let guards = (b | GUARDS).wrapping_sub(a) & GUARDS;
    guards.wrapping_sub(guards >> 9)
}

/// The union of the ten masks.
#[inline]
fn union(masks: Lanes) -> u64 {
    let five = masks as u64 | (masks >> 64) as u64;
    let two = five | five >> 20 | five >> 40;
    (two | two >> 10) & 511
}

/// One group's counts as digits in base 5: ranks 1 to 4 in the low 16 bits, and the others in the
/// high 16, where the honours follow on after the suits.
type Key = u32;

const LOW_KEYS: u32 = 625;
const SUIT_HIGH_KEYS: u32 = 3125;
const HIGH_KEYS: u32 = SUIT_HIGH_KEYS + 125;
const NO_HONOURS: Key = SUIT_HIGH_KEYS << 16;
/// What a tile of each rank adds to a key.
const STEPS: [Key; 9] = [1, 5, 25, 125, 1 << 16, 5 << 16, 25 << 16, 125 << 16, 625 << 16];

/// A hand's four keys, side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Keys(u128);

impl Default for Keys {
    fn default() -> Self {
        Self((NO_HONOURS as u128) << 96)
    }
}

impl Keys {
    const TILES: [u128; KINDS] = {
        let (mut steps, mut kind) = ([0; KINDS], 0);
        while kind < KINDS {
            steps[kind] = (STEPS[kind % 9] as u128) << (kind / 9 * 32);
            kind += 1;
        }
        steps
    };

    #[inline]
    pub fn with(self, tile: Tile) -> Self {
        Self(self.0 + Self::TILES[tile.index()])
    }

    #[inline]
    pub fn without(self, tile: Tile) -> Self {
        Self(self.0 - Self::TILES[tile.index()])
    }
}

/// Numbers the keys of up to 14 tiles without gaps. A key comes after every key within it, and the
/// common keys, which have few tiles, lie close together.
struct Slots {
    high: [u32; HIGH_KEYS.next_power_of_two() as usize],
    low: [u16; LOW_KEYS.next_power_of_two() as usize],
}

impl Slots {
    /// The numbering, and each slot's key and ranks held.
    fn new() -> (Self, Vec<(Key, Kinds)>) {
        let digits = |half: u32| (0..5).map(move |place| (half / 5u32.pow(place) % 5) as usize);
        let describe = |half: u32| {
            let held = digits(half).enumerate().map(|(rank, n)| u64::from(n > 0) << rank);
            (digits(half).sum::<usize>(), half, held.sum::<u64>())
        };
        let mut lows: Vec<_> = (0..LOW_KEYS).map(describe).collect();
        lows.sort_unstable();
        let (mut slots, mut keys) = (Self { high: [0; _], low: [0; _] }, Vec::new());
        for (place, &(_, low, _)) in lows.iter().enumerate() {
            slots.low[low as usize] = place as u16;
        }
        for (size, high, held) in (0..HIGH_KEYS).map(describe) {
            slots.high[high as usize] = keys.len() as u32;
            let fitting = lows.iter().take_while(|(more, ..)| size + more <= MOST_TILES);
            keys.extend(fitting.map(|&(_, low, more)| (high << 16 | low, Kinds(held << 4 | more))));
        }
        (slots, keys)
    }

    #[inline]
    fn of(&self, key: Key) -> usize {
        // The remainders change nothing, but spare a bounds check.
        self.high[(key >> 16) as usize % self.high.len()] as usize
            + usize::from(self.low[key as usize % self.low.len()])
    }

    /// Each rank held, with the slot that is left when one such tile goes.
    fn below(&self, (key, held): (Key, Kinds)) -> impl Iterator<Item = (usize, usize)> {
        held.iter().map(move |rank| (rank.index(), self.of(key - STEPS[rank.index()])))
    }
}

/// One slot's ranks for each part. Both masks share a cache line, since a turn reads both.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Masks {
    useful: Lanes,
    spare: Lanes,
}

struct Tables {
    slots: Slots,
    /// By slot.
    profile: Vec<u8>,
    masks: Vec<Masks>,
    /// By profile.
    distances: [Lanes; 256],
    /// The profile of two groups together.
    merged: Box<[[u8; 256]; 256]>,
    /// By melds and profile: for each part, the distance to all else that a complete hand needs.
    remainders: [[Lanes; 256]; 5],
}

/// Numbers the profiles as they turn up.
#[derive(Default)]
struct Profiles {
    distances: Vec<Lanes>,
    numbers: HashMap<Lanes, u8>,
}

impl Profiles {
    fn number(&mut self, distances: Lanes) -> u8 {
        *self.numbers.entry(distances).or_insert_with(|| {
            self.distances.push(distances);
            u8::try_from(self.distances.len() - 1).expect("there are under 256 profiles")
        })
    }

    /// Merges every two profiles, including those that merging brings.
    fn merge_all(&mut self) -> Box<[[u8; 256]; 256]> {
        let (mut merged, mut a) = (Box::new([[0; 256]; 256]), 0);
        while let Some(&first) = self.distances.get(a) {
            for b in 0..=a {
                let second = self.distances[b];
                let both = lanes(|sets, pair| {
                    let shares = parts().filter(|&(s, p)| s <= sets && p <= pair);
                    let sums =
                        shares.map(|(s, p)| read(first, s, p) + read(second, sets - s, pair - p));
                    sums.fold(OUT_OF_REACH, u32::min)
                });
                merged[a][b] = self.number(both);
                merged[b][a] = merged[a][b];
            }
            a += 1;
        }
        merged
    }
}

/// Calls `found` with the counts and the number of sets of each way to add more of `choices`.
fn add_sets(
    counts: [u32; 9],
    sets: usize,
    choices: &[[usize; 3]],
    found: &mut impl FnMut([u32; 9], usize),
) {
    found(counts, sets);
    for (place, set) in choices.iter().enumerate() {
        let mut counts = counts;
        set.iter().for_each(|&rank| counts[rank] += 1);
        if sets < 4 && counts.iter().all(|&copies| copies <= 4) {
            add_sets(counts, sets + 1, &choices[place..], found);
        }
    }
}

/// For each slot, a 1 in the lane of each part that can use all of its tiles.
fn fitting_parts(slots: &Slots, keys: &[(Key, Kinds)]) -> Vec<Lanes> {
    let mut fits = vec![0; keys.len()];
    for (empty, ranks, chows) in [(0, 9, 7), (NO_HONOURS, 7, 0)] {
        let pungs = (0..ranks).map(|rank| [rank; 3]);
        let choices: Vec<_> = pungs.chain((0..chows).map(|low| [low, low + 1, low + 2])).collect();
        for pair in (0..ranks).map(Some).chain([None]) {
            let counts = std::array::from_fn(|rank| if pair == Some(rank) { 2 } else { 0 });
            add_sets(counts, 0, &choices, &mut |counts, sets| {
                let key: Key = counts.iter().zip(STEPS).map(|(copies, step)| copies * step).sum();
                fits[slots.of(empty + key)] |= 1 << lane(sets, pair.is_some().into());
            });
        }
    }
    for (slot, &key) in keys.iter().enumerate().rev() {
        let parts = fits[slot];
        if parts != 0 {
            slots.below(key).for_each(|(_, smaller)| fits[smaller] |= parts);
        }
    }
    fits
}

impl Tables {
    fn build() -> Self {
        let (slots, keys) = Slots::new();
        let fits = fitting_parts(&slots, &keys);
        let sizes = lanes(|sets, pair| (3 * sets + 2 * pair) as u32);
        let (mut profiles, mut profile) = (Profiles::default(), vec![0; keys.len()]);
        let mut masks = vec![Masks::default(); keys.len()];
        for (slot, &key) in keys.iter().enumerate() {
            let distances_at = |slot: usize| profiles.distances[usize::from(profile[slot])];
            // Tiles that a part can all use are one nearer to it than any fewer of them. Otherwise
            // one of them is idle, and they are as near as the best of the rest.
            let nearest = slots.below(key).fold(sizes, |nearest, (_, smaller)| {
                let other = distances_at(smaller);
                nearest ^ (nearest ^ other) & at_most(other, nearest)
            });
            let distances = if key.1.is_empty() { sizes } else { nearest - fits[slot] };
            for (rank, smaller) in slots.below(key) {
                let gain = distances_at(smaller) - distances;
                masks[smaller].useful |= gain << rank;
                masks[slot].spare |= (ONES - gain) << rank;
            }
            profile[slot] = profiles.number(distances);
        }
        let merged = profiles.merge_all();
        let mut distances = [0; 256];
        distances[..profiles.distances.len()].copy_from_slice(&profiles.distances);
        let remainders = [4, 3, 2, 1, 0].map(|needed: usize| {
            distances.map(|distances| {
                lanes(|sets, pair| match needed.checked_sub(sets) {
                    Some(rest) => read(distances, rest, 1 - pair),
                    None => OUT_OF_REACH,
                })
            })
        });
        Self { slots, profile, masks, distances, merged, remainders }
    }

    #[inline]
    fn merge(&self, a: u8, b: u8) -> u8 {
        self.merged[usize::from(a)][usize::from(b)]
    }
}

/// A hand as the standard shape sees it.
pub(super) struct Standard {
    tables: &'static Tables,
    remainders: &'static [Lanes; 256],
    keys: [Key; 4],
    slots: [usize; 4],
    profiles: [u8; 4],
}

impl Standard {
    #[inline(always)]
    pub fn new(keys: Keys, melds: usize) -> Self {
        let tables = &*TABLES;
        let keys = [0, 32, 64, 96].map(|shift| (keys.0 >> shift) as Key);
        let slots = keys.map(|key| tables.slots.of(key));
        let profiles = slots.map(|slot| tables.profile[slot]);
        Self { tables, remainders: &tables.remainders[melds], keys, slots, profiles }
    }

    /// The profile of all four groups together.
    #[inline(always)]
    pub fn profile(&self) -> u8 {
        let ([a, b, c, d], tables) = (self.profiles, self.tables);
        tables.merge(tables.merge(a, b), tables.merge(c, d))
    }

    /// How many tiles the nearest complete hand needs.
    #[inline(always)]
    pub fn distance(&self) -> usize {
        read(self.remainders[usize::from(self.profile())], 0, 0) as usize
    }

    /// For each group, the lanes of the parts that belong to a complete hand within `distance`.
    #[inline(always)]
    fn nearest_parts(&self, distance: usize) -> [Lanes; 4] {
        let ([a, b, c, d], tables) = (self.profiles, self.tables);
        let (ab, cd) = (tables.merge(a, b), tables.merge(c, d));
        let limit = ONES * distance as Lanes;
        [(a, b, cd), (b, a, cd), (c, d, ab), (d, c, ab)].map(|(own, one, two)| {
            let rest = self.remainders[usize::from(tables.merge(two, one))];
            at_most(tables.distances[usize::from(own)] + rest, limit)
        })
    }

    #[inline(always)]
    fn useful_to(&self, parts: [Lanes; 4]) -> Kinds {
        gather(|group| self.tables.masks[self.slots[group]].useful & parts[group])
    }

    /// The kinds whose draw shortens `distance`, which must not be more than this hand's.
    #[inline(always)]
    pub fn useful(&self, distance: usize) -> Kinds {
        self.useful_to(self.nearest_parts(distance))
    }

    /// What can go without lengthening `distance`, which must not be more than this hand's.
    #[inline(always)]
    pub fn spares(&self, distance: usize) -> StandardSpares {
        let parts = self.nearest_parts(distance);
        let by_part =
            [0, 1, 2, 3].map(|group| self.tables.masks[self.slots[group]].spare & parts[group]);
        let kinds = gather(|group| by_part[group]);
        let narrowing = kinds & gather(|group| parts[group] ^ by_part[group]);
        let (tables, keys, useful) = (self.tables, self.keys, self.useful_to(parts));
        StandardSpares { tables, keys, by_part, useful, kinds, narrowing }
    }
}

/// The kinds in any of the masks of the four groups.
#[inline(always)]
fn gather(masks: impl Fn(usize) -> Lanes) -> Kinds {
    Kinds(union(masks(0)) | union(masks(1)) << 9 | union(masks(2)) << 18 | union(masks(3)) << 27)
}

/// The spare tiles of a hand, as the standard shape sees them.
pub(super) struct StandardSpares {
    tables: &'static Tables,
    keys: [Key; 4],
    /// By group: the spare ranks of each nearest part.
    by_part: [Lanes; 4],
    /// Before any discard.
    useful: Kinds,
    pub kinds: Kinds,
    /// The spare kinds that some nearest part cannot spare. Only their discard can change what
    /// the other groups need.
    pub narrowing: Kinds,
}

impl StandardSpares {
    /// The useful kinds once a held tile has gone, found from its own group alone. For a
    /// narrowing kind, some of them may be useful no longer.
    #[inline(always)]
    pub fn useful_at_most(&self, discard: Tile) -> Kinds {
        let (group, rank) = (discard.index() / 9 % 4, discard.index() % 9);
        let sparing = self.by_part[group] >> rank & ONES;
        let slot = self.tables.slots.of(self.keys[group] - STEPS[rank]);
        let own = union(self.tables.masks[slot].useful & ((sparing << 9) - sparing));
        let others = self.useful - Kinds(511 << (9 * group));
        Kinds(own << (9 * group)) | others.when(sparing != 0)
    }
}
