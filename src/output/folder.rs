//! The results folder while a plan is played into it.
//!
//! Tallies and rows are only ever appended, and count once `run.json` says so. A checkpoint
//! therefore costs the same however much is stored, and a kill loses only what came after the
//! last. If that leaves the files out of order, they are written afresh at the end.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indexmap::IndexMap;

use super::appended::{Appended, Extent, Span};
use super::assemble::{Source, assemble};
use super::earlier::{self, Earlier, Kept};
use super::manifest::{MANIFEST, Manifest, TALLIES, appended_files, rows_file};
use super::place::{self, Contents};
use super::record::Record;
use super::report::{self, REPORT};
use super::{Stored, spreadsheets};
use crate::error::{Error, Result};
use crate::experiment::{Job, Plan};
use crate::games;
use crate::results::Played;
use crate::runner::{Part, Sink, Tallied};

const CHECKPOINT: Duration = Duration::from_secs(1);
/// A comparison's rows arrive for all its configurations at once, and wait up to this many bytes
/// to be written in longer runs.
const WAITING_ROWS: usize = 4 << 20;

pub(crate) struct Folder<'a> {
    path: PathBuf,
    plan: &'a Plan,
    manifest: Manifest,
    files: IndexMap<String, Appended>,
    /// For each job, what `tallies.jsonl` has of it.
    kept: Vec<Kept>,
    /// For each configuration of the job in progress: where its rows are, and those that wait.
    rows: Vec<(Vec<Span>, Vec<u8>)>,
    checkpointed: Instant,
    /// After a failed write nothing more is written, so that the last checkpoint stands.
    is_broken: bool,
}

impl<'a> Folder<'a> {
    /// Every file that a run may write.
    pub fn contents(continues: bool) -> Contents {
        let fixed = spreadsheets::names().chain([TALLIES, MANIFEST, REPORT]).map(String::from);
        let are_ours = |path: &Path| {
            if Stored::is_in(path) {
                Manifest::read(&path.join(MANIFEST)).map(|_| true)
            } else {
                Ok(false)
            }
        };
        Contents {
            names: games::ALL.iter().map(|game| rows_file(game.info)).chain(fixed).collect(),
            are_ours,
            continues,
        }
    }

    /// Lists in `manifest` the files that `jobs` append to. Fails if somebody else's file has such a name.
    fn adopt_files(path: &Path, jobs: &[Job], manifest: &mut Manifest) -> Result<()> {
        for (name, _) in appended_files(jobs) {
            if !manifest.files.contains_key(&name) && path.join(&name).exists() {
                return Err(place::in_the_way(&path.join(name)));
            }
            manifest.files.entry(name).or_default();
        }
        Ok(())
    }

    /// Removes the files of any earlier run, and leaves `manifest`, which counts on none yet.
    pub(super) fn clear(path: &Path, jobs: &[Job], manifest: &mut Manifest) -> Result<()> {
        if Stored::is_in(path) {
            manifest.files = Manifest::read(&path.join(MANIFEST))?
                .files
                .into_keys()
                .map(|name| (name, Extent::default()))
                .collect();
        }
        Self::adopt_files(path, jobs, manifest)?;
        manifest.save(path)?;
        let files = spreadsheets::names()
            .chain([REPORT])
            .map(String::from)
            .chain(manifest.files.keys().cloned())
            .map(|name| path.join(name));
        files
            .filter(|file| file.exists())
            .try_for_each(|file| fs::remove_file(&file).map_err(Error::writing(&file)))
    }

    /// Continues the work that the folder holds or, if it holds none or with `force`, starts afresh.
    pub fn open(path: &Path, plan: &'a Plan, force: bool) -> Result<Self> {
        let (mut manifest, mut kept, mut unfinished) =
            (Manifest::new(plan), vec![Kept::default(); plan.jobs.len()], Vec::new());
        if force || !Stored::is_in(path) {
            Self::clear(path, &plan.jobs, &mut manifest)?;
        } else {
            let mut stored = Stored::open_with_rows(path)?;
            Earlier { kept, unfinished } = earlier::survey(&stored, plan)?;
            stored.manifest.finish_renaming(path)?;
            Self::adopt_files(path, &plan.jobs, &mut stored.manifest)?;
            stored.manifest.complete = false;
            stored.manifest.save(path)?;
            manifest.files = stored.manifest.files;
        }
        let mut files = IndexMap::new();
        for (name, header) in appended_files(&plan.jobs) {
            let mut file = Appended::open(&path.join(&name), manifest.bytes(&name))?;
            if file.bytes() == 0 {
                file.append(&header)?;
            }
            files.insert(name, file);
        }
        manifest.progress.played = kept.iter().map(|kept| kept.deals).sum();
        let mut folder = Self {
            path: path.into(),
            plan,
            manifest,
            files,
            kept,
            rows: Vec::new(),
            checkpointed: Instant::now(),
            is_broken: false,
        };
        for (job, played) in unfinished {
            folder.keep(job, &played)?;
        }
        folder.checkpoint()?;
        Ok(folder)
    }

    /// For each job, the deals that were played before, or `None` if it needs no more.
    pub fn progress(&self) -> Vec<Option<u64>> {
        self.kept
            .iter()
            .zip(&self.plan.jobs)
            .map(|(kept, job)| (!kept.is_finished && job.own_deals() > 0).then_some(kept.deals))
            .collect()
    }

    /// The deals that the folder holds.
    pub fn deals(&self) -> u64 {
        self.manifest.progress.played
    }

    pub fn is_complete(&self) -> bool {
        self.progress().iter().all(Option::is_none)
    }

    fn keep(&mut self, job: usize, played: &Played) -> Result<()> {
        let line = self.files[TALLIES].append(
            &Record::new(&played.job, played.numbers, &played.tallied, &played.rows).line(),
        )?;
        self.kept[job] = Kept::of(played, self.plan, job, Some(line));
        Ok(())
    }

    fn checkpoint(&mut self) -> Result<()> {
        self.manifest.files = self
            .files
            .iter_mut()
            .map(|(name, file)| Ok((name.clone(), file.save()?)))
            .collect::<Result<_>>()?;
        self.manifest.save(&self.path)?;
        self.checkpointed = Instant::now();
        Ok(())
    }

    /// Writes the rows that wait, and returns where all those of the job in progress are.
    fn write_rows(&mut self, job: usize) -> Result<Vec<Vec<Span>>> {
        let name = rows_file(self.plan.jobs[job].first().info());
        for (spans, waiting) in self.rows.iter_mut().filter(|(_, waiting)| !waiting.is_empty()) {
            self.files[&name].append(waiting)?.join(spans);
            waiting.clear();
        }
        Ok(self.rows.iter().map(|(spans, _)| spans.clone()).collect())
    }

    fn unless_broken(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.is_broken { Ok(()) } else { write(self).inspect_err(|_| self.is_broken = true) }
    }

    /// Whether `tallies.jsonl` has just one fresh line for each job begun, in order.
    fn is_tidy(&self) -> bool {
        let mut lines = self.kept.iter().filter_map(|kept| Some((kept.line?, kept.is_tidy)));
        lines.try_fold(0, |end, (line, is_tidy)| (is_tidy && line.0 == end).then(|| line.end()))
            == Some(self.files[TALLIES].bytes())
    }

    /// Writes the CSV files and the report from the stored tallies, and shows each job to `visit`.
    pub fn finish(&mut self, visit: impl FnMut(Played)) -> Result<()> {
        self.unless_broken(|folder| {
            let (path, plan) = (&folder.path.clone(), folder.plan);
            folder.checkpoint()?;
            if !folder.is_tidy() {
                folder.files.clear();
                let source = Source {
                    stored: Stored::open(path)?,
                    lines: folder.kept.iter().map(|kept| kept.line).collect(),
                };
                assemble(path, &plan.jobs, &plan.numbers, &[source], &mut folder.manifest)?;
            }
            spreadsheets::write(path, &plan.jobs, visit)?;
            folder.manifest.complete = folder.is_complete();
            folder.manifest.save(path)?;
            report::write(path)
        })
    }
}

impl Sink for Folder<'_> {
    fn begin(&mut self, job: usize) -> Result<Tallied> {
        // An earlier line is from before this run, so it is on the disk and counted.
        let earlier =
            self.kept[job].line.map(|line| Stored::open(&self.path)?.job_at(line)).transpose()?;
        let (tallied, rows) = earlier.map_or_else(
            || (Tallied::default(), vec![Vec::new(); self.plan.jobs[job].configs.len()]),
            |played| (played.tallied, played.rows),
        );
        self.rows = rows.into_iter().map(|spans| (spans, Vec::new())).collect();
        Ok(tallied)
    }

    fn played(&mut self, job: usize, part: &Part) -> Result<()> {
        self.manifest.progress.played += part.tallied.deals;
        self.unless_broken(|folder| {
            // A lone configuration's rows have no others to wait for.
            if let ([(spans, _)], [rows]) = (&mut folder.rows[..], &part.rows[..]) {
                if !rows.is_empty() {
                    let name = rows_file(folder.plan.jobs[job].first().info());
                    folder.files[&name].append(rows)?.join(spans);
                }
                return Ok(());
            }
            for ((_, waiting), rows) in folder.rows.iter_mut().zip(&part.rows) {
                waiting.extend_from_slice(rows);
            }
            if folder.rows.iter().map(|(_, waiting)| waiting.len()).sum::<usize>() > WAITING_ROWS {
                folder.write_rows(job)?;
            }
            Ok(())
        })
    }

    fn tick(&mut self, current: Option<(usize, &Tallied)>) -> Result<()> {
        if self.checkpointed.elapsed() < CHECKPOINT {
            return Ok(());
        }
        self.unless_broken(|folder| {
            if let Some((job, tallied)) = current {
                let rows = folder.write_rows(job)?;
                folder.manifest.unfinished = vec![Record::new(
                    &folder.plan.jobs[job],
                    folder.plan.numbers[job],
                    tallied,
                    &rows,
                )];
            }
            folder.checkpoint()
        })
    }

    fn tallied(&mut self, job: usize, tallied: Tallied) -> Result<()> {
        self.unless_broken(|folder| {
            let played = Played {
                job: folder.plan.jobs[job].clone(),
                numbers: folder.plan.numbers[job],
                tallied,
                rows: folder.write_rows(job)?,
            };
            folder.manifest.unfinished.clear();
            folder.keep(job, &played)
        })
    }
}
