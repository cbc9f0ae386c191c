//! The sheets of a workbook, and the limits of what one can hold.

use std::fs::File;
use std::io::{self, Read};

use csv::{ByteRecord, StringRecord};
use rust_xlsxwriter::{Format, IgnoreError, Workbook, Worksheet, XlsxError};

use super::cells::{Cell, ColumnTypes, Labels};
use crate::store::TableFile;
use crate::text;

/// Below the header.
const MAX_ROWS: u64 = 1_048_575;
const MAX_COLUMNS: usize = 16_384;
/// In UTF-16 units.
const MAX_TEXT: usize = 32_767;
/// The markup around a cell of text. A number has less.
const CELL_BYTES: u64 = 54;

/// Adds a sheet that is named after the table's file. Returns a note if any of the table is missing.
pub(super) fn add_table(
    workbook: &mut Workbook,
    table: &TableFile,
    labels: &Labels,
) -> Result<Option<String>, XlsxError> {
    let name = &table.name;
    let left_out = |why: &str| Ok(Some(format!("{name} is left out, since {why}")));
    let Some(bytes) = table.bytes else {
        return left_out("it is missing or has been changed: repeat the command that wrote it");
    };
    let open = || File::open(&table.path).map(|file| csv::Reader::from_reader(file.take(bytes)));
    let header = open()?.headers().map_err(io::Error::from)?.clone();
    let (rows, columns) = (count_rows(open()?)?, header.len());
    if rows > MAX_ROWS || columns > MAX_COLUMNS {
        let (limit, what) =
            if rows > MAX_ROWS { (MAX_ROWS, "rows") } else { (MAX_COLUMNS as u64, "columns") };
        let limit = text::count(limit);
        return left_out(&format!("a sheet holds only {limit} {what}: read the CSV file instead"));
    }
    // A sheet of 4 GiB needs the zip format's extension, which older spreadsheets do not read.
    if rows * columns as u64 * CELL_BYTES + bytes > u32::MAX.into() {
        workbook.use_zip_large_file(true);
    }

    let sheet = add(workbook, name.trim_end_matches(".csv"), &header)?;
    // Otherwise Excel offers to turn a text such as 0123 into a number.
    let last_column = columns.saturating_sub(1) as u16;
    sheet.ignore_error_range(0, 0, rows as u32, last_column, IgnoreError::NumberStoredAsText)?;
    let types = ColumnTypes::new(name, &header, labels);
    let (mut reader, mut record, mut row) = (open()?, StringRecord::new(), 0);
    let mut is_cut = header.iter().any(|name| fitted(name) != name);
    while reader.read_record(&mut record).map_err(io::Error::from)? {
        row += 1;
        for (column, cell) in (0..).zip(types.cells(&record)) {
            match cell {
                Cell::Empty => {}
                Cell::Number(number) => _ = sheet.write_number(row, column, number)?,
                Cell::Text(text) => {
                    is_cut |= fitted(text).len() < text.len();
                    sheet.write_string(row, column, fitted(text))?;
                }
            }
        }
    }
    Ok(is_cut.then(|| {
        let limit = text::count(MAX_TEXT as u64);
        format!("some text of {name} is cut short, since a cell holds only {limit} characters: read it in the CSV file")
    }))
}

/// Adds the sheet `notes`, if there are any, and makes the workbook open on it.
pub(super) fn add_notes<'a>(
    workbook: &mut Workbook,
    notes: impl Iterator<Item = &'a str>,
) -> Result<(), XlsxError> {
    let mut notes = notes.peekable();
    if notes.peek().is_none() {
        return Ok(());
    }
    let sheet = add(workbook, "notes", &StringRecord::from(vec!["note"]))?.set_active(true);
    (1..).zip(notes).try_for_each(|(row, note)| sheet.write_string(row, 0, note).map(drop))
}

/// Adds a sheet with a frozen header. It keeps only one row in memory, so rows must come in order.
fn add<'a>(
    workbook: &'a mut Workbook,
    name: &str,
    header: &StringRecord,
) -> Result<&'a mut Worksheet, XlsxError> {
    let (sheet, bold) = (workbook.add_worksheet_with_constant_memory()?, Format::new().set_bold());
    sheet.set_name(name)?.set_freeze_panes(1, 0)?;
    for (column, title) in (0..).zip(header) {
        sheet.set_column_width(column, (title.len() + 2).clamp(12, 40) as f64)?;
        sheet.write_string_with_format(0, column, fitted(title), &bold)?;
    }
    Ok(sheet)
}

/// Counts no further than one past the limit.
fn count_rows(mut reader: csv::Reader<impl Read>) -> io::Result<u64> {
    let (mut record, mut rows) = (ByteRecord::new(), 0);
    while rows <= MAX_ROWS && reader.read_byte_record(&mut record)? {
        rows += 1;
    }
    Ok(rows)
}

/// As much of a text as a cell holds.
fn fitted(text: &str) -> &str {
    if text.len() <= MAX_TEXT {
        return text;
    }
    let mut units = 0;
    let past = text.char_indices().find(|(_, c)| {
        units += c.len_utf16();
        units > MAX_TEXT
    });
    past.map_or(text, |(at, _)| &text[..at])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_is_cut_between_characters() {
        for (letter, kept) in [("x", MAX_TEXT), ("激", MAX_TEXT), ("🀄", MAX_TEXT / 2)] {
            assert_eq!(fitted(&letter.repeat(kept)), letter.repeat(kept));
            assert_eq!(fitted(&letter.repeat(kept + 1)), letter.repeat(kept));
        }
    }
}
