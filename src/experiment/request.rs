//! A run as the user asked for it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Duplicate;
use super::bot_grid::split_place;
use super::grid::EQUALS;
use crate::text;

/// The arguments of one run or comparison, still as text. Each field is the flag of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Request {
    /// None means all.
    pub games: Vec<String>,
    pub deals: u64,
    pub seed: u64,
    pub set: Vec<String>,
    pub bot: Vec<String>,
    pub rotate: bool,
    pub by: Vec<String>,
    pub rows: bool,
    #[serde(rename = "where")]
    pub conditions: Vec<String>,
    pub precision: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub metric: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hand: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub grid: Vec<String>,
    /// The bots to compare. With none this is a run, and the fields below are not used.
    pub bots: Vec<String>,
    pub against: Option<String>,
    pub place: Vec<String>,
    pub until_decided: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub less_luck: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub field: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duplicate: Option<Duplicate>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub margin: Option<String>,
    /// Whether this is a trial of `tune`, which may have only one bot. It is no flag.
    #[serde(skip)]
    pub is_trial: bool,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            games: Vec::new(),
            deals: 1_000_000,
            seed: 1,
            set: Vec::new(),
            bot: Vec::new(),
            rotate: false,
            by: Vec::new(),
            rows: false,
            conditions: Vec::new(),
            precision: None,
            metric: Vec::new(),
            given: Vec::new(),
            hand: Vec::new(),
            grid: Vec::new(),
            bots: Vec::new(),
            against: None,
            place: Vec::new(),
            until_decided: false,
            less_luck: None,
            field: false,
            duplicate: None,
            margin: None,
            is_trial: false,
        }
    }
}

impl Request {
    pub fn kind(&self) -> &'static str {
        if self.bots.is_empty() { "run" } else { "compare" }
    }

    /// The flags that take values, by name.
    fn flags(&self) -> [(&'static str, Vec<String>); 14] {
        // Drop `--bot` flags that a later one overrides: a sweep file would read them as a grid.
        let overruled = self.bot.iter().rposition(|flag| split_place(flag).0.is_none());
        let overruled = overruled.filter(|_| self.games.len() == 1).unwrap_or(0);
        [
            ("deals", vec![self.deals.to_string()]),
            ("seed", vec![self.seed.to_string()]),
            ("set", self.set.clone()),
            ("bot", self.bot[overruled..].to_vec()),
            ("grid", self.grid.clone()),
            ("against", self.against.iter().cloned().collect()),
            ("place", self.place.clone()),
            ("margin", self.margin.iter().cloned().collect()),
            ("hand", self.hand.clone()),
            ("metric", self.metric.clone()),
            ("given", self.given.clone()),
            ("by", self.by.clone()),
            ("where", self.conditions.clone()),
            ("precision", self.precision.iter().cloned().collect()),
        ]
    }

    /// The flags that take no value and are on.
    fn switches(&self) -> impl Iterator<Item = &'static str> {
        let all = [
            ("rotate", self.rotate),
            ("rows", self.rows),
            ("until-decided", self.until_decided),
            ("field", self.field),
            ("duplicate", self.duplicate == Some(Duplicate::Rotations)),
        ];
        all.into_iter().filter(|&(_, is_on)| is_on).map(|(name, _)| name)
    }

    /// The flags whose value is optional, where they have one.
    fn switches_with_values(&self) -> impl Iterator<Item = (&'static str, serde_json::Value)> {
        let all = (self.duplicate == Some(Duplicate::All)).then(|| ("duplicate", "all".into()));
        self.less_luck.map(|playouts| ("less-luck", playouts.into())).into_iter().chain(all)
    }

    /// The words of all its flags.
    pub(super) fn flag_words(&self) -> impl Iterator<Item = String> {
        let flags = self.flags().into_iter().flat_map(|(name, values)| {
            values.into_iter().flat_map(move |value| [format!("--{name}"), value])
        });
        let switches = self.switches().map(|name| format!("--{name}"));
        let with_values = (self.switches_with_values())
            .map(|(name, value)| format!("--{name}={value}").replace('"', ""));
        flags.chain(switches).chain(with_values)
    }

    /// The options and the places that its flags name, as typed.
    pub fn named(&self) -> Vec<String> {
        self.set.iter().chain(&self.bot).filter_map(|flag| split_place(flag).0).map_into().collect()
    }

    /// The names of the user's own metrics, as typed.
    pub fn defined_metrics(&self) -> impl Iterator<Item = &str> {
        self.metric.iter().filter_map(|flag| Some(flag.split_once(EQUALS)?.0))
    }

    /// The command that asks for this.
    pub fn command(&self) -> String {
        let named = ["paiju", self.kind()]
            .map(String::from)
            .into_iter()
            .chain(self.games.clone())
            .chain(self.bots.clone());
        text::command_line(named.chain(self.flag_words()))
    }

    /// The table of a sweep file that asks for this.
    pub fn table(&self) -> String {
        let keys = [("game", self.games.clone()), ("bots", self.bots.clone())]
            .into_iter()
            .chain(self.flags());
        // TOML reads JSON's strings and lists.
        let keys = keys.filter_map(|(key, values)| match &values[..] {
            [] => None,
            [value] if ["deals", "seed"].contains(&key) => Some(format!("{key} = {value}\n")),
            [value] => Some(format!("{key} = {}\n", serde_json::json!(value))),
            _ => Some(format!("{key} = {}\n", serde_json::json!(values))),
        });
        let switches = self.switches().map(|key| format!("{key} = true\n"));
        let with_values =
            self.switches_with_values().map(|(key, value)| format!("{key} = {value}\n"));
        format!("[[{}]]\n{}", self.kind(), keys.chain(switches).chain(with_values).join(""))
    }
}
