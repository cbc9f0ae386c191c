//! Who plays where.

use std::fmt;

use itertools::Itertools;

use super::{GameInfo, MAX_SEATS, Seat, Seats, Setting, Settings, Value};
use crate::text;

/// The parameter that every bot takes.
pub(crate) const SALT: Setting =
    Setting::whole("salt", 0, [0, 999_999_999], "changes the bot's random stream and nothing else");

/// A seat, or a role or side by its position in [`GameInfo::places`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Spot {
    Seat(Seat),
    Place(usize),
}

impl Spot {
    pub fn parse(game: &GameInfo, typed: &str) -> Result<Self, String> {
        if let Some(number) = text::whole(typed) {
            return match usize::try_from(number) {
                Ok(number @ 1..=MAX_SEATS) => Ok(Self::Seat(Seat::at(number - 1))),
                _ => Err(format!(
                    "there is no seat {number}: seats count from 1, and no table has more than {MAX_SEATS}"
                )),
            };
        }
        let place = game.places.iter().position(|place| text::same_name(place.name, typed));
        place.map(Self::Place).ok_or_else(|| {
            let valid =
                game.places.iter().map(|place| place.name).chain(["a seat's number"]).collect_vec();
            format!("{} has no place '{typed}': use {}", game.name, text::list(&valid, "or"))
        })
    }

    pub fn name(self, game: &GameInfo) -> String {
        match self {
            Self::Seat(seat) => seat.to_string(),
            Self::Place(place) => game.places[place].name.into(),
        }
    }

    /// Whether anybody sits here, given the pairs of a seat and a role that can occur.
    pub fn occurs(self, game: &GameInfo, seatings: &[(Seat, Option<usize>)]) -> bool {
        seatings.iter().any(|&(seat, role)| self.covers(game, seat, role))
    }

    /// Whether this spot takes in a seat that has a role (a place without parts).
    fn covers(self, game: &GameInfo, seat: Seat, role: Option<usize>) -> bool {
        match (self, role) {
            (Self::Seat(own), _) => own == seat,
            (Self::Place(place), Some(role)) => {
                place == role || game.places[place].parts.contains(&game.places[role].name)
            }
            (Self::Place(_), None) => false,
        }
    }
}

/// A bot by name, with the parameters that differ from its defaults, in order of name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BotSpec {
    pub name: String,
    pub params: Vec<(String, Value)>,
}

impl BotSpec {
    pub fn plain(name: &str) -> Self {
        Self { name: name.into(), params: Vec::new() }
    }

    pub fn salt(&self) -> u32 {
        match self.params.iter().find(|(name, _)| name == SALT.name) {
            Some((_, Value::Whole(salt))) => *salt as u32,
            _ => 0,
        }
    }

    /// Its parameters apart from `salt`, as values for those `declared`.
    pub fn settings(&self, declared: &'static [Setting]) -> Settings {
        let mut settings = Settings::new(declared);
        for (name, value) in self.params.iter().filter(|(name, _)| name != SALT.name) {
            settings.set(name, value.clone());
        }
        settings
    }
}

impl fmt::Display for BotSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.params.iter().try_for_each(|(name, value)| write!(f, ":{name}={value}"))
    }
}

/// One bot for a spot, or for everyone.
pub(crate) type Assignment = (Option<Spot>, BotSpec);

/// The bots of a table, as assignments of which the later ones win. It is empty if nobody decides.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Lineup(pub Vec<Assignment>);

impl Lineup {
    /// The one spelling of what `assignments` come to at a table of `seats`. The first is for everyone.
    pub fn new(game: &GameInfo, seats: usize, assignments: &[Assignment]) -> Self {
        let start = assignments.iter().rposition(|(spot, _)| spot.is_none()).unwrap_or(0);
        let mut live =
            assignments[start..].iter().rev().unique_by(|(spot, _)| *spot).cloned().collect_vec();
        live.reverse();
        let given = Self(live);
        let by_role = given.0.iter().any(|(spot, _)| matches!(spot, Some(Spot::Place(_))));
        let spelt_out = match (given.names_seats(), by_role) {
            (true, true) => given.0,
            (true, false) => Seats::all(seats)
                .map(|seat| (Some(Spot::Seat(seat)), given.bot_at(game, seat, None).clone()))
                .collect(),
            (false, _) => given.by_sides(game),
        };
        match spelt_out.iter().map(|(_, bot)| bot).all_equal_value() {
            Ok(bot) => Self(vec![(None, bot.clone())]),
            Err(_) if spelt_out.is_empty() => Self(vec![assignments[start].clone()]),
            Err(_) => Self(spelt_out),
        }
    }

    /// An assignment for each side whose roles have one bot, and for each other role.
    fn by_sides(&self, game: &GameInfo) -> Vec<Assignment> {
        let anywhere = Seat::default();
        let roles_of = |place| {
            game.roles().filter(move |&role| Spot::Place(place).covers(game, anywhere, Some(role)))
        };
        let sole_bot = |place| {
            roles_of(place)
                .map(|role| self.bot_at(game, anywhere, Some(role)))
                .all_equal_value()
                .ok()
        };
        let places = 0..game.places.len();
        let in_united_side = |role| {
            places.clone().any(|side| {
                side != role && roles_of(side).contains(&role) && sole_bot(side).is_some()
            })
        };
        let listed = places.clone().filter(|&place| !in_united_side(place));
        listed
            .filter_map(|place| Some((Some(Spot::Place(place)), sole_bot(place)?.clone())))
            .collect()
    }

    pub fn names_seats(&self) -> bool {
        self.0.iter().any(|(spot, _)| matches!(spot, Some(Spot::Seat(_))))
    }

    fn bot_at(&self, game: &GameInfo, seat: Seat, role: Option<usize>) -> &BotSpec {
        let last =
            self.0.iter().rfind(|(spot, _)| spot.is_none_or(|spot| spot.covers(game, seat, role)));
        &last.expect("a line-up covers every seat").1
    }

    /// The bots that may play `spot`, given the pairs of a seat and a role that can occur.
    pub fn bots_of(
        &self,
        game: &GameInfo,
        spot: Spot,
        seatings: &[(Seat, Option<usize>)],
    ) -> String {
        let held = seatings.iter().filter(|&&(seat, role)| spot.covers(game, seat, role));
        held.map(|&(seat, role)| self.bot_at(game, seat, role)).unique().join(" or ")
    }

    /// Each assignment as it is typed after `--bot`.
    pub fn flags(&self, game: &GameInfo) -> impl Iterator<Item = String> {
        self.0.iter().map(move |(spot, bot)| match spot {
            Some(spot) => format!("{}={bot}", spot.name(game)),
            None => bot.to_string(),
        })
    }
}
