//! Writes the CSV files of a folder from its stored tallies.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use itertools::Itertools;

use super::columns::Columns;
use super::tables::{self, TABLES, Table};
use super::{Stored, compare};
use crate::error::{Error, Result};
use crate::experiment::Job;
use crate::results::Played;

#[derive(Clone, Copy)]
enum Sheet {
    Configurations(&'static Table),
    /// Whether its rows are those of the groups that `--by` makes.
    Comparisons(bool),
}

impl Sheet {
    fn all() -> impl Iterator<Item = Self> {
        TABLES.iter().map(Self::Configurations).chain([false, true].map(Self::Comparisons))
    }

    fn file(self) -> &'static str {
        match self {
            Self::Configurations(table) => table.file,
            Self::Comparisons(false) => "compare.csv",
            Self::Comparisons(true) => "compare-by.csv",
        }
    }

    fn is_wanted(self, jobs: &[Job]) -> bool {
        jobs.iter().any(|job| match self {
            Self::Configurations(table) => !table.split || !job.first().by.is_empty(),
            Self::Comparisons(split) => {
                job.comparison.is_some() && (!split || !job.first().by.is_empty())
            }
        })
    }

    fn header(self, columns: &Columns) -> Vec<u8> {
        match self {
            Self::Configurations(table) => table.header(&columns.names(&tables::taken_names())),
            Self::Comparisons(split) => compare::header(columns, split),
        }
    }

    fn lines(self, columns: &Columns, played: &Played) -> Vec<u8> {
        match self {
            Self::Configurations(table) => played
                .configurations()
                .map(|one| table.lines(&columns.cells(one.number, &one.config), &one))
                .concat(),
            Self::Comparisons(split) => compare::lines(columns, played, split),
        }
    }
}

/// The names of all the files that this may write.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    Sheet::all().map(Sheet::file)
}

/// Writes the files for the jobs stored in `folder`, and shows each job to `visit`.
pub(super) fn write(folder: &Path, jobs: &[Job], mut visit: impl FnMut(Played)) -> Result<()> {
    let (stored, columns) =
        (Stored::open(folder)?, Columns::new(jobs.iter().flat_map(|job| &job.configs)));
    let sheets = Sheet::all().filter(|sheet| sheet.is_wanted(jobs)).collect_vec();
    let mut files = Vec::new();
    for sheet in &sheets {
        let path = folder.join(sheet.file());
        let mut file = BufWriter::new(File::create(&path).map_err(Error::writing(&path))?);
        file.write_all(&sheet.header(&columns)).map_err(Error::writing(&path))?;
        files.push((path, file));
    }
    let spell = |played: Played| {
        (sheets.iter().map(|sheet| sheet.lines(&columns, &played)).collect_vec(), played)
    };
    stored.each(spell, |(parts, played), _| {
        visit(played);
        files.iter_mut().zip(parts).try_for_each(|((path, file), part)| {
            file.write_all(&part).map_err(Error::writing(path))
        })
    })?;
    files.iter_mut().try_for_each(|(path, file)| file.flush().map_err(Error::writing(path)))
}
