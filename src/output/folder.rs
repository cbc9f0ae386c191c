//! The results folder.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use itertools::Itertools;

use super::Stored;

use super::manifest::{MANIFEST, Manifest, TALLIES};
use super::place::{self, Contents};
use super::record::Record;
use super::{spreadsheets, tables};
use crate::error::{Error, Result};
use crate::experiment::Plan;
use crate::game::GameInfo;
use crate::games;
use crate::results::Played;
use crate::runner::{Part, Sink, Tallied};

/// The most rows, below a header, that a spreadsheet keeps.
pub(crate) const SPREADSHEET_ROWS: u64 = 1_048_575;

/// A folder that a run is writing.
pub(crate) struct Folder<'a> {
    path: PathBuf,
    plan: &'a Plan,
    manifest: Manifest,
    /// The files that grow as the run goes on, by name.
    appended: IndexMap<String, Appended>,
}

struct Appended {
    file: BufWriter<File>,
    bytes: u64,
    lines: u64,
}

fn rows_file(game: &GameInfo) -> String {
    format!("games-{}.csv", game.name)
}

impl<'a> Folder<'a> {
    /// Every file that a run may write.
    pub fn contents() -> Contents {
        let fixed = spreadsheets::names().chain([TALLIES, MANIFEST]).map(String::from);
        let are_ours = |path: &Path| Stored::open(path).is_ok();
        Contents {
            names: games::ALL.iter().map(|game| rows_file(game.info)).chain(fixed).collect(),
            are_ours,
        }
    }

    /// Starts a run, in place of any that the folder holds.
    pub fn create(path: &Path, plan: &'a Plan) -> Result<Self> {
        Self::contents()
            .found_in(path)
            .try_for_each(|file| fs::remove_file(&file).map_err(Error::writing(&file)))?;
        let mut folder = Self {
            path: path.into(),
            plan,
            manifest: Manifest::new(plan),
            appended: IndexMap::new(),
        };
        folder.save_manifest()?;
        folder.append(TALLIES, b"")?;
        let with_rows =
            plan.configs().filter(|config| config.rows.is_some()).map(|config| config.info());
        for game in with_rows.unique_by(|game| game.name) {
            let header = ["config", "index"]
                .into_iter()
                .chain(game.metrics.iter().map(|metric| metric.name));
            folder.append(&rows_file(game), &tables::line(header))?;
        }
        Ok(folder)
    }

    fn append(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path.join(name);
        if !self.appended.contains_key(name) {
            let file = BufWriter::new(File::create(&path).map_err(Error::writing(&path))?);
            self.appended.insert(name.into(), Appended { file, bytes: 0, lines: 0 });
        }
        let appended = &mut self.appended[name];
        appended.bytes += bytes.len() as u64;
        appended.lines += memchr::memchr_iter(b'\n', bytes).count() as u64;
        appended.file.write_all(bytes).map_err(Error::writing(&path))
    }

    fn save_manifest(&mut self) -> Result<()> {
        for (name, appended) in &mut self.appended {
            appended.file.flush().map_err(Error::writing(&self.path.join(name)))?;
            self.manifest.bytes.insert(name.clone(), appended.bytes);
        }
        let json = serde_json::to_string_pretty(&self.manifest)
            .expect("the manifest is plain data")
            + "\n";
        place::replace(&self.path.join(MANIFEST), json.as_bytes())
    }

    /// Whether every deal of every configuration has been tallied.
    pub fn is_complete(&self) -> bool {
        self.appended[TALLIES].lines == self.plan.jobs.len() as u64
    }

    /// The rows files with their numbers of rows.
    pub fn rows(&self) -> impl Iterator<Item = (&str, u64)> {
        self.appended
            .iter()
            .filter(|(name, _)| *name != TALLIES)
            .map(|(name, file)| (name.as_str(), file.lines - 1))
    }

    /// Writes the CSV files from the stored tallies, and shows each job to `visit`.
    pub fn finish(&mut self, visit: impl FnMut(Played)) -> Result<()> {
        self.manifest.complete = self.is_complete();
        self.save_manifest()?;
        spreadsheets::write(&self.path, self.plan, visit)
    }

    /// Where the rows of a job's later configurations wait until the earlier ones are complete.
    fn spool(&self, config: usize) -> PathBuf {
        self.path.join(format!(".rows-{config}"))
    }
}

impl Sink for Folder<'_> {
    fn played(&mut self, job: usize, part: &Part) -> Result<()> {
        for (config, rows) in part.rows.iter().enumerate().filter(|(_, rows)| !rows.is_empty()) {
            if config == 0 {
                self.append(&rows_file(self.plan.jobs[job].first().info()), rows)?;
            } else {
                let path = self.spool(config);
                File::options()
                    .create(true)
                    .append(true)
                    .open(&path)
                    .and_then(|mut file| file.write_all(rows))
                    .map_err(Error::writing(&path))?;
            }
        }
        Ok(())
    }

    fn tallied(&mut self, number: usize, tallied: Tallied) -> Result<()> {
        let job = &self.plan.jobs[number];
        for path in (1..job.configs.len())
            .map(|config| self.spool(config))
            .filter(|path| path.exists())
            .collect_vec()
        {
            let mut spooled = BufReader::with_capacity(
                1 << 20,
                File::open(&path).map_err(Error::writing(&path))?,
            );
            while let rows @ [_, ..] = spooled.fill_buf().map_err(Error::writing(&path))? {
                let length = rows.len();
                self.append(&rows_file(job.first().info()), rows)?;
                spooled.consume(length);
            }
            fs::remove_file(&path).map_err(Error::writing(&path))?;
        }
        let record = Record::new(job, self.plan.numbers[number], &tallied);
        if !tallied.is_finished(job) {
            self.manifest.unfinished.push(record);
            return Ok(());
        }
        self.append(
            TALLIES,
            (serde_json::to_string(&record).expect("a record is plain data") + "\n").as_bytes(),
        )
    }
}
