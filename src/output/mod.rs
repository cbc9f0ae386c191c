//! Results for people and their spreadsheets: the CSV files, the workbook, the report and the terminal,
//! and the wording that the last two share.

mod csv;
mod files;
pub(crate) mod report;
pub(crate) mod terminal;
pub(crate) mod wording;
mod workbook;

pub(crate) use csv::moves as move_tables;
pub(crate) use files::{Files, write_files};
pub(crate) use wording::review::ReviewWords;
pub(crate) use wording::tree::TreeWords;
pub(crate) use workbook::{WORKBOOK, WorkbookWriter};
