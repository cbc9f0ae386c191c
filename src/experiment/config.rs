//! One cell of a grid.

use std::hash::{Hash, Hasher};

use itertools::Itertools;

use super::Condition;
use crate::bots::Guests;
use crate::game::{
    AnyRules, Assignment, Entry, Fault, GameInfo, Lineup, Match, Seat, Seats, Settings, Setup,
    Spot, Stakes,
};
use crate::text;

/// One game under one choice of options and bots, and what is recorded of it. Two are equal if
/// they give the same results deal by deal.
#[derive(Clone, Debug)]
pub(crate) struct Config {
    pub game: Entry,
    pub seed: u64,
    pub options: Settings,
    pub lineup: Lineup,
    pub rotate: bool,
    /// The metrics that split the figures.
    pub by: Vec<usize>,
    /// The conditions on the rows to write, or `None` for no rows.
    pub rows: Option<Vec<Condition>>,

    // These follow from the fields above.
    /// The metrics that mean something under these options.
    pub metrics: Vec<usize>,
    /// The places and seats whose payoffs are tallied.
    pub spots: Vec<Spot>,
    pub stakes: Stakes,
}

impl Config {
    /// A configuration that records nothing extra, or why the cell is impossible. The game's
    /// default bot plays wherever `assignments` leave a gap.
    pub fn new(
        game: Entry,
        seed: u64,
        mut options: Settings,
        assignments: &[Assignment],
        rotate: bool,
    ) -> Result<Self, String> {
        let (info, rules) = (game.info, (game.rules)(&mut options)?);
        let (seats, stakes) = (rules.seat_count(), rules.at_stake());
        let lineup = seat_bots(info, &*rules, assignments)?;
        let rotate = rotate && rules.anyone_decides() && seats > 1;
        let mut spots = (0..info.places.len()).map(Spot::Place).collect_vec();
        if spots.is_empty() || lineup.names_seats() || rotate {
            spots.extend(Seats::all(seats).map(Spot::Seat));
        }
        spots.retain(|_| stakes != Stakes::None);
        let metrics = (0..info.metrics.len()).filter(|&metric| rules.has_metric(metric)).collect();
        Ok(Self {
            game,
            seed,
            options,
            lineup,
            rotate,
            by: Vec::new(),
            rows: None,
            metrics,
            spots,
            stakes,
        })
    }

    pub fn info(&self) -> &'static GameInfo {
        self.game.info
    }

    /// The number of cells in a row of results: all of the game's metrics, then the spots.
    pub fn width(&self) -> usize {
        self.info().metrics.len() + self.spots.len()
    }

    fn rules(&self) -> std::sync::Arc<dyn AnyRules> {
        (self.game.rules)(&mut self.options.clone()).expect("the options were checked")
    }

    /// Seats the bots, or says why they cannot play.
    pub fn set_up(&self, guests: &Guests) -> Result<Box<dyn Match>, String> {
        self.rules().set_up(&Setup {
            seed: self.seed,
            lineup: &self.lineup,
            options: &self.options,
            guests,
            rotate: self.rotate,
            spots: &self.spots,
        })
    }

    /// The position of a metric, if it means something under these options.
    pub fn metric(&self, name: &str) -> Option<usize> {
        self.info().metric(name).filter(|metric| self.metrics.contains(metric))
    }

    /// The game and the flags that fix its play, each as it is typed.
    fn play_flags(&self) -> impl Iterator<Item = String> {
        let flag = |name: &str, value: String| text::command_line([name, &value]);
        let changed = self
            .options
            .iter()
            .filter(|(setting, value)| setting.default_value().as_ref() != Some(value));
        let options =
            changed.map(move |(setting, value)| flag("--set", format!("{}={value}", setting.name)));
        let bots = self.lineup.flags(self.info()).map(move |bot| flag("--bot", bot));
        [self.info().name.into(), format!("--seed {}", self.seed)]
            .into_iter()
            .chain(options)
            .chain(bots)
            .chain(self.rotate.then(|| "--rotate".into()))
    }

    /// The game and all the flags that the configuration is known by.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        let by = self.by.iter().map(|&metric| format!("--by {}", self.info().metrics[metric].name));
        let conditions = self
            .rows
            .iter()
            .flatten()
            .map(|condition| text::command_line(["--where", &condition.text(self.info())]));
        self.play_flags()
            .chain(by)
            .chain(self.rows.iter().map(|_| "--rows".into()))
            .chain(conditions)
    }

    /// What went wrong in a game, with the command that shows it again.
    pub fn explain(&self, fault: &Fault, guests: &Guests) -> String {
        let mut flags = self
            .play_flags()
            .chain([format!("--index {}", fault.index), text::command_line(guests.flags())]);
        format!("{fault}\nTo see the game: paiju replay {}", flags.join(" ").trim_end())
    }

    /// The seat with this number, from 1.
    pub fn seat(&self, number: u64) -> Result<Seat, String> {
        let seats = self.rules().seat_count();
        Seats::all(seats)
            .find(|seat| seat.number() as u64 == number)
            .ok_or_else(|| format!("there is no seat {number}: use 1 to {seats}"))
    }

    /// The `bots` column.
    pub fn bots(&self) -> String {
        self.lineup.flags(self.info()).join(" ")
    }

    /// For each spot, the bot that plays it, or the bots that may.
    pub fn bots_of_spots(&self) -> Vec<String> {
        let info = self.info();
        let mut seatings = match &self.lineup.0[..] {
            [] => return vec![String::new(); self.spots.len()],
            [(_, everyone)] => return vec![everyone.to_string(); self.spots.len()],
            _ => self.rules().seatings(),
        };
        if self.rotate {
            let roles = seatings.iter().map(|&(_, role)| role).unique().collect_vec();
            seatings = Seats::all(self.rules().seat_count()).cartesian_product(roles).collect();
        }
        self.spots.iter().map(|&spot| self.lineup.bots_of(info, spot, &seatings)).collect()
    }

    fn identity(&self) -> impl Eq + Hash + '_ {
        let options = self.options.iter().map(|(_, value)| value).collect_vec();
        (self.info().name, self.seed, options, &self.lineup, self.rotate, &self.by, &self.rows)
    }
}

fn seat_bots(
    game: &GameInfo,
    rules: &dyn AnyRules,
    assignments: &[Assignment],
) -> Result<Lineup, String> {
    if !rules.anyone_decides() {
        return Ok(Lineup::default());
    }
    let seats = rules.seat_count();
    for (spot, _) in assignments {
        if let Some(Spot::Seat(seat)) = spot
            && seat.index() >= seats
        {
            return Err(format!("there is no seat {seat} at a table of {seats}"));
        }
    }
    let default = (None, crate::game::BotSpec::plain(game.bots[0].name));
    Ok(Lineup::new(game, seats, &[&[default], assignments].concat()))
}

impl PartialEq for Config {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Config {}

impl Hash for Config {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
