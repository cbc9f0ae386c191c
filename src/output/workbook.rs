//! `results.xlsx`: a workbook with a sheet for each CSV table that paiju wrote in a folder.
//!
//! A folder that has paiju's workbook gets a new one whenever its tables are written, asked for or not,
//! so that the two cannot disagree.

mod cells;
mod seal;
mod sheet;

use std::fs;

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, XlsxError};

use self::cells::Labels;
use self::seal::{SealedDraft, is_intact};
use super::Files;
use super::terminal::{self, Status};
use crate::engine::Registry;
use crate::error::{Error, Result};
use crate::store::destination::LockedFolder;
use crate::store::{FolderReader, TableFile};

pub(crate) const WORKBOOK: &str = "results.xlsx";

/// Three times as fast as the usual level, for a file that is a little larger.
const COMPRESSION_LEVEL: u8 = 2;

/// Writes a folder's workbook once its tables are in place, if it is to have one.
#[derive(Clone, Copy)]
pub(crate) struct WorkbookWriter<'a> {
    folder: &'a LockedFolder,
    is_wanted: bool,
    quiet: bool,
}

impl<'a> WorkbookWriter<'a> {
    /// For a command that leaves the folder's tables as they are.
    pub fn new(folder: &'a LockedFolder, is_asked_for: bool, quiet: bool) -> Self {
        Self { folder, is_wanted: is_asked_for, quiet }
    }

    /// For a command that is about to change the tables. paiju's earlier workbook is removed now, so
    /// that a kill cannot leave it beside other results.
    pub fn replacing(folder: &'a LockedFolder, is_asked_for: bool, quiet: bool) -> Result<Self> {
        let file = folder.path.join(WORKBOOK);
        let was_ours = is_intact(&file);
        if was_ours {
            fs::remove_file(&file).map_err(|error| {
                Error::writing(&file)(error).and("Close any program that has it open.")
            })?;
        } else if !is_asked_for && file.exists() {
            terminal::warn(&format!(
                "{} is not as paiju wrote it, so it is not brought up to date: --xlsx keeps it under another name and writes a new one",
                file.display()
            ));
        }
        Ok(Self::new(folder, is_asked_for || was_ours, quiet))
    }

    /// Writes the tables of a folder that has `run.json`.
    pub fn write_results(self, registry: &Registry) -> Result<()> {
        if !self.is_wanted {
            return Ok(());
        }
        let stored = FolderReader::open(&self.folder.path, registry)?;
        let partial = (!stored.manifest.complete)
            .then_some("These results are partial: the command that wrote them has not finished.");
        let labels = Labels::new(registry, &stored.manifest.experiment);
        self.write(&stored.tables(&Files), &labels, partial)
    }

    /// Writes the one table of a review or of a solved tree. `is_intact` says whether it is as paiju wrote it.
    pub fn write_table(self, name: &str, is_intact: bool) -> Result<()> {
        if !self.is_wanted {
            return Ok(());
        }
        let table = TableFile::whole(&self.folder.path, name, is_intact);
        self.write(&[table], &Labels::default(), None)
    }

    /// `remark` goes into the workbook's notes, but is no warning.
    fn write(self, tables: &[TableFile], labels: &Labels, remark: Option<&str>) -> Result<()> {
        let (file, status) = (self.folder.path.join(WORKBOOK), Status::new(self.quiet));
        status.show(&format!("writing {WORKBOOK}"));
        let mut draft = SealedDraft::new(self.folder.draft(WORKBOOK)?);
        let warnings = self
            .assemble(tables, labels, remark, &mut draft)
            .map_err(|why| Error::failed(format!("cannot write {}: {why}", file.display())))?;
        drop(status);
        self.folder.publish(draft.finish()?, is_intact)?;
        warnings.iter().for_each(|note| terminal::warn(&format!("in {}, {note}", file.display())));
        Ok(())
    }

    /// Returns a note for each table that is not in the workbook in full.
    fn assemble(
        self,
        tables: &[TableFile],
        labels: &Labels,
        remark: Option<&str>,
        draft: &mut SealedDraft,
    ) -> Result<Vec<String>, XlsxError> {
        let mut workbook = Workbook::new();
        // With the time of writing, the same experiment would not give the same bytes.
        let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
        workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));
        // Rows wait in temporary files, and the system's folder for those may itself be in memory.
        workbook.set_tempdir(&self.folder.path)?.set_zip_compression_level(COMPRESSION_LEVEL);
        let mut warnings = Vec::new();
        for table in tables {
            warnings.extend(sheet::add_table(&mut workbook, table, labels)?);
        }
        sheet::add_notes(&mut workbook, warnings.iter().map(String::as_str).chain(remark))?;
        workbook.save_to_writer(draft).map(|()| warnings)
    }
}
