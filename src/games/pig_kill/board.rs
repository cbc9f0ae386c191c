//! What everybody at the table knows.

use std::hint::select_unpredictable;

use serde::Serialize;

use super::{Card, LORD, Side};
use crate::game::{MAX_SEATS, Seat, Seats};

pub(super) const FULL_HEALTH: u8 = 4;

/// The first of `seats` in ring order, starting with `start` itself. The lord if there is none.
#[inline]
pub(super) fn first_from(seats: Seats, start: Seat) -> Seat {
    // The upper half is the second lap.
    let laps = u32::from(seats.0) << 16 | u32::from(seats.0);
    Seat::at((laps >> start.index() << start.index()).trailing_zeros() as usize % 16)
}

/// How a pig looks to the others, going by its acts. A pig that bluffs can look like what it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Standing {
    /// It has shown nothing.
    Hidden,
    /// It has shown no side, but its Invasion or Arrows damaged the lord.
    Suspect,
    /// It is the lord, or last acted for his side.
    LordSide,
    /// It last acted for the rebels.
    Rebel,
}

impl Standing {
    /// The side that the pig seems to be on.
    pub const fn side(self) -> Option<Side> {
        match self {
            Self::Hidden | Self::Suspect => None,
            Self::LordSide => Some(Side::Lord),
            Self::Rebel => Some(Side::Rebels),
        }
    }
}

/// The standing of every pig. No seat is in two of the sets, and the hidden are in none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standings {
    pub lord_side: Seats,
    pub rebels: Seats,
    pub suspects: Seats,
}

impl Standings {
    #[inline]
    pub fn of(&self, seat: Seat) -> Standing {
        if self.lord_side.has(seat) {
            Standing::LordSide
        } else if self.rebels.has(seat) {
            Standing::Rebel
        } else if self.suspects.has(seat) {
            Standing::Suspect
        } else {
            Standing::Hidden
        }
    }

    /// Puts `actor` on the side that `target` seems to be on, if any, or on the other side if the
    /// act is `hostile`. The lord stays where he is.
    #[inline]
    fn infer(&mut self, actor: Seat, target: Seat, hostile: bool) {
        let actor = Seats::only(actor).0 & !Seats::only(LORD).0;
        let (lord_side, rebel) = (self.lord_side.has(target), self.rebels.has(target));
        let to_lord = actor * u16::from(select_unpredictable(hostile, rebel, lord_side));
        let to_rebels = actor * u16::from(select_unpredictable(hostile, lord_side, rebel));
        self.lord_side.0 = self.lord_side.0 & !to_rebels | to_lord;
        self.rebels.0 = self.rebels.0 & !to_lord | to_rebels;
        self.suspects.0 &= !(to_lord | to_rebels);
    }

    /// Makes a hidden pig a suspect.
    #[inline]
    pub fn suspect(&mut self, seat: Seat) {
        self.suspects.0 |= Seats::only(seat).0 & !(self.lord_side.0 | self.rebels.0);
    }
}

/// What all can see of one pig, and what it has done so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pig {
    pub(super) health: u8,
    pub(super) crossbow: bool,
    pub(super) neighbour: Seat,
    pub(super) spent: [u32; Card::ALL.len()],
    attacked: [u32; MAX_SEATS],
    protected: [u32; MAX_SEATS],
    spared: [u32; MAX_SEATS],
}

impl Pig {
    /// From 0, when dead or dying, to 4.
    pub fn health(&self) -> u8 {
        self.health
    }

    /// Whether it has a crossbow equipped.
    pub fn has_crossbow(&self) -> bool {
        self.crossbow
    }

    /// The first living pig after it, which is the only one that it can strike.
    pub fn neighbour(&self) -> Seat {
        self.neighbour
    }

    /// How many cards of this kind it has played or given up.
    pub fn spent(&self, card: Card) -> u32 {
        self.spent[card as usize]
    }

    /// How often it has struck or challenged `other`, or undone a protection of `other`.
    pub fn attacked(&self, other: Seat) -> u32 {
        self.attacked[other.index()]
    }

    /// How often it has protected `other` with a Nullify.
    pub fn protected(&self, other: Seat) -> u32 {
        self.protected[other.index()]
    }

    /// How many of its turns have ended without a Strike while `other` was its neighbour.
    pub fn spared(&self, other: Seat) -> u32 {
        self.spared[other.index()]
    }
}

/// The public part of a position. Hand sizes are public too, but are kept with the hands.
#[derive(Clone, Debug)]
pub(super) struct Board {
    pigs: [Pig; MAX_SEATS],
    pub alive: Seats,
    pub dead_rebels: Seats,
    pub standings: Standings,
    /// The pig whose turn it is.
    pub player: Seat,
    /// Whether it has played a Strike in this turn.
    pub struck: bool,
    /// The turns begun.
    pub turns: u32,
    pub lord_killed_loyalist: bool,
}

impl Board {
    /// The board before the first turn.
    #[inline]
    pub fn new(seats: usize) -> Self {
        let mut pigs = [Pig::default(); MAX_SEATS];
        for (index, pig) in pigs[..seats].iter_mut().enumerate() {
            pig.health = FULL_HEALTH;
            pig.neighbour = if index + 1 == seats { LORD } else { Seat::at(index + 1) };
        }
        let (lord_side, none) = (Seats::only(LORD), Seats::NONE);
        Self {
            pigs,
            alive: Seats::all(seats),
            dead_rebels: none,
            standings: Standings { lord_side, rebels: none, suspects: none },
            player: LORD,
            struck: false,
            turns: 0,
            lord_killed_loyalist: false,
        }
    }

    #[inline]
    pub fn pig(&self, seat: Seat) -> &Pig {
        &self.pigs[seat.index()]
    }

    #[inline]
    pub fn pig_mut(&mut self, seat: Seat) -> &mut Pig {
        &mut self.pigs[seat.index()]
    }

    /// Notes a Strike, a Duel or a Nullify.
    #[inline]
    pub fn note_act(&mut self, actor: Seat, target: Seat, hostile: bool) {
        let pig = self.pig_mut(actor);
        let counts = if hostile { &mut pig.attacked } else { &mut pig.protected };
        counts[target.index()] += 1;
        self.standings.infer(actor, target, hostile);
    }

    /// Notes the end of the turn of `seat`, and returns the pig whose turn is next.
    #[inline]
    pub fn end_turn(&mut self, seat: Seat) -> Seat {
        let spared = !self.struck;
        let pig = self.pig_mut(seat);
        pig.spared[pig.neighbour.index()] += u32::from(spared);
        pig.neighbour
    }

    /// Takes a dead pig out of the ring. The dead keep a living neighbour too, so that play can go
    /// on from their seats.
    pub fn remove(&mut self, dead: Seat) {
        self.alive.0 &= !Seats::only(dead).0;
        let next = self.pig(dead).neighbour;
        for pig in &mut self.pigs {
            pig.neighbour = select_unpredictable(pig.neighbour == dead, next, pig.neighbour);
        }
    }
}
