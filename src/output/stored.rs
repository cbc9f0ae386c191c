//! Reading a results folder.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;

use super::appended::{Extent, Span};
use super::manifest::{MANIFEST, Manifest, TALLIES, draft_of};
use super::record::Record;
use crate::error::{Error, Result};
use crate::results::Played;

/// Records are worked on this many at a time: enough to share among threads, and memory does not
/// grow with the sweep.
pub(super) const AT_ONCE: usize = 64;

pub(crate) struct Stored {
    pub(super) path: PathBuf,
    pub(super) manifest: Manifest,
}

impl Stored {
    /// Whether the folder has a run's results, sound or not.
    pub fn is_in(folder: &Path) -> bool {
        folder.join(MANIFEST).exists()
    }

    /// Reads `run.json`, and checks that the tallies are as it left them.
    pub fn open(path: &Path) -> Result<Self> {
        let stored = Self { path: path.into(), manifest: Manifest::read(&path.join(MANIFEST))? };
        stored.check(TALLIES).map(|()| stored)
    }

    /// As [`open`](Self::open), for work that needs the rows files too.
    pub(super) fn open_with_rows(path: &Path) -> Result<Self> {
        let stored = Self::open(path)?;
        stored.manifest.files.keys().try_for_each(|name| stored.check(name))?;
        Ok(stored)
    }

    fn check(&self, name: &str) -> Result<()> {
        let (path, counted) =
            (self.file(name), self.manifest.files.get(name).copied().unwrap_or_default());
        // Only a run that was cut off leaves more than it counted.
        let has_grown =
            self.manifest.complete && path.metadata().is_ok_and(|file| file.len() > counted.bytes);
        match Extent::of(&path, counted.bytes) {
            Ok(found) if found == counted && !has_grown => Ok(()),
            _ => Err(Error::bad_input(format!(
                "{} is missing or has been changed since paiju wrote it: restore it, or start again with --force",
                path.display()
            ))),
        }
    }

    /// How many configurations the experiment has, begun or not.
    pub fn planned(&self) -> usize {
        self.manifest.configurations
    }

    fn file(&self, name: &str) -> PathBuf {
        let path = self.path.join(name);
        Some(draft_of(&path))
            .filter(|draft| self.manifest.renaming && draft.exists())
            .unwrap_or(path)
    }

    /// Reads a span of one of the appended files.
    pub(super) fn span(&self, name: &str, span: Span) -> Result<impl BufRead + use<>> {
        let path = self.file(name);
        if span.end() > self.manifest.bytes(name) {
            return Err(Error::reading(&path)("it is damaged"));
        }
        let open =
            File::open(&path).and_then(|mut file| file.seek(SeekFrom::Start(span.0)).map(|_| file));
        Ok(BufReader::new(open.map_err(Error::reading(&path))?.take(span.1)))
    }

    fn damaged(&self, why: impl std::fmt::Display) -> Error {
        Error::bad_input(format!("{} is damaged: {why}", self.path.join(TALLIES).display()))
    }

    fn parse(&self, line: &[u8]) -> Result<Played> {
        serde_json::from_slice::<Record>(line)
            .map_err(|error| self.damaged(error))?
            .open()
            .map_err(|why| self.damaged(why))
    }

    /// The job on one line of `tallies.jsonl`.
    pub(super) fn job_at(&self, line: Span) -> Result<Played> {
        let mut bytes = Vec::new();
        self.span(TALLIES, line)?.read_to_end(&mut bytes).map_err(|error| self.damaged(error))?;
        self.parse(&bytes)
    }

    /// Does `work` on every record, on rayon, and hands the results to `visit` in order. With
    /// each comes its line, or `None` if it is in `run.json`. A later record of a job outdates an earlier.
    pub fn each<T: Send>(
        &self,
        work: impl Fn(Played) -> T + Sync,
        mut visit: impl FnMut(T, Option<Span>) -> Result<()>,
    ) -> Result<()> {
        if let bytes @ 1.. = self.manifest.bytes(TALLIES) {
            let mut last = Span(0, 0);
            for lines in &self.span(TALLIES, Span(0, bytes))?.split(b'\n').chunks(AT_ONCE) {
                let lines =
                    lines.collect::<io::Result<Vec<_>>>().map_err(|error| self.damaged(error))?;
                let results: Vec<_> =
                    lines.par_iter().map(|line| self.parse(line).map(&work)).collect();
                for (result, line) in results.into_iter().zip(&lines) {
                    last = Span(last.end(), line.len() as u64 + 1);
                    visit(result?, Some(last))?;
                }
            }
        }
        let damaged = |why| {
            Error::bad_input(format!("{} is damaged: {why}", self.path.join(MANIFEST).display()))
        };
        self.manifest
            .unfinished
            .iter()
            .try_for_each(|record| visit(work(record.open().map_err(damaged)?), None))
    }
}
