//! What `tune` is to vary and to aim at, and the games that try one setting.

mod parameter;
mod target;

use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};

pub(crate) use parameter::Parameter;
pub(crate) use target::{Aim, Target};

use super::bot_grid::BotGrid;
use super::sweep::name_of;
use super::{Job, Plan, Request, single_options};
use crate::bots::{BotSpec, SALT};
use crate::engine::{Entry, Registry};
use crate::game::{Setting, Stream};
use crate::text;

const MAX_PARAMETERS: usize = 64;
/// The least budget that gives each trial a deal.
const MIN_GAMES: u64 = 1000;
/// How many settings are drawn in search of one that can be played.
const DRAWS: usize = 200;

/// The arguments of `tune`, still as text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TuningRequest {
    /// The flags that it shares with `run` or `compare`. `deals` is the budget in games, and `bots` has
    /// the bot to tune, or none for the rules.
    pub shared: Request,
    pub vary: Vec<String>,
    pub target: Option<String>,
    pub require: Vec<String>,
}

impl TuningRequest {
    /// The command that asks for this.
    pub fn command(&self) -> String {
        let Self { shared, vary, target, require } = self;
        let own = chain!(
            vary.iter().map(|value| ["--vary", value]),
            target.iter().map(|value| ["--target", value]),
            require.iter().map(|value| ["--require", value]),
        );
        let named = shared.games.iter().chain(&shared.bots).map(String::as_str);
        let words = chain!(["paiju", "tune"], named, own.flatten()).map(String::from);
        // The first flag of a run is `--deals`, whose value is the budget here.
        let flags = chain!(["--games".into()], shared.flag_words().skip(1));
        text::command_line(words.chain(flags))
    }

    fn check(&self) -> Result<(), String> {
        let (shared, has_bot) = (&self.shared, !self.shared.bots.is_empty());
        Err(if self.vary.len() > MAX_PARAMETERS {
            format!("there are more values to vary than the limit of {MAX_PARAMETERS}")
        } else if shared.deals < MIN_GAMES {
            format!(
                "-n is the budget in games, and {} are too few: use {MIN_GAMES} or more",
                shared.deals
            )
        } else if has_bot && (self.target.is_some() || !self.require.is_empty()) {
            "a bot is tuned for its payoff, and --target and --require are for the rules: leave them out, or name the bot with --bot".into()
        } else if has_bot && !shared.bot.is_empty() {
            "--bot is for tuning the rules: name the opponents of a bot with --against".into()
        } else if !has_bot && self.target.is_none() {
            "name a bot to tune, or give the rules a --target, as in --target lord_win=0.5".into()
        } else if !has_bot && (shared.against.is_some() || !shared.place.is_empty()) {
            "--against and --place are for tuning a bot: say who plays with --bot".into()
        } else {
            return Ok(());
        })
    }
}

/// What is tuned.
pub(crate) enum Subject {
    /// The parameters of this bot, for its payoff.
    Bot(BotSpec),
    Rules(Target),
}

/// A request that has been checked. A *setting* is a value for each of its parameters, as text.
pub(crate) struct Tuning {
    pub request: TuningRequest,
    pub registry: Registry,
    pub subject: Subject,
    pub parameters: Vec<Parameter>,
    /// Where the search starts, which can be played: for each parameter, the position of a value.
    pub first: Vec<u64>,
    /// The flags of every trial, but for its setting.
    shared: Request,
}

impl Tuning {
    pub fn new(mut request: TuningRequest, registry: Registry) -> Result<Self, String> {
        request.check()?;
        let game = registry.game(&request.shared.games[0])?;
        request.shared.games = vec![game.info.name.into()];
        let mut shared = request.shared.clone();
        let (subject, parameters) = match Target::read(&request, game.info)? {
            Some(target) => {
                let parameters = options(&request, game)?;
                shared.set.retain(|flag| !is_varied(&parameters, name_of(flag)));
                shared.metric.extend(target.metrics.iter().map(|(_, name)| name.clone()));
                (Subject::Rules(target), parameters)
            }
            None => {
                single_options(game.info, &shared.set)?;
                let read = |typed: &str| {
                    BotGrid::read(typed, &[game.info], &registry, &mut Vec::new())?
                        .expand(game.info)
                };
                let Ok((None, bot)) = read(&shared.bots[0])?.into_iter().exactly_one() else {
                    return Err(format!(
                        "'{}' is not one bot: give each parameter one value to start from, and its range with --vary",
                        shared.bots[0]
                    ));
                };
                let against = shared.against.get_or_insert_with(|| bot.to_string());
                shared.field = read(against)?.len() > 1;
                let parameters = parameters(&request, game, &bot)?;
                (Subject::Bot(bot), parameters)
            }
        };
        if let Some(name) = parameters.iter().map(|own| &own.name).duplicates().next() {
            return Err(format!("{name} is varied twice: give it one range"));
        }
        let tuning = Self { request, registry, subject, parameters, first: Vec::new(), shared };
        let tuning = Self { first: tuning.first_possible()?, ..tuning };
        tuning.confirmation(&tuning.setting(&tuning.first), MIN_GAMES).map(|_| tuning)
    }

    /// The start if it can be played, or else some setting that can.
    fn first_possible(&self) -> Result<Vec<u64>, String> {
        let start = self.parameters.iter().map(Parameter::start_position).collect_vec();
        let Err(why) = self.trial(&self.setting(&start), self.shared.seed) else {
            return Ok(start);
        };
        let mut stream = Stream::for_deals(0, "tune");
        let mut draw =
            || self.parameters.iter().map(|own| stream.word() % own.count()).collect_vec();
        let is_possible =
            |drawn: &Vec<u64>| self.trial(&self.setting(drawn), self.shared.seed).is_ok();
        (0..DRAWS).map(|_| draw()).find(is_possible).ok_or(why)
    }

    /// The games that it may play in all.
    pub fn budget(&self) -> u64 {
        self.shared.deals
    }

    /// The setting that has, for each parameter, the value at a position.
    pub fn setting(&self, positions: &[u64]) -> Vec<String> {
        self.parameters.iter().zip(positions).map(|(own, &at)| own.value(at)).collect()
    }

    fn request_for(&self, setting: &[String]) -> Request {
        let values = self.parameters.iter().zip(setting);
        let (values, mut request) =
            (values.map(|(own, value)| format!("{}={value}", own.name)), self.shared.clone());
        match &self.subject {
            Subject::Rules(_) => request.set.extend(values),
            Subject::Bot(start) => {
                let mut fixed = start.clone();
                fixed
                    .params
                    .retain(|(name, _)| !self.parameters.iter().any(|own| own.name == *name));
                request.bots = vec![chain!([fixed.to_string()], values).join(":")];
            }
        }
        request
    }

    fn plan(&self, request: &Request) -> Result<Plan, String> {
        let plan = Plan::new(request, self.registry.clone())?;
        match plan.jobs.len() + plan.skipped.len() {
            1 => Ok(plan),
            _ => Err("tune takes no grid: give each place one bot".into()),
        }
    }

    /// The job that measures a setting on the deals of `seed`, or why the setting is impossible.
    pub fn trial(&self, setting: &[String], seed: u64) -> Result<Job, String> {
        Ok(self
            .plan(&Request { seed, is_trial: true, ..self.request_for(setting) })?
            .jobs
            .remove(0))
    }

    /// The ordinary comparison with the starting bot, or the ordinary run, that spends up to so many games
    /// on a setting. It has the user's own seed, which no trial has.
    pub fn confirmation(&self, setting: &[String], games: u64) -> Result<Plan, String> {
        let mut request = self.request_for(setting);
        if let Subject::Bot(start) = &self.subject {
            request.bots.insert(0, start.to_string());
        }
        request.deals = (games / self.plan(&request)?.configs().count() as u64).max(1);
        let mut plan = self.plan(&request)?;
        plan.confirms_tuning = true;
        Ok(plan)
    }

    /// The words that give a setting to another command: the bot, or the flags of the options.
    pub fn words(&self, setting: &[String]) -> Vec<String> {
        let Request { bots, set, .. } = self.request_for(setting);
        match self.subject {
            Subject::Bot(_) => bots,
            Subject::Rules(_) => {
                set.into_iter().flat_map(|option| ["--set".into(), option]).collect()
            }
        }
    }
}

fn is_varied(parameters: &[Parameter], name: &str) -> bool {
    parameters.iter().any(|own| text::same_name(&own.name, name))
}

/// The rule options that are varied, which start from their values under `--set`.
fn options(request: &TuningRequest, game: Entry) -> Result<Vec<Parameter>, String> {
    let mut start = single_options(game.info, &request.shared.set)?;
    let are_derived = game.rules(&mut start).is_ok();
    let read = |typed: &String| {
        let (name, values) = Parameter::split(typed)?;
        let option = text::find("option", name, game.info.options, |own| own.name)?;
        let is_known =
            are_derived || start.is_given(option.name) || option.default_value().is_some();
        Parameter::read(
            option.name,
            values,
            Some(option),
            is_known.then(|| start.word(option.name)),
        )
    };
    request.vary.iter().map(read).collect()
}

/// The parameters of a bot that are varied. Where those of a user's bot start is known only if they are given.
fn parameters(
    request: &TuningRequest,
    game: Entry,
    bot: &BotSpec,
) -> Result<Vec<Parameter>, String> {
    let read = |typed: &String| {
        let (name, values) = Parameter::split(typed)?;
        let declared: Option<&Setting> = match bot.info(game.info) {
            Some(info) => {
                let what = format!("parameter of {}", info.name);
                Some(text::find(&what, name, info.params.iter().chain([&SALT]), |own| own.name)?)
            }
            None => text::same_name(name, SALT.name).then_some(&SALT),
        };
        let name = declared.map_or(name, |own| own.name);
        let given = bot.params.iter().find(|(own, _)| own == name).map(|(_, value)| value.clone());
        let start = given.or_else(|| declared?.default_value());
        Parameter::read(name, values, declared, start.map(|value| value.to_string()))
    };
    request.vary.iter().map(read).collect()
}
