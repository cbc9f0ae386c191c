//! Where results go: the results folder, its CSV files and report, and the terminal.

mod appended;
mod assemble;
mod cell;
mod columns;
mod compare;
mod counts;
mod earlier;
mod folder;
mod manifest;
mod merge;
pub(crate) mod place;
mod record;
pub(crate) mod report;
mod spreadsheets;
mod stored;
mod tables;
mod telling;
pub(crate) mod terminal;

pub(crate) use appended::Span;
pub(crate) use folder::Folder;
pub(crate) use merge::Shards;
pub(crate) use stored::Stored;
pub(crate) use telling::{Listing, Title};
