//! Reading a results folder.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::manifest::{MANIFEST, Manifest, TALLIES};
use super::record::Record;
use crate::error::{Error, Result};
use crate::results::Played;

pub(crate) struct Stored {
    path: PathBuf,
    manifest: Manifest,
}

impl Stored {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), manifest: Manifest::read(&path.join(MANIFEST))? })
    }

    /// How many configurations the experiment has, begun or not.
    pub fn planned(&self) -> usize {
        self.manifest.configurations
    }

    /// The records as JSON: the finished ones, then the unfinished.
    pub(super) fn lines(&self) -> Result<impl Iterator<Item = Result<String>>> {
        let (path, bytes) =
            (self.path.join(TALLIES), self.manifest.bytes.get(TALLIES).copied().unwrap_or(0));
        let finished =
            BufReader::new(File::open(&path).map_err(Error::reading(&path))?.take(bytes)).lines();
        let unfinished = self
            .manifest
            .unfinished
            .iter()
            .map(|record| Ok(serde_json::to_string(record).expect("a record is plain data")));
        Ok(finished.map(move |line| line.map_err(Error::reading(&path))).chain(unfinished))
    }

    pub(super) fn read(&self, line: &str) -> Result<Played> {
        let record = serde_json::from_str::<Record>(line).map_err(|error| error.to_string());
        record.and_then(|record| record.open()).map_err(Error::reading(&self.path.join(TALLIES)))
    }

    /// Every job that was begun.
    pub fn jobs(&self) -> Result<impl Iterator<Item = Result<Played>>> {
        Ok(self.lines()?.map(|line| self.read(&line?)))
    }
}
