//! `run.json`: what a results folder holds, and how far the work has come.

use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::record::Record;
use crate::error::{Error, Result};
use crate::experiment::{Plan, Request};

pub(super) const MANIFEST: &str = "run.json";
pub(super) const TALLIES: &str = "tallies.jsonl";

/// The version of the folder's format.
const FORMAT: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Manifest {
    format: u32,
    /// The version of the program that last wrote the folder.
    paiju: String,
    pub complete: bool,
    experiment: Vec<Request>,
    /// For each game, what stands wherever the experiment is silent.
    defaults: IndexMap<String, Defaults>,
    pub configurations: usize,
    /// The impossible cells of the grid.
    skipped: Vec<String>,
    pub unfinished: Vec<Record>,
    /// How much of each appended file counts.
    pub bytes: IndexMap<String, u64>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Defaults {
    options: IndexMap<String, serde_json::Value>,
    bot: Option<String>,
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let json = std::fs::read(path).map_err(Error::reading(path))?;
        let damaged = |error| {
            Error::bad_input(format!("{} is damaged, or is not paiju's: {error}", path.display()))
        };
        match serde_json::from_slice::<Version>(&json).map_err(damaged)?.format {
            ..=FORMAT => serde_json::from_slice(&json).map_err(damaged),
            format => Err(Error::bad_input(format!(
                "{} has format {format}, and this paiju reads up to {FORMAT}: upgrade paiju",
                path.display()
            ))),
        }
    }

    pub fn new(plan: &Plan) -> Self {
        let defaults =
            plan.configs().map(|config| config.game).unique_by(|game| game.info.name).map(|game| {
                let options = game.info.options.iter().map(|setting| {
                    let value = setting.default_value().map_or_else(
                        || setting.default_text().into(),
                        |value| serde_json::json!(value),
                    );
                    (setting.name.into(), value)
                });
                (
                    game.info.name.to_owned(),
                    Defaults {
                        options: options.collect(),
                        bot: game.info.bots.first().map(|bot| bot.name.into()),
                    },
                )
            });

        Self {
            format: FORMAT,
            paiju: env!("CARGO_PKG_VERSION").into(),
            complete: false,
            experiment: plan.requests.clone(),
            defaults: defaults.collect(),
            configurations: plan.configs().count(),
            skipped: plan.skipped.clone(),
            unfinished: Vec::new(),
            bytes: IndexMap::new(),
        }
    }
}
