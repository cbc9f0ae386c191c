//! The checksum by which paiju knows a workbook as its own. A workbook is a zip archive, and the
//! checksum is the archive's comment, which spreadsheets ignore.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use crc32fast::Hasher;

use crate::error::Result;
use crate::store::Draft;

/// An archive without a comment ends with the comment's length, 0, in so many bytes.
const LENGTH_BYTES: usize = 2;

/// The end of an archive whose other bytes have this checksum: a comment's length, and the comment.
fn seal(checksum: u32) -> Vec<u8> {
    let comment = format!("paiju crc32 {checksum:08x}");
    [&(comment.len() as u16).to_le_bytes()[..], comment.as_bytes()].concat()
}

/// Whether a file is a workbook as paiju wrote it.
pub(super) fn is_intact(path: &Path) -> bool {
    let is_sealed = || -> io::Result<bool> {
        let file = File::open(path)?;
        let covered = file.metadata()?.len().saturating_sub(seal(0).len() as u64);
        let (mut start, mut hasher) = (BufReader::new(file).take(covered), Hasher::new());
        while let bytes @ [_, ..] = start.fill_buf()? {
            let count = bytes.len();
            hasher.update(bytes);
            start.consume(count);
        }
        let mut end = Vec::new();
        start.into_inner().read_to_end(&mut end)?;
        Ok(end == seal(hasher.finalize()))
    };
    path.is_file() && is_sealed().unwrap_or(false)
}

/// Takes an archive that has no comment, and passes it on to a draft with the seal as its comment.
pub(super) struct SealedDraft {
    /// A failure waits here for `finish`, since the zip writer would print one that it met.
    draft: Result<Draft>,
    hasher: Hasher,
    /// The latest bytes, which the seal replaces if no more come.
    held: Vec<u8>,
}

impl SealedDraft {
    pub fn new(draft: Draft) -> Self {
        Self { draft: Ok(draft), hasher: Hasher::new(), held: Vec::new() }
    }

    pub fn finish(self) -> Result<Draft> {
        let mut draft = self.draft?;
        draft.append(&seal(self.hasher.finalize())).map(|()| draft)
    }
}

impl Write for SealedDraft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.held.extend_from_slice(bytes);
        let passed = self.held.drain(..self.held.len().saturating_sub(LENGTH_BYTES));
        self.hasher.update(passed.as_slice());
        if let Ok(draft) = &mut self.draft
            && let Err(error) = draft.append(passed.as_slice())
        {
            self.draft = Err(error);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
