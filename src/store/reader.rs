//! Reading a results folder.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use itertools::Itertools;
use rayon::prelude::*;

use super::append_file::{Extent, Span, SpanReader};
use super::format_1;
use super::manifest::{MANIFEST, Manifest, TALLIES};
use super::output_files::{OutputFiles, check_listed_files};
use super::record::{Record, StoredJob};
use crate::engine::Registry;
use crate::error::{Error, Result};
use crate::runner::JobResult;

/// Records are worked on this many at a time: enough to share among threads, and memory does not
/// grow with the sweep.
pub(super) const RECORDS_AT_ONCE: usize = 64;

pub(crate) struct FolderReader {
    pub path: PathBuf,
    pub manifest: Manifest,
    pub registry: Registry,
}

impl FolderReader {
    /// Whether the folder has a run's results, sound or not.
    pub fn is_in(folder: &Path) -> bool {
        folder.join(MANIFEST).exists()
    }

    /// Reads `run.json` alone, for a process that has written the other files or checked them already.
    pub(super) fn unchecked(path: &Path, registry: &Registry) -> Result<Self> {
        let manifest = Manifest::read(&path.join(MANIFEST))?;
        Ok(Self { path: path.into(), manifest, registry: registry.clone() })
    }

    /// Reads `run.json`, and checks that the tallies are as it left them.
    pub fn open(path: &Path, registry: &Registry) -> Result<Self> {
        let stored = Self::unchecked(path, registry)?;
        stored.verify(TALLIES).map(|_| stored)
    }

    /// As [`open`](Self::open), for work that needs the rows files too. In a folder of format 1, this
    /// fills in the files' checksums.
    pub(super) fn open_with_rows(
        path: &Path,
        registry: &Registry,
        output: &dyn OutputFiles,
    ) -> Result<Self> {
        let mut stored = Self::unchecked(path, registry)?;
        check_listed_files(path, &stored.manifest, registry, output)?;
        let verified = |name: &String| Ok((name.clone(), stored.verify(name)?));
        stored.manifest.files =
            stored.manifest.files.keys().map(verified).collect::<Result<_>>()?;
        if stored.is_format_1() {
            let check = |job: StoredJob| {
                format_1::check_rows(
                    &stored,
                    &job,
                    &output.rows_file(job.result.job.first().info()),
                )
            };
            stored.each_stored(check, |checked, _| checked)?;
        }
        Ok(stored)
    }

    /// Checks that an appended file is as `run.json` describes it.
    pub(super) fn verify(&self, name: &str) -> Result<Extent> {
        let (path, counted) =
            (self.file(name), self.manifest.files.get(name).copied().unwrap_or_default());
        // Only a run that was cut off leaves more than it counted.
        let has_grown = (self.manifest.complete || self.manifest.closed)
            && path.metadata().is_ok_and(|file| file.len() > counted.bytes);
        counted.verify(&path).filter(|_| !has_grown).ok_or_else(|| self.changed(name))
    }

    /// The checksums of the derived files as paiju wrote them. Format 1 did not record them, so there
    /// they are worked out again from the tallies, if those can be read.
    pub(super) fn derived_checksums(&self, output: &dyn OutputFiles) -> IndexMap<String, u32> {
        match self.is_format_1() {
            true => output.derive_checksums(self).unwrap_or_default(),
            false => self.manifest.derived.clone(),
        }
    }

    pub fn is_format_1(&self) -> bool {
        self.manifest.format == 1
    }

    pub(super) fn changed(&self, name: &str) -> Error {
        Error::bad_input(format!(
            "{} is missing or has been changed since paiju wrote it: restore it, or start again with --force",
            self.file(name).display()
        ))
    }

    /// How many configurations the experiment has, begun or not.
    pub fn configuration_count(&self) -> usize {
        self.manifest.configurations
    }

    pub(super) fn file(&self, name: &str) -> PathBuf {
        let draft = self.manifest.drafts.get(name).map(|draft| self.path.join(draft));
        draft.filter(|draft| draft.exists()).unwrap_or_else(|| self.path.join(name))
    }

    /// Reads a span of one of the appended files.
    pub(super) fn span(&self, name: &str, span: Span) -> Result<impl BufRead + use<>> {
        let path = self.file(name);
        if span.end() > self.manifest.bytes(name) {
            return Err(Error::reading(&path)("it is damaged"));
        }
        Ok(BufReader::with_capacity(span.1.min(1 << 16) as usize, SpanReader(path, span)))
    }

    /// The first line of a rows file with its line break, or nothing if the file has not been begun.
    pub(super) fn header(&self, name: &str) -> Result<Vec<u8>> {
        let mut header = Vec::new();
        if let bytes @ 1.. = self.manifest.bytes(name) {
            let read = self.span(name, Span(0, bytes))?.read_until(b'\n', &mut header);
            read.map_err(Error::reading(&self.file(name)))?;
        }
        Ok(header)
    }

    fn damaged(&self, why: impl std::fmt::Display) -> Error {
        Error::bad_input(format!("{} is damaged: {why}", self.path.join(TALLIES).display()))
    }

    fn parse(&self, line: &[u8]) -> Result<StoredJob> {
        let record = serde_json::from_slice(line).map_err(|error| self.damaged(error))?;
        self.open_record(&record).map_err(|why| self.damaged(why))
    }

    fn open_record(&self, record: &Record) -> Result<StoredJob, String> {
        let stored = record.open(&self.registry)?;
        if self.is_format_1() && !format_1::counts_fit(&stored.result) {
            let number = stored.result.numbers.config;
            return Err(format!("the counts of configuration {number} do not add up to its deals"));
        }
        Ok(stored)
    }

    /// The job on one line of `tallies.jsonl`.
    pub(super) fn job_at(&self, line: Span) -> Result<StoredJob> {
        let mut bytes = Vec::new();
        self.span(TALLIES, line)?.read_to_end(&mut bytes).map_err(|error| self.damaged(error))?;
        self.parse(&bytes)
    }

    /// Maps every stored result through `work`, in parallel, and hands the values to `visit` in the
    /// order stored. If a job occurs twice, the later result replaces the earlier.
    pub fn each<T: Send>(
        &self,
        work: impl Fn(JobResult) -> T + Sync,
        mut visit: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        self.each_stored(|stored| work(stored.result), |value, _| visit(value))
    }

    /// Does the same with whole records. Each value comes with the span of its line in
    /// `tallies.jsonl`, or with `None` if it is an unfinished job from `run.json`.
    pub(super) fn each_stored<T: Send>(
        &self,
        work: impl Fn(StoredJob) -> T + Sync,
        mut visit: impl FnMut(T, Option<Span>) -> Result<()>,
    ) -> Result<()> {
        if let bytes @ 1.. = self.manifest.bytes(TALLIES) {
            let mut last = Span(0, 0);
            for lines in &self.span(TALLIES, Span(0, bytes))?.split(b'\n').chunks(RECORDS_AT_ONCE) {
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
            .try_for_each(|record| visit(work(self.open_record(record).map_err(damaged)?), None))
    }
}
