//! `run.json`: what a results folder holds, and how far the work has come.

use std::fs;
use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::append_file::Extent;
use super::bot_versions::BotVersions;
use super::destination::LockedFolder;
use super::disk;
use super::draft::{Draft, is_draft_name};
use super::record::Record;
use super::tuning::TuningRecord;
use crate::error::{Error, Result};
use crate::experiment::{Plan, Repeat, Request, Shard};

pub(super) const MANIFEST: &str = "run.json";
pub(super) const TALLIES: &str = "tallies.jsonl";

/// The most impossible cells that are listed, so that a checkpoint stays small.
const MOST_SKIPPED: usize = 1000;

/// The version of the folder's format.
const FORMAT: u32 = 2;

/// Starts the last key of the file, whose value is the CRC-32 of all the bytes before this.
const CHECKSUM: &str = ",\n  \"checksum\": ";

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub(super) format: u32,
    /// The version of the program that last wrote the folder.
    paiju: String,
    pub complete: bool,
    /// Whether the last command ended in order, and so left nothing in the files beyond what counts.
    #[serde(default)]
    pub(super) closed: bool,
    pub progress: Progress,
    pub experiment: Vec<Request>,
    /// For each run or comparison, the number of the first configuration that it may have added.
    pub starts: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub repeats: Vec<Repeat>,
    pub shard: Option<Shard>,
    /// For each game, the options and the bot that apply where the experiment names none.
    defaults: IndexMap<String, Defaults>,
    pub configurations: usize,
    /// The impossible cells of the grid.
    skipped: Vec<String>,
    pub(super) unfinished: Vec<Record>,
    /// How much of each appended file is committed. Any bytes beyond that are from a run that was killed.
    pub(super) files: IndexMap<String, Extent>,
    /// The temporary names of any of those files that were written afresh, and may not have been
    /// renamed yet. `files` describes these drafts.
    #[serde(default)]
    pub(super) drafts: IndexMap<String, String>,
    /// Whether there are any. In format 1 their names are fixed, and not listed.
    renaming: bool,
    /// The CRC-32 of each table that was worked out from the tallies, as paiju wrote it.
    #[serde(default)]
    pub(super) derived: IndexMap<String, u32>,
    #[serde(default)]
    pub bot_versions: BotVersions,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tuning: Option<TuningRecord>,
}

/// In deals, of which a comparison's count once; or, during the search of `tune`, in games.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub played: u64,
    pub of: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Defaults {
    options: IndexMap<String, serde_json::Value>,
    bot: Option<String>,
}

/// The keys that say how to read the rest.
#[derive(Deserialize)]
struct Header {
    format: u32,
    checksum: Option<u32>,
}

impl Manifest {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let json = fs::read(path).map_err(Error::reading(path))?;
        if let Ok(Header { format, .. }) = serde_json::from_slice(&json)
            && format > FORMAT
        {
            return Err(Error::bad_input(format!(
                "{} has format {format}, and this paiju reads up to {FORMAT}: upgrade paiju",
                path.display()
            )));
        }
        Self::parse(&json).map_err(|why| {
            Error::bad_input(format!(
                "{} is damaged, or is not paiju's: {why}. Restore it, or start again with --force",
                path.display()
            ))
        })
    }

    fn parse(json: &[u8]) -> Result<Self, String> {
        let Header { format, checksum } =
            serde_json::from_slice(json).map_err(|error| error.to_string())?;
        let covered = memchr::memmem::rfind(json, CHECKSUM.as_bytes()).map(|end| &json[..end]);
        if checksum != covered.map(crc32fast::hash) || checksum.is_none() && format > 1 {
            return Err("its checksum does not match".into());
        }
        let mut manifest: Self = serde_json::from_slice(json).map_err(|error| error.to_string())?;
        if !manifest.shard.is_none_or(Shard::is_sound) {
            return Err("it names a shard that cannot be".into());
        } else if !manifest.tuning.as_ref().is_none_or(TuningRecord::is_sound) {
            return Err("it has trials that cannot be".into());
        }
        let is_sound =
            |(name, draft)| manifest.files.contains_key::<String>(name) && is_draft_name(draft);
        if !manifest.drafts.iter().map(|(name, draft)| (name, draft.as_str())).all(is_sound) {
            return Err("it names a file that cannot be".into());
        }
        if manifest.renaming && format == 1 {
            let draft =
                |name: &String| Path::new(name).with_extension("draft").display().to_string();
            manifest.drafts =
                manifest.files.keys().map(|name| (name.clone(), draft(name))).collect();
        }
        Ok(manifest)
    }

    /// Whether a folder's `run.json`, which cannot be read, is one that paiju wrote and that was then
    /// damaged. One in a newer format is not.
    pub(super) fn is_damaged_in(folder: &Path) -> bool {
        let Ok(json) = fs::read(folder.join(MANIFEST)) else { return false };
        let is_newer =
            serde_json::from_slice(&json).is_ok_and(|Header { format, .. }| format > FORMAT);
        !is_newer && (json.is_empty() || folder.join(TALLIES).exists())
    }

    /// Whether it is that of `tune`, before the confirmation.
    pub fn is_searching(&self) -> bool {
        self.tuning.is_some() && self.experiment.is_empty()
    }

    /// The committed length of an appended file.
    pub(super) fn bytes(&self, name: &str) -> u64 {
        self.files.get(name).map_or(0, |extent| extent.bytes)
    }

    pub(super) fn save(&self, folder: &LockedFolder) -> Result<()> {
        let mut json = serde_json::to_string_pretty(self).expect("the manifest is plain data");
        json.truncate(json.len() - "\n}".len());
        json += &format!("{CHECKSUM}{}\n}}\n", crc32fast::hash(json.as_bytes()));
        folder.write(MANIFEST, json.as_bytes(), |_| true)
    }

    /// Makes `drafts` the folder's appended files: all of them or, after a crash, none.
    pub(super) fn commit_drafts(
        &mut self,
        folder: &LockedFolder,
        mut drafts: IndexMap<String, Draft>,
    ) -> Result<()> {
        let saved = drafts.iter_mut().map(|(name, draft)| Ok((name.clone(), draft.file.save()?)));
        self.files = saved.collect::<Result<_>>()?;
        self.drafts =
            drafts.iter().map(|(name, draft)| (name.clone(), draft.temporary_name())).collect();
        self.renaming = true;
        self.save(folder)?;
        drafts.into_values().for_each(Draft::keep);
        self.finish_renaming(folder)?;
        self.save(folder)
    }

    /// Puts the drafts in the places of the old files, if that was begun. The caller saves the manifest.
    pub(super) fn finish_renaming(&mut self, folder: &LockedFolder) -> Result<()> {
        for (name, draft) in std::mem::take(&mut self.drafts) {
            let (file, draft) = (folder.path.join(name), folder.path.join(draft));
            if draft.exists() {
                disk::rename(&draft, &file).map_err(Error::writing(&file))?;
            }
        }
        self.renaming = false;
        disk::sync_folder(&folder.path);
        Ok(())
    }

    /// The manifest of the whole experiment that this is a shard of, before any file is written.
    pub(super) fn for_whole(&self, deals: u64) -> Self {
        Self {
            progress: Progress { played: deals, of: deals },
            experiment: self.experiment.clone(),
            starts: self.starts.clone(),
            repeats: self.repeats.clone(),
            defaults: self.defaults.clone(),
            configurations: self.configurations,
            skipped: self.skipped.clone(),
            format: FORMAT,
            paiju: env!("CARGO_PKG_VERSION").into(),
            complete: false,
            closed: false,
            shard: None,
            unfinished: Vec::new(),
            files: IndexMap::new(),
            drafts: IndexMap::new(),
            renaming: false,
            derived: IndexMap::new(),
            bot_versions: BotVersions::default(),
            tuning: None,
        }
    }

    pub(super) fn new(plan: &Plan) -> Self {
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
            closed: false,
            progress: Progress { played: 0, of: plan.jobs.iter().map(|job| job.own_deals()).sum() },
            experiment: plan.requests.clone(),
            starts: plan.starts.clone(),
            repeats: plan.repeats.clone(),
            shard: plan.shard,
            defaults: defaults.collect(),
            configurations: plan.configs().count(),
            skipped: plan.skipped.iter().take(MOST_SKIPPED).cloned().collect(),
            unfinished: Vec::new(),
            files: IndexMap::new(),
            drafts: IndexMap::new(),
            renaming: false,
            derived: IndexMap::new(),
            bot_versions: BotVersions::default(),
            tuning: None,
        }
    }
}
