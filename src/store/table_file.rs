//! Finding the tables that paiju wrote in a folder, among any that are the user's.

use std::path::{Path, PathBuf};

use super::append_file::file_checksum;
use super::{FolderReader, OutputFiles};

/// The file of a table that paiju wrote.
pub(crate) struct TableFile {
    pub name: String,
    pub path: PathBuf,
    /// How many of its bytes count, or `None` if it is missing or has been changed.
    pub bytes: Option<u64>,
}

impl TableFile {
    /// A file of which all counts, if it `is_intact`.
    pub fn whole(folder: &Path, name: &str, is_intact: bool) -> Self {
        let path = folder.join(name);
        let bytes = path.metadata().ok().filter(|_| is_intact).map(|file| file.len());
        Self { name: name.into(), path, bytes }
    }
}

impl FolderReader {
    /// The tables that are derived from the tallies, and then the rows files that have been begun.
    pub fn tables(&self, output: &dyn OutputFiles) -> Vec<TableFile> {
        let checksums = self.derived_checksums(output);
        let derived = output.derived_files().into_iter().filter_map(|name| {
            let written = *checksums.get(name)?;
            let is_intact = file_checksum(&self.path.join(name)).ok() == Some(written);
            Some(TableFile::whole(&self.path, name, is_intact))
        });
        let names = self.registry.games.iter().map(|game| output.rows_file(game.info));
        let rows = names.filter(|name| self.manifest.bytes(name) > 0).map(|name| TableFile {
            path: self.file(&name),
            bytes: self.verify(&name).ok().map(|extent| extent.bytes),
            name,
        });
        derived.chain(rows).collect()
    }
}
