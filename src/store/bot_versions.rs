//! Noticing that a bot was changed between two runs that play into one folder.
//!
//! The fingerprint of a job's first deals misses a change to a rare branch. So a hash is also kept of
//! each program's command and the files that it names, and of each file that a bot's parameter names.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::append_file::file_checksum;
use crate::bots::{BotSpec, UserBots};
use crate::experiment::{Config, Job};
use crate::game::Value;

/// By a program's name or a file's path.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct BotVersions(IndexMap<String, Version>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Version {
    hash: u32,
    /// How many of the stored deals each other version played, by its hash.
    others: BTreeMap<u32, u64>,
    /// Whether it is given no seed, and so need not play a deal the same way twice.
    #[serde(rename = "unseeded", default, skip_serializing_if = "std::ops::Not::not")]
    is_unseeded: bool,
}

impl Version {
    fn new(hash: u32, is_unseeded: bool) -> Self {
        Self { hash, others: BTreeMap::new(), is_unseeded }
    }

    fn other_deals(&self) -> u64 {
        self.others.values().sum()
    }
}

fn contents_hash(path: &str) -> Option<u32> {
    Some(Path::new(path)).filter(|path| path.is_file()).and_then(|path| file_checksum(path).ok())
}

/// A word that names a file, alone or as in `--model=net.pt`, counts by the file's contents.
fn command_hash(words: &[String]) -> u32 {
    let hash = |word: &String| {
        let file = contents_hash(word).or_else(|| contents_hash(word.split_once('=')?.1));
        file.unwrap_or_else(|| crc32fast::hash(word.as_bytes())).to_le_bytes()
    };
    crc32fast::hash(&words.iter().flat_map(hash).collect_vec())
}

/// The names under which a bot's versions may be kept: its own if it is a user's, and its parameters' texts.
fn keys(bot: &BotSpec) -> impl Iterator<Item = &str> {
    let texts = bot.params.iter().filter_map(|(_, value)| match value {
        Value::Word(text) => Some(text.as_str()),
        _ => None,
    });
    (!bot.is_builtin).then_some(bot.name.as_str()).into_iter().chain(texts)
}

fn keys_of<'a>(configs: impl IntoIterator<Item = &'a Config>) -> impl Iterator<Item = &'a str> {
    configs.into_iter().flat_map(|config| config.lineup.bots()).flat_map(keys).unique()
}

impl BotVersions {
    /// The versions that `configs` would be played with now.
    pub fn of<'a>(configs: impl IntoIterator<Item = &'a Config>, user_bots: &UserBots) -> Self {
        let commands: HashMap<_, _> = user_bots.commands().collect();
        let version = |key: &str| {
            let version = match commands.get(key) {
                Some(&(words, is_unseeded)) => Version::new(command_hash(words), is_unseeded),
                None => Version::new(contents_hash(key)?, false),
            };
            Some((key.into(), version))
        };
        Self(keys_of(configs).filter_map(version).collect())
    }

    /// Counts which of some stored deals were played with other versions than these. They were
    /// played with `theirs`, and `deals` has how many there are of each job.
    pub(super) fn count_others<'a>(
        &mut self,
        theirs: &Self,
        deals: impl Iterator<Item = (&'a Job, u64)>,
    ) {
        let mut played = HashMap::<_, u64>::new();
        for (job, deals) in deals {
            keys_of(&job.configs).for_each(|key| *played.entry(key).or_default() += deals);
        }
        for (key, their) in &theirs.0 {
            let own =
                self.0.entry(key.clone()).or_insert(Version::new(their.hash, their.is_unseeded));
            let all = played.get(key.as_str()).copied().unwrap_or(0);
            let latest = all.saturating_sub(their.other_deals());
            for (&hash, &deals) in their.others.iter().chain([(&their.hash, &latest)]) {
                if hash != own.hash && deals > 0 {
                    *own.others.entry(hash).or_default() += deals;
                }
            }
        }
    }

    /// If the first deals of `configs` have come out differently: a warning, if a bot that has no seed
    /// explains that. Otherwise the work must be refused.
    pub(super) fn excuse<'a>(
        &self,
        configs: impl IntoIterator<Item = &'a Config>,
    ) -> Option<String> {
        let mut bots = keys_of(configs);
        let bot = bots.find(|&key| self.0.get(key).is_some_and(|version| version.is_unseeded))?;
        Some(format!(
            "the first deals did not come out the same twice, so {bot} takes chance from the clock or the like, or has changed. All the games count, but the results will not repeat"
        ))
    }

    /// Each program or file that has changed, with the deals that another version of it played.
    pub fn mixed(&self) -> impl Iterator<Item = (&str, u64)> {
        let counts = self.0.iter().map(|(key, version)| (key.as_str(), version.other_deals()));
        counts.filter(|&(_, deals)| deals > 0)
    }

    /// The programs and files of `now` that are not those which played all the stored deals.
    pub fn changed<'a>(&self, now: &'a Self) -> impl Iterator<Item = &'a str> {
        let has_changed = |key: &String, now: &Version| {
            self.0.get(key).is_some_and(|own| own.hash != now.hash || own.other_deals() > 0)
        };
        now.0.iter().filter(move |(key, now)| has_changed(key, now)).map(|(key, _)| key.as_str())
    }
}
