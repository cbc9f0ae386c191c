//! A configuration and its tallies as JSON: one line of `tallies.jsonl`.
//!
//! Everything is stored by name, never by position, so that games can gain options, metrics and
//! labels without changing what an old folder means.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::experiment::{Condition, Config};
use crate::game::{BotSpec, GameInfo, MetricKind, SALT, Settings, Spot, Value};
use crate::results::{Configuration, Group};
use crate::runner::Outcome;
use crate::stats::Tally;
use crate::{games, text};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Record {
    config: usize,
    game: String,
    seed: u64,
    options: IndexMap<String, Value>,
    bots: Vec<Player>,
    rotate: bool,
    by: Vec<String>,
    rows: bool,
    #[serde(rename = "where")]
    conditions: Vec<String>,
    deals: u64,
    tallies: Tallies,
    /// By metric, then by its value.
    groups: IndexMap<String, IndexMap<String, Tallies>>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Player {
    /// `None` for everyone.
    place: Option<String>,
    bot: String,
    params: IndexMap<String, Value>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Tallies {
    metrics: IndexMap<String, Counts>,
    payoffs: IndexMap<String, Counts>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Counts {
    values: Vec<Value>,
    counts: Vec<u64>,
    min_index: u64,
    max_index: u64,
}

impl Record {
    pub fn new(number: usize, config: &Config, outcome: &Outcome) -> Self {
        let (info, metrics) = (config.info(), config.info().metrics);
        let tallies = |tallies| Tallies::new(Group { config, by: None, tallies });
        let groups = config.by.iter().zip(&outcome.by).map(|(&by, groups)| {
            (
                metrics[by].name.into(),
                groups
                    .iter()
                    .map(|(&value, group)| (metrics[by].show(value), tallies(group)))
                    .collect(),
            )
        });
        let bots = config.lineup.0.iter().map(|(spot, bot)| Player {
            place: spot.map(|spot| spot.name(info)),
            bot: bot.name.clone(),
            params: bot.params.iter().cloned().collect(),
        });
        Self {
            config: number,
            game: info.name.into(),
            seed: config.seed,
            options: config
                .options
                .iter()
                .map(|(setting, value)| (setting.name.into(), value))
                .collect(),
            bots: bots.collect(),
            rotate: config.rotate,
            by: config.by.iter().map(|&by| metrics[by].name.into()).collect(),
            rows: config.rows.is_some(),
            conditions: config
                .rows
                .iter()
                .flatten()
                .map(|condition| condition.text(info))
                .collect(),
            deals: outcome.deals,
            tallies: tallies(&outcome.whole),
            groups: groups.collect(),
        }
    }

    /// Checks the record against its game.
    pub fn open(&self) -> Result<Configuration, String> {
        let config = self.config()?;
        let mut outcome =
            Outcome { deals: self.deals, whole: self.tallies.open(&config)?, by: Vec::new() };
        for metric in config.by.iter().map(|&by| &config.info().metrics[by]) {
            let groups = self.groups.get(metric.name).into_iter().flatten();
            let groups = groups.map(|(value, tallies)| {
                Ok::<_, String>((metric.parse(value)?, tallies.open(&config)?))
            });
            outcome.by.push(groups.try_collect()?);
        }
        Ok(Configuration { number: self.config, config, outcome })
    }

    fn config(&self) -> Result<Config, String> {
        let game = games::find(&self.game)?;
        let (info, mut options) = (game.info, Settings::new(game.info.options));
        for (name, value) in &self.options {
            let setting = text::find("option", name, info.options, |setting| setting.name)?;
            options.set(setting.name, setting.parse(&value.to_string())?);
        }
        let assignments: Vec<_> = self.bots.iter().map(|player| player.open(info)).try_collect()?;
        let conditions = self
            .conditions
            .iter()
            .map(|typed| Condition::parse(info, typed))
            .flatten_ok()
            .try_collect()?;
        Ok(Config {
            by: self.by.iter().map(|name| metric_named(info, name)).try_collect()?,
            rows: self.rows.then_some(conditions),
            ..Config::new(game, self.seed, options, &assignments, self.rotate)?
        })
    }
}

fn metric_named(info: &GameInfo, name: &str) -> Result<usize, String> {
    info.metric(name).ok_or_else(|| format!("{} has no metric {name}", info.name))
}

impl Player {
    fn open(&self, game: &GameInfo) -> Result<(Option<Spot>, BotSpec), String> {
        let info = text::find("bot", &self.bot, game.bots, |bot| bot.name)?;
        let mut bot = BotSpec::plain(info.name);
        for (name, value) in &self.params {
            let setting =
                text::find("parameter", name, info.params.iter().chain([&SALT]), |setting| {
                    setting.name
                })?;
            bot.params.push((setting.name.into(), setting.parse(&value.to_string())?));
        }
        Ok((self.place.as_ref().map(|place| Spot::parse(game, place)).transpose()?, bot))
    }
}

impl Tallies {
    fn new(group: Group<'_>) -> Self {
        let (config, info) = (group.config, group.config.info());
        let metric = |&position: &usize| {
            let metric = &info.metrics[position];
            (metric.name.into(), Counts::new(&group.tallies[position], metric.labels()))
        };
        let payoff = |(position, spot): (usize, &Spot)| {
            (spot.name(info), Counts::new(group.payoffs(position), &[]))
        };
        Self {
            metrics: config.metrics.iter().map(metric).collect(),
            payoffs: config.spots.iter().enumerate().map(payoff).collect(),
        }
    }

    fn open(&self, config: &Config) -> Result<Vec<Tally>, String> {
        let (info, mut tallies) = (config.info(), vec![Tally::default(); config.width()]);
        for (name, counts) in &self.metrics {
            let position = metric_named(info, name)?;
            let metric = &info.metrics[position];
            let labels = matches!(metric.kind, MetricKind::Label(_)).then(|| metric.labels());
            tallies[position] =
                counts.open(labels).ok_or_else(|| format!("the tally of {name} is damaged"))?;
        }
        for (spot, tally) in config.spots.iter().zip(&mut tallies[info.metrics.len()..]) {
            if let Some(counts) = self.payoffs.get(&spot.name(info)) {
                *tally = counts
                    .open(None)
                    .ok_or_else(|| format!("the tally of place {} is damaged", spot.name(info)))?;
            }
        }
        Ok(tallies)
    }
}

impl Counts {
    fn new(tally: &Tally, labels: &[String]) -> Self {
        let stored = |value: i64| {
            labels
                .get(value as usize)
                .map_or(Value::Whole(value), |label| Value::Word(label.clone()))
        };
        let (values, counts) =
            tally.counts.iter().map(|&(value, count)| (stored(value), count)).unzip();
        Self { values, counts, min_index: tally.min_index, max_index: tally.max_index }
    }

    fn open(&self, labels: Option<&[String]>) -> Option<Tally> {
        let value = |value: &Value| match (value, labels) {
            (Value::Whole(value), None) => {
                Some(*value).filter(|value| value.unsigned_abs() < 1 << 60)
            }
            (Value::Word(word), Some(labels)) => {
                labels.iter().position(|label| label == word).map(|at| at as i64)
            }
            _ => None,
        };
        let mut counts: Vec<_> = self
            .values
            .iter()
            .zip(&self.counts)
            .map(|(stored, &count)| Some((value(stored)?, count)))
            .collect::<Option<_>>()?;
        counts.sort();
        let total = self
            .counts
            .iter()
            .try_fold(0u64, |sum, &count| sum.checked_add(count).filter(|_| count > 0))?;
        let sound = self.values.len() == self.counts.len()
            && total <= crate::experiment::MAX_DEALS
            && counts.is_sorted_by(|a, b| a.0 < b.0);
        sound.then_some(Tally { counts, min_index: self.min_index, max_index: self.max_index })
    }
}
