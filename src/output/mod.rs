//! Where results go: the results folder, its CSV files, and the terminal.

mod cell;
mod columns;
mod compare;
mod counts;
mod folder;
mod manifest;
pub(crate) mod place;
mod record;
mod spreadsheets;
mod stored;
mod tables;
pub(crate) mod terminal;

pub(crate) use folder::{Folder, SPREADSHEET_ROWS};
pub(crate) use stored::Stored;
