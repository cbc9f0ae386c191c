//! Joining shards.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::assemble::{Source, assemble};
use super::{Folder, Stored, report, spreadsheets};
use crate::error::{Error, Result};
use crate::experiment::{Job, Numbers, Share};
use crate::results::Played;
use crate::text;

/// All the shards of one experiment, finished and known to fit together.
pub(crate) struct Shards {
    sources: Vec<Source>,
    jobs: Vec<Job>,
    numbers: Vec<Numbers>,
}

fn refuse<T>(why: String) -> Result<T> {
    Err(Error::bad_input(why))
}

impl Shards {
    pub fn open(folders: &[PathBuf]) -> Result<Self> {
        let all: Vec<_> =
            folders.iter().map(|folder| Stored::open_with_rows(folder)).try_collect()?;
        check_manifests(&all)?;

        // By the number of its first configuration: each job as first met, the shard that it was
        // met in, the deals in all shards, and its line in each.
        let mut found = BTreeMap::new();
        for (shard, stored) in all.iter().enumerate() {
            let brief = |played: Played| {
                (
                    Job { share: Share::ALL, ..played.job },
                    played.numbers,
                    played.tallied.fingerprint,
                    played.tallied.deals,
                )
            };
            stored.each(brief, |(job, numbers, fingerprint, deals), line| {
                let met = (job, numbers, fingerprint);
                let (first, witness, total, lines) = found.entry(numbers.config).or_insert_with(|| (met.clone(), stored, 0, vec![None; all.len()]));
                if *first != met {
                    return refuse(format!(
                        "{} and {} differ on the first deals of configuration {}: play them with the same paiju and the same bots, which must take chance only from their seeds",
                        witness.path.display(), stored.path.display(), numbers.config
                    ));
                }
                (*total, lines[shard]) = (*total + deals, line);
                Ok(())
            })?;
        }
        let configs: usize = found.values().map(|((job, ..), ..)| job.configs.len()).sum();
        if configs != all[0].planned()
            || found.values().any(|((job, ..), _, total, _)| *total != job.deals)
        {
            return refuse("the shards' tallies do not add up to the experiment, so one is damaged: play them again".into());
        }
        let sources = all
            .iter()
            .enumerate()
            .map(|(shard, _)| found.values().map(|(.., lines)| lines[shard]).collect_vec())
            .collect_vec();
        let (jobs, numbers) =
            found.into_values().map(|((job, numbers, _), ..)| (job, numbers)).unzip();
        Ok(Self {
            sources: all
                .into_iter()
                .zip(sources)
                .map(|(stored, lines)| Source { stored, lines })
                .collect(),
            jobs,
            numbers,
        })
    }

    /// Writes the folder that one whole run would have, and shows each job to `visit`.
    pub fn merge(self, folder: &Path, visit: impl FnMut(Played)) -> Result<()> {
        let mut manifest =
            self.sources[0].stored.manifest.for_whole(self.jobs.iter().map(|job| job.deals).sum());
        Folder::clear(folder, &self.jobs, &mut manifest)?;
        assemble(folder, &self.jobs, &self.numbers, &self.sources, &mut manifest)?;
        spreadsheets::write(folder, &self.jobs, visit)?;
        manifest.complete = true;
        manifest.save(folder)?;
        report::write(folder)
    }
}

fn check_manifests(all: &[Stored]) -> Result<()> {
    let kind = |stored: &Stored| {
        (serde_json::json!(stored.manifest.experiment), stored.manifest.shard.map(|shard| shard.of))
    };
    let kinds = all.iter().map(kind).collect_vec();
    // The odd one out is named, not whichever happens to come second.
    let usual = (0..all.len())
        .rev()
        .max_by_key(|&at| kinds.iter().filter(|other| **other == kinds[at]).count())
        .expect("there is a folder");
    let mut seen = BTreeMap::new();
    for (stored, kind) in all.iter().zip(&kinds) {
        let folder = stored.path.display();
        let Some(shard) = stored.manifest.shard else {
            return refuse(format!(
                "{folder} is not a shard: merge only folders that were played with --shard"
            ));
        };
        if *kind != kinds[usual] {
            return refuse(format!(
                "{folder} is shard {shard} of another experiment than {}: play all shards with the same flags",
                all[usual].path.display()
            ));
        } else if !stored.manifest.complete {
            return refuse(format!(
                "{folder}, shard {shard}, is unfinished: run its command again to finish it"
            ));
        } else if let Some(twin) = seen.insert(shard.number, &stored.path) {
            return refuse(format!(
                "shard {shard} is given twice, as {} and {folder}: leave one out",
                twin.display()
            ));
        }
    }
    let of = kinds[usual].1.unwrap_or(0);
    let missing = (1..=of)
        .filter(|number| !seen.contains_key(number))
        .map(|number| format!("{number}/{of}"))
        .collect_vec();
    if missing.is_empty() {
        Ok(())
    } else {
        refuse(format!("missing shard {}: name all {of} folders", text::list(&missing, "and")))
    }
}
