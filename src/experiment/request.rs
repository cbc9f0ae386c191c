//! A run as the user asked for it.

use serde::{Deserialize, Serialize};

/// The arguments of one run or comparison, still as text. Each field is the flag of the same name.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
    /// The bots to compare. With none this is a run, and the fields below are not used.
    pub bots: Vec<String>,
    pub against: Option<String>,
    pub place: Vec<String>,
    pub until_decided: bool,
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
            bots: Vec::new(),
            against: None,
            place: Vec::new(),
            until_decided: false,
        }
    }
}
