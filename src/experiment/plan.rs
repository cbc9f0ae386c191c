//! Checks a request and expands its grids.

use itertools::Itertools;

use super::bot_grid::BotGrid;
use super::grid::{self, COMMAS, EQUALS};
use super::{Condition, Config, MAX_DEALS, MAX_SEED, Request};
use crate::game::{Assignment, Entry, GameInfo, Lineup, Settings};
use crate::{games, text};

/// Everything that a run will play.
#[derive(Debug)]
pub(crate) struct Plan {
    pub request: Request,
    pub games: Vec<Entry>,
    /// Distinct, and numbered from 1 in this order.
    pub configs: Vec<Config>,
    /// The impossible cells of the grid, each with its reason.
    pub skipped: Vec<String>,
    /// Flags that do less than the user may think.
    pub warnings: Vec<String>,
}

impl Plan {
    pub fn new(request: &Request) -> Result<Self, String> {
        if !(1..=MAX_DEALS).contains(&request.deals) {
            return Err(format!(
                "cannot play {} deals: use 1 to {}",
                request.deals,
                text::count(MAX_DEALS)
            ));
        }
        if request.seed > MAX_SEED {
            return Err(format!(
                "the seed {} is too large: use 0 to {}",
                request.seed,
                text::count(MAX_SEED)
            ));
        }
        let games = match request.games.is_empty() {
            true => games::ALL.to_vec(),
            false => request.games.iter().map(|name| games::find(name)).try_collect()?,
        };
        let games = games.into_iter().unique_by(|game| game.info.name).collect_vec();
        let grids = Grids::read(request, &games.iter().map(|game| game.info).collect_vec())?;
        let mut plan = Self {
            request: Request {
                by: request
                    .by
                    .iter()
                    .flat_map(|names| names.split(COMMAS))
                    .map(String::from)
                    .collect(),
                ..request.clone()
            },
            games: games.clone(),
            configs: Vec::new(),
            skipped: Vec::new(),
            warnings: Vec::new(),
        };
        for game in games {
            plan.add(game, &grids)?;
        }
        plan.configs = std::mem::take(&mut plan.configs).into_iter().unique().collect();
        plan.check_nothing_is_ignored()?;
        for (typed, grid) in request.bot.iter().zip(&grids.bots) {
            let playing = || plan.configs.iter().flat_map(|config| &config.lineup.0);
            for name in grid
                .names()
                .filter(|name| !playing().any(|(_, bot)| text::same_name(&bot.name, name)))
            {
                plan.warnings.push(format!("{name} plays nowhere, in spite of --bot {typed}"));
            }
        }
        Ok(plan)
    }

    /// The one configuration, for a command that takes no grids.
    pub fn single(self) -> Result<Config, String> {
        let only = self.configs.into_iter().exactly_one().ok().filter(|_| self.skipped.is_empty());
        only.ok_or_else(|| {
            "this command takes no grid: give each option and place one value".into()
        })
    }

    fn add(&mut self, game: Entry, grids: &Grids<'_>) -> Result<(), String> {
        let (info, request) = (game.info, &self.request);
        let (mut names, mut option_axes) = (Vec::new(), Vec::new());
        for (name, items) in &grids.options {
            if let Some(setting) = info.options.iter().find(|setting| setting.name == *name) {
                names.push(setting.name);
                option_axes.push(grid::values(setting, items)?);
            }
        }
        let mut bot_axes: Vec<_> = grids.bots.iter().map(|bots| bots.expand(info)).try_collect()?;
        bot_axes.retain(|axis| !axis.is_empty());
        let cells = grid::within_limit(
            option_axes.iter().map(Vec::len).chain(bot_axes.iter().map(Vec::len)),
        )?;
        grid::within_limit([self.configs.len() + cells])?;

        let by =
            request.by.iter().filter_map(|name| info.metric(name)).sorted().dedup().collect_vec();
        let conditions: Vec<_> = request
            .conditions
            .iter()
            .map(|typed| Condition::parse(info, typed))
            .flatten_ok()
            .try_collect()?;
        // A game that lacks one of the metrics has no row that passes them all.
        let testable = conditions.len() == request.conditions.len();
        if !testable {
            self.warnings.push(format!(
                "{} writes no rows, since it lacks a metric that --where tests",
                info.name
            ));
        }
        let wants_rows = testable && (request.rows || !conditions.is_empty());

        for values in grid::cells(&option_axes) {
            let mut options = Settings::new(info.options);
            names.iter().zip(&values).for_each(|(name, &value)| options.set(name, value.clone()));
            for assignments in grid::cells(&bot_axes) {
                let assignments: Vec<Assignment> = assignments.into_iter().cloned().collect();
                let config =
                    Config::new(game, request.seed, options.clone(), &assignments, request.rotate);
                match config.and_then(|config| config.set_up().map(|_| config)) {
                    Ok(config) => {
                        let by = by
                            .iter()
                            .copied()
                            .filter(|metric| config.metrics.contains(metric))
                            .collect();
                        self.configs.push(Config {
                            by,
                            rows: wants_rows.then(|| conditions.clone()),
                            ..config
                        });
                    }
                    Err(why) => {
                        let options = names
                            .iter()
                            .zip(&values)
                            .map(|(name, value)| format!("{name}={value}"));
                        let cell = [info.name.into()]
                            .into_iter()
                            .chain(options)
                            .chain(Lineup(assignments).flags(info))
                            .join(" ");
                        self.skipped.push(format!("{cell}: {why}"));
                    }
                }
            }
        }
        Ok(())
    }

    fn check_nothing_is_ignored(&self) -> Result<(), String> {
        let request = &self.request;
        if self.configs.is_empty() {
            return Err(match &self.skipped[..] {
                [only] => format!("cannot play {only}"),
                all => format!("every cell of the grid is impossible, such as {}", all[0]),
            });
        }
        if !request.bot.is_empty() && self.configs.iter().all(|config| config.lineup.0.is_empty()) {
            return Err("nobody decides anything under these options: leave out --bot".into());
        }
        if request.rotate && !self.configs.iter().any(|config| config.rotate) {
            return Err("there are no bots to move round the table: leave out --rotate".into());
        }
        let tested: Vec<_> =
            request.conditions.iter().map(|typed| Condition::metric_name(typed)).try_collect()?;
        for name in request.by.iter().chain(&tested) {
            let reports = |config: &Config| {
                config.info().metric(name).is_some_and(|metric| config.metrics.contains(&metric))
            };
            if !self.configs.iter().any(reports) {
                text::find(
                    "metric",
                    name,
                    self.games.iter().flat_map(|game| game.info.metrics),
                    |metric| metric.name,
                )?;
                return Err(format!(
                    "{name} is not reported under these options: change them, or use another metric"
                ));
            }
        }
        Ok(())
    }
}

/// Reads `--set` flags for a command that takes no grids.
pub(crate) fn single_options(game: &'static GameInfo, set: &[String]) -> Result<Settings, String> {
    let (request, mut options) =
        (Request { set: set.into(), ..Request::default() }, Settings::new(game.options));
    for (name, items) in Grids::read(&request, &[game])?.options {
        let setting = text::find("option", name, game.options, |setting| setting.name)?;
        let value = grid::values(setting, &items)?.into_iter().exactly_one();
        options.set(
            name,
            value.map_err(|_| {
                format!("{name}={} is a grid: this command takes one value", items.join(","))
            })?,
        );
    }
    Ok(options)
}

/// The `--set` and `--bot` flags, each known to suit at least one of the games.
struct Grids<'a> {
    options: Vec<(&'static str, Vec<&'a str>)>,
    bots: Vec<BotGrid<'a>>,
}

impl<'a> Grids<'a> {
    fn read(request: &'a Request, games: &[&'static GameInfo]) -> Result<Self, String> {
        let mut options: Vec<(_, Vec<_>)> = Vec::new();
        for typed in &request.set {
            let (name, values) = typed
                .split_once(EQUALS)
                .ok_or_else(|| format!("'{typed}' sets nothing: write OPTION=VALUE"))?;
            let name = text::find(
                "option",
                name,
                games.iter().flat_map(|game| game.options),
                |setting| setting.name,
            )?
            .name;
            if values.contains(EQUALS) {
                return Err(format!(
                    "'{typed}' holds more than one option: give each its own --set"
                ));
            }
            if let Some((_, earlier)) = options.iter().find(|(earlier, _)| *earlier == name) {
                return Err(format!(
                    "{name} is set twice: for a grid, write {name}={},{values}",
                    earlier.join(",")
                ));
            }
            options.push((name, values.split(COMMAS).collect()));
        }
        let bots: Vec<_> = request.bot.iter().map(|typed| BotGrid::parse(typed)).try_collect()?;
        bots.iter().try_for_each(|grid| grid.check(games))?;
        Ok(Self { options, bots })
    }
}
