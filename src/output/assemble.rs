//! Joins stored work into one tidy folder: shards, or the pieces of a run that was continued.
//! Tallies are added, and rows are merged in order of index.

use std::io::{self, BufRead};
use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;
use rayon::prelude::*;

use super::appended::{Appended, Span};
use super::manifest::{Manifest, TALLIES, appended_files, draft_of, rows_file};
use super::record::Record;
use super::stored::{AT_ONCE, Stored};
use crate::error::{Error, Result};
use crate::experiment::{Job, Numbers};
use crate::results::Played;
use crate::runner::Tallied;

/// A folder, and for each job the line that has its share of that job.
pub(super) struct Source {
    pub stored: Stored,
    pub lines: Vec<Option<Span>>,
}

/// Writes the tallies and rows of `jobs` to `folder`, which may be one of the sources. Until
/// `manifest` is saved, at the end, the folder's old files stand.
pub(super) fn assemble(
    folder: &Path,
    jobs: &[Job],
    numbers: &[Numbers],
    sources: &[Source],
    manifest: &mut Manifest,
) -> Result<()> {
    let mut files = IndexMap::new();
    for (name, header) in appended_files(jobs) {
        let mut draft = Appended::open(&draft_of(&folder.join(&name)), 0)?;
        draft.append(&header)?;
        files.insert(name, draft);
    }
    for some in &(0..jobs.len()).chunks(AT_ONCE) {
        let pieces_of = |job: usize| {
            let pieces = sources.iter().filter_map(|source| {
                Some(source.stored.job_at(source.lines[job]?).map(|piece| (&source.stored, piece)))
            });
            Ok((job, pieces.collect::<Result<Vec<_>>>()?))
        };
        for (job, pieces) in
            some.collect_vec().into_par_iter().map(pieces_of).collect::<Result<Vec<_>>>()?
        {
            let Some((_, first)) = pieces.first() else { continue };
            let mut tallied = Tallied::default();
            pieces.iter().for_each(|(_, piece)| tallied.add(&piece.tallied));
            tallied.fingerprint = first.tallied.fingerprint;
            let (mut rows, name) =
                (vec![Vec::new(); jobs[job].configs.len()], rows_file(jobs[job].first().info()));
            for (config, spans) in
                rows.iter_mut().enumerate().filter(|_| jobs[job].first().rows.is_some())
            {
                merge_rows(
                    &pieces,
                    config,
                    numbers[job].config + config,
                    &name,
                    &mut files[&name],
                )?
                .join(spans);
            }
            files[TALLIES]
                .append(&Record::new(&jobs[job], numbers[job], &tallied, &rows).line())?;
        }
    }
    manifest.files = files
        .iter_mut()
        .map(|(name, file)| Ok((name.clone(), file.save()?)))
        .collect::<Result<_>>()?;
    drop(files);
    manifest.renaming = true;
    manifest.save(folder)?;
    manifest.finish_renaming(folder)
}

/// Appends one configuration's rows from all pieces, under the number that it now has.
fn merge_rows(
    pieces: &[(&Stored, Played)],
    config: usize,
    number: usize,
    name: &str,
    out: &mut Appended,
) -> Result<Span> {
    let streams = pieces.iter().map(|(stored, piece)| {
        let damaged = |why: io::Error| {
            Error::bad_input(format!("{} is damaged: {why}", stored.path.join(name).display()))
        };
        let lines = piece.rows[config]
            .iter()
            .map(|&span| stored.span(name, span).map(|rows| rows.split(b'\n')))
            .flatten_ok();
        lines.map(move |line| line?.and_then(indexed).map_err(damaged))
    });
    // An error sorts first, so that it ends the work at once.
    let key = |row: &Result<(u64, Vec<u8>)>| row.as_ref().ok().map(|&(index, _)| index);
    let (start, number) = (out.bytes(), number.to_string());
    for row in streams.kmerge_by(|a, b| key(a) < key(b)) {
        out.append(number.as_bytes())?;
        out.append(&row?.1)?;
        out.append(b"\n")?;
    }
    Ok(Span(start, out.bytes() - start))
}

/// A row's index, and the row without its configuration's number.
fn indexed(mut row: Vec<u8>) -> io::Result<(u64, Vec<u8>)> {
    row.drain(..memchr::memchr(b',', &row).unwrap_or(row.len()));
    let index = row
        .split(|&byte| byte == b',')
        .nth(1)
        .and_then(|digits| str::from_utf8(digits).ok()?.parse().ok());
    Ok((index.ok_or_else(|| io::Error::other("a row has no index"))?, row))
}
