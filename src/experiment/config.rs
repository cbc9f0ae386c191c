//! One cell of a grid.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use itertools::{Itertools, chain};

use super::expression::Variable;
use super::grid::COMMAS;
use super::{Expression, UserMetric, fix_hands};
use crate::bots::{BotSpec, UserBots};
use crate::engine::{
    Activity, AnyRules, AnySimulator, Assignment, Batch, Entry, Fault, Lineup, Place, Setup,
};
use crate::game::{GameInfo, Metric, PayoffKind, ROTATION, Seat, Seats, Settings};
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
    /// The flags of `--hand`, in their usual spelling.
    pub hands: Vec<String>,
    /// The optional metrics that are on, in order: those that a flag names or that describe an
    /// option which is on. Here and below, a metric is its [cell](Self::cell) in a row of results.
    pub optional_metrics: Vec<usize>,
    pub user_metrics: Arc<[UserMetric]>,
    /// The conditions on the deals to play.
    pub given: Vec<Expression>,
    /// The ways to split the figures, each by one metric or by several crossed.
    pub by: Vec<Vec<usize>>,
    /// The conditions on the rows to write, or `None` for no rows.
    pub rows: Option<Vec<Expression>>,

    // These follow from the fields above.
    /// The metrics that are tallied: those that are on, and mean something under these options.
    pub metrics: Vec<usize>,
    /// The places and seats whose payoffs are tallied.
    pub places: Vec<Place>,
    pub payoff_kind: PayoffKind,
}

/// What all the configurations of one game in a grid share.
pub(crate) struct ConfigFlags<'a> {
    pub seed: u64,
    pub rotate: bool,
    /// Whether the assignments for everyone are a [field](Lineup). Otherwise the last of them wins.
    pub has_field: bool,
    pub hands: &'a [String],
    /// The game's metrics that a flag names. The optional ones among them are turned on.
    pub named_metrics: &'a [usize],
    pub user_metrics: Arc<[UserMetric]>,
}

impl Config {
    /// A configuration with no conditions, no `--by` and no rows, or why the cell is impossible. The
    /// game's default bot plays wherever `assignments` leave a gap.
    pub fn new(
        game: Entry,
        mut options: Settings,
        assignments: &[Assignment],
        flags: ConfigFlags<'_>,
    ) -> Result<Self, String> {
        let ConfigFlags { seed, rotate, has_field, hands, named_metrics, user_metrics } = flags;
        let (info, mut rules) = (game.info, game.rules(&mut options)?);
        let hands = fix_hands(&mut *rules, info, hands)?;
        let (seats, payoff_kind) = (rules.seats(), rules.payoff_kind());
        let lineup = seat_bots(info, &*rules, assignments, has_field)?;
        let rotate = rotate && rules.has_decisions() && seats > 1;
        let mut places = (0..info.places.len()).map(Place::Named).collect_vec();
        if places.is_empty() || lineup.names_seats() || rotate || !hands.is_empty() {
            places.extend(Seats::all(seats).map(Place::Seat));
        }
        places.retain(|_| payoff_kind != PayoffKind::None);
        let is_on = |position: &usize| {
            let metric = &info.metrics[*position];
            named_metrics.contains(position)
                || is_turned_on(metric, &options)
                    && !user_metrics.iter().any(|own| text::same_name(&own.name, metric.name))
        };
        let optional_metrics =
            (info.standard_metrics()..info.metrics.len()).filter(is_on).collect_vec();
        let metrics = (0..info.standard_metrics()).chain(optional_metrics.iter().copied());
        let has_meaning = |&at: &usize| match info.metrics[at].name == ROTATION.name {
            true => rotate,
            false => rules.has_metric(at),
        };
        let (mut metrics, first_own) =
            (metrics.filter(has_meaning).collect_vec(), info.metric_cells(&optional_metrics));
        // A user's metric means something only if all that it uses do.
        for (cell, own) in (first_own..).zip(&*user_metrics) {
            let is_tallied = |variable| match variable {
                Variable::Game(at) => metrics.contains(&at),
                Variable::User(at) => metrics.contains(&(first_own + at)),
            };
            if own.expression.variables().all(is_tallied) {
                metrics.push(cell);
            }
        }
        Ok(Self {
            game,
            seed,
            options,
            lineup,
            rotate,
            hands,
            optional_metrics,
            user_metrics,
            given: Vec::new(),
            by: Vec::new(),
            rows: None,
            metrics,
            places,
            payoff_kind,
        })
    }

    pub fn info(&self) -> &'static GameInfo {
        self.game.info
    }

    fn rules(&self) -> Box<dyn AnyRules> {
        self.game.rules(&mut self.options.clone()).expect("the options were checked")
    }

    /// Fails if the options let bots change a metric that `--given` tests, or that splits a comparison.
    pub(super) fn check_fixed_by_deal(&self, compares: bool) -> Result<(), String> {
        let splits = self.by.iter().flatten().copied().filter(|_| compares);
        let mut cells = self.with_sources(splits.chain(self.cells_of_given()).collect());
        cells.retain(|&cell| !self.is_users(cell));
        let Some(rules) = (!cells.is_empty()).then(|| self.rules()) else { return Ok(()) };
        let Some(&cell) = cells.iter().find(|&&cell| !rules.is_fixed_by_deal(cell)) else {
            return Ok(());
        };
        let fixed =
            self.info().metrics.iter().enumerate().filter(|&(at, _)| rules.is_fixed_by_deal(at));
        Err(format!(
            "under these options {} depends on who plays, so it can neither choose deals nor split a comparison: split a run with --by, or use {}",
            self.declared(cell).name,
            text::list(&fixed.map(|(_, metric)| metric.name).collect_vec(), "or")
        ))
    }

    fn dealing_rules(&self) -> Box<dyn AnyRules> {
        let mut rules = self.rules();
        fix_hands(&mut *rules, self.info(), &self.hands).expect("the hands were checked");
        rules
    }

    fn setup<'a>(&'a self, user_bots: &'a UserBots) -> Setup<'a> {
        Setup {
            seed: self.seed,
            lineup: &self.lineup,
            options: &self.options,
            user_bots,
            rotate: self.rotate,
            optional_metrics: &self.optional_metrics,
            metric_cells: self.metric_cells(),
            places: &self.places,
        }
    }

    /// Seats the bots, or says why they cannot play.
    pub fn simulator(&self, user_bots: &UserBots) -> Result<Box<dyn AnySimulator>, String> {
        self.dealing_rules().simulator(&self.setup(user_bots))
    }

    /// With `--given`: a simulator with no bots, whose rows have what the conditions test.
    pub fn previewer(&self) -> Option<Box<dyn AnySimulator>> {
        let (mut tested, user_bots) = (self.cells_of_given(), UserBots::default());
        tested.retain(|cell| self.optional_metrics.contains(cell));
        let (lineup, optional_metrics) = (&Lineup::default(), &tested[..]);
        let setup = Setup { lineup, optional_metrics, places: &[], ..self.setup(&user_bots) };
        let simulator = (!self.given.is_empty()).then(|| self.dealing_rules().simulator(&setup))?;
        Some(simulator.expect("there is no bot to fail"))
    }

    /// Keeps only those deals of a batch that pass `--given`, by the rows that a [`previewer`](Self::previewer) gives them.
    pub fn keep_given(
        &self,
        previewer: &dyn AnySimulator,
        batch: &mut Batch,
        activity: &Activity,
    ) -> Result<(), String> {
        previewer.play(batch, activity).expect("there is no bot to fail");
        let (tested, evaluator) = (self.cells_of_given(), self.evaluator());
        batch.retain(|index, row| {
            evaluator.fill(index, row, |cell| tested.contains(&cell))?;
            evaluator.all_hold(&self.given, index, row)
        })
    }

    /// Seats the bots and does their slow preparation, such as building a guess tree.
    pub fn warmed_up(&self, user_bots: &UserBots) -> Result<Box<dyn AnySimulator>, String> {
        let mut simulator = self.simulator(user_bots)?;
        simulator.warm_up().map(|()| simulator)
    }

    /// The value of a rule option, as text.
    pub fn option(&self, name: &str) -> Option<String> {
        let found = self.options.iter().find(|(setting, _)| text::same_name(setting.name, name));
        found.map(|(_, value)| value.to_string())
    }

    /// The game and the flags that fix its play, each as it is typed.
    fn play_flags(&self, lineup: &Lineup) -> impl Iterator<Item = String> {
        let flag = |name: &str, value: String| text::command_line([name, &value]);
        let changed = self.options.changed();
        let options =
            changed.map(move |(setting, value)| flag("--set", format!("{}={value}", setting.name)));
        let bots = lineup.flags(self.info()).map(move |bot| flag("--bot", bot));
        [self.info().name.into(), format!("--seed {}", self.seed)]
            .into_iter()
            .chain(options)
            .chain(self.hands.iter().map(move |hand| flag("--hand", hand.clone())))
            .chain(bots)
            .chain(self.rotate.then(|| "--rotate".into()))
    }

    /// The game and all the flags that identify the configuration.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        let optional = self.optional_metrics.iter().map(|&at| self.declared(at));
        let optional = optional.filter(|metric| !is_turned_on(metric, &self.options));
        let optional = optional.map(|metric| metric.name.to_owned());
        let defined = self.user_metrics.iter().map(|metric| metric.definition.clone());
        let flags = chain!(
            optional.chain(defined).map(|metric| ("--metric", metric)),
            self.given.iter().map(|condition| ("--given", condition.to_string())),
            self.by.iter().map(|split| ("--by", self.split_name(split))),
            self.rows.iter().flatten().map(|condition| ("--where", condition.to_string())),
        );
        let flags = flags.map(|(flag, value)| text::command_line([flag, &value]));
        chain!(self.play_flags(&self.lineup), self.rows.iter().map(|_| "--rows".into()), flags)
    }

    /// The result of some play with this configuration's `simulator`. Faults go to the log, and one that has
    /// stopped play becomes a message.
    pub fn after_play<T>(
        &self,
        played: Result<T, Box<Fault>>,
        simulator: &dyn AnySimulator,
        user_bots: &UserBots,
    ) -> Result<T, String> {
        for fault in simulator.take_punished() {
            let account = self.explain(&fault, user_bots);
            user_bots.faults.add(&fault.bot.name, account, fault.transcript.as_deref());
        }
        played.map_err(|fault| {
            user_bots.faults.stop(self.explain(&fault, user_bots), fault.transcript.as_deref())
        })
    }

    /// What went wrong in a game, with the command that shows it again.
    fn explain(&self, fault: &Fault, user_bots: &UserBots) -> String {
        // No command can call a function.
        if self.lineup.bots().any(|bot| user_bots.function(bot).is_some()) {
            return fault.to_string();
        }
        let asked = match (&fault.transcript, fault.at_move) {
            (Some(turns), _) => format!(
                "\nFor the bot's input, add --botzone --seat {} --request {}",
                fault.seat,
                turns.lines().count()
            ),
            (_, Some(number)) => format!("\nTo see what the bot was asked, add --request {number}"),
            _ => String::new(),
        };
        let replay = self.replay_command(fault.index, "", user_bots);
        format!("{fault}\nTo see the game: {replay}{asked}")
    }

    /// The command that shows a deal, with `more` flags if there are any.
    pub fn replay_command(&self, index: u64, more: &str, user_bots: &UserBots) -> String {
        let lineup = self.lineup.in_deal(self.info(), self.rules().seats(), self.seed, index);
        let programs = text::command_line(user_bots.flags(lineup.bots()));
        let flags =
            self.play_flags(&lineup).chain([format!("--index {index}"), more.into(), programs]);
        format!("paiju replay {}", flags.filter(|flag| !flag.is_empty()).join(" "))
    }

    /// The command that reviews some deals, with `more` flags. `None` if that takes a results folder.
    pub fn review_command(&self, more: &str, user_bots: &UserBots) -> Option<String> {
        let programs = text::command_line(user_bots.flags(self.lineup.bots()));
        let flags = self.play_flags(&self.lineup).chain([more.into(), programs]);
        (self.given.is_empty() && self.lineup.split_field().0.is_empty())
            .then(|| format!("paiju review {}", flags.filter(|flag| !flag.is_empty()).join(" ")))
    }

    /// Whether a program's moves here may have been taken from the wrong answers.
    pub fn is_spoilt(&self, user_bots: &UserBots) -> bool {
        self.lineup.bots().any(|bot| user_bots.is_spoilt(bot, self.info(), &self.options))
    }

    pub fn seats(&self) -> usize {
        self.rules().seats()
    }

    /// The places that some `--place` flags name.
    pub fn places_named(&self, flags: &[String]) -> Result<Vec<Place>, String> {
        let place = |name| match Place::parse(self.info(), name)? {
            Place::Seat(seat) => self.seat(seat.number() as u64).map(Place::Seat),
            named => Ok(named),
        };
        flags.iter().flat_map(|names| names.split(COMMAS)).map(place).try_collect()
    }

    /// The seat with this number, from 1.
    pub fn seat(&self, number: u64) -> Result<Seat, String> {
        let seats = self.seats();
        Seats::all(seats)
            .find(|seat| seat.number() as u64 == number)
            .ok_or_else(|| format!("there is no seat {number}: use 1 to {seats}"))
    }

    /// The `bots` column.
    pub fn bots(&self) -> String {
        self.lineup.flags(self.info()).join(" ")
    }

    /// For each place, the bot that plays it, or the bots that may.
    pub fn bots_of_places(&self) -> Vec<String> {
        let info = self.info();
        let mut seatings = match &self.lineup.0[..] {
            [] => return vec![String::new(); self.places.len()],
            [(_, everyone)] => return vec![everyone.to_string(); self.places.len()],
            _ => self.rules().seatings(),
        };
        if self.rotate {
            let roles = seatings.iter().map(|&(_, role)| role).unique().collect_vec();
            seatings = Seats::all(self.rules().seats()).cartesian_product(roles).collect();
        }
        self.places.iter().map(|&place| self.lineup.bots_of(info, place, &seatings)).collect()
    }

    fn identity(&self) -> impl Eq + Hash + '_ {
        let options = self.options.iter().map(|(_, value)| value).collect_vec();
        (
            self.info().name,
            self.seed,
            options,
            &self.lineup,
            self.rotate,
            &self.hands,
            (&self.optional_metrics, &self.user_metrics),
            &self.given,
            &self.by,
            &self.rows,
        )
    }
}

/// Whether an option that the metric describes is on.
fn is_turned_on(metric: &Metric<'_>, options: &Settings) -> bool {
    metric.describes.iter().any(|option| !options.is_at_default(option))
}

fn seat_bots(
    game: &GameInfo,
    rules: &dyn AnyRules,
    assignments: &[Assignment],
    has_field: bool,
) -> Result<Lineup, String> {
    if !rules.has_decisions() {
        return Ok(Lineup::default());
    }
    let seats = rules.seats();
    for (place, _) in assignments {
        if let Some(Place::Seat(seat)) = place
            && seat.index() >= seats
        {
            return Err(format!("there is no seat {seat} at a table of {seats}"));
        }
    }
    if has_field {
        return Ok(Lineup(assignments.into()));
    }
    let default = (None, BotSpec::builtin(&game.bots[0]));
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
