//! The files of a results folder that are derived from its tallies. A new kind is added here, to
//! both `derived_files` and `write_files`; a new CSV file only to `csv/`.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::terminal::Summary;
use super::{csv, report};
use crate::error::Result;
use crate::experiment::RowColumns;
use crate::game::{GameInfo, Lang};
use crate::runner::WriteRows;
use crate::store::{CopyRow, FolderReader, OutputFiles, TalliedFolder};

/// paiju's output files, as the store needs to know them.
pub(crate) struct Files;

impl OutputFiles for Files {
    fn derived_files(&self) -> Vec<&'static str> {
        csv::names().chain([report::REPORT]).collect()
    }

    fn reserved_files(&self) -> Vec<&'static str> {
        csv::first_names().chain([report::REPORT]).collect()
    }

    fn derive_checksums(&self, stored: &FolderReader) -> Result<IndexMap<String, u32>> {
        csv::checksums(stored)
    }

    fn intact_report(&self, folder: &Path) -> Option<PathBuf> {
        Some(folder.join(report::REPORT)).filter(|file| report::page::is_intact(file))
    }

    fn rows_file(&self, game: &GameInfo) -> String {
        csv::rows::file(game)
    }

    fn rows_header(&self, columns: &RowColumns) -> Vec<u8> {
        csv::rows::header(columns)
    }

    fn row_writer(&self) -> WriteRows {
        csv::rows::write
    }

    fn row_index(&self, line: &[u8]) -> Option<u64> {
        csv::rows::index(line)
    }

    fn row_copier(&self, from: &[u8], to: &RowColumns) -> Option<CopyRow> {
        csv::rows::copier(from, to)
    }
}

/// Writes the CSV files and the report from the stored tallies, and returns their summary.
pub(crate) fn write_files(tallied: TalliedFolder<'_>, lang: Lang) -> Result<Summary> {
    let (folder, mut summary) = (tallied.folder, Summary::new(&tallied.reader, lang)?);
    let tables = csv::write(&tallied, &mut |job| summary.add(job))?;
    report::write(&tallied.commit(tables)?, folder, lang).map(|()| summary)
}
