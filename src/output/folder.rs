//! The results folder.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use itertools::Itertools;
use rayon::prelude::*;

use super::Stored;
use super::columns::Columns;
use super::manifest::{MANIFEST, Manifest, TALLIES};
use super::place::{self, Contents};
use super::record::Record;
use super::tables::{self, TABLES};
use crate::error::{Error, Result};
use crate::experiment::Plan;
use crate::game::GameInfo;
use crate::games;
use crate::results::Configuration;
use crate::runner::{Outcome, Sink};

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
        let fixed =
            TABLES.iter().map(|table| table.file).chain([TALLIES, MANIFEST]).map(String::from);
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
            plan.configs.iter().filter(|config| config.rows.is_some()).map(|config| config.info());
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
        self.appended[TALLIES].lines == self.plan.configs.len() as u64
    }

    /// The rows files with their numbers of rows.
    pub fn rows(&self) -> impl Iterator<Item = (&str, u64)> {
        self.appended
            .iter()
            .filter(|(name, _)| *name != TALLIES)
            .map(|(name, file)| (name.as_str(), file.lines - 1))
    }

    /// Writes the CSV files from the stored tallies, and shows each configuration to `visit`.
    pub fn finish(&mut self, mut visit: impl FnMut(Configuration)) -> Result<()> {
        self.manifest.complete = self.is_complete();
        self.save_manifest()?;
        let columns = Columns::new(&self.plan.configs);
        let (names, split) = (
            columns.names(&tables::taken_names()),
            self.plan.configs.iter().any(|config| !config.by.is_empty()),
        );
        let tables = TABLES.iter().filter(|table| split || !table.split).collect_vec();
        let mut files = Vec::new();
        for table in &tables {
            let path = self.path.join(table.file);
            let mut file = BufWriter::new(File::create(&path).map_err(Error::writing(&path))?);
            file.write_all(&table.header(&names)).map_err(Error::writing(&path))?;
            files.push((path, file));
        }
        let stored = Stored::open(&self.path)?;
        // A few dozen at a time: enough to share among threads, and memory does not grow with the sweep.
        for lines in &stored.lines()?.chunks(64) {
            let lines: Vec<_> = lines.try_collect()?;
            let spelt = lines.par_iter().map(|line| {
                let configuration = stored.configuration(line)?;
                let leading = columns.cells(configuration.number, &configuration.config);
                Ok((
                    tables.iter().map(|table| table.lines(&leading, &configuration)).collect_vec(),
                    configuration,
                ))
            });
            for (parts, configuration) in spelt.collect::<Result<Vec<_>>>()? {
                for ((path, file), part) in files.iter_mut().zip(parts) {
                    file.write_all(&part).map_err(Error::writing(path))?;
                }
                visit(configuration);
            }
        }
        files.iter_mut().try_for_each(|(path, file)| file.flush().map_err(Error::writing(path)))
    }
}

impl Sink for Folder<'_> {
    fn played(&mut self, config: usize, _: u64, rows: &[u8]) -> Result<()> {
        if rows.is_empty() {
            Ok(())
        } else {
            self.append(&rows_file(self.plan.configs[config].info()), rows)
        }
    }

    fn tallied(&mut self, config: usize, outcome: Outcome) -> Result<()> {
        let record = Record::new(config + 1, &self.plan.configs[config], &outcome);
        if outcome.deals < self.plan.request.deals {
            self.manifest.unfinished.push(record);
            return Ok(());
        }
        self.append(
            TALLIES,
            (serde_json::to_string(&record).expect("a record is plain data") + "\n").as_bytes(),
        )
    }
}
