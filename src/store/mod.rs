//! The results folder: its manifest and tallies, resuming work in it, and merging shards.
//!
//! The files that people read are the output layer's. All that the store knows of them is what
//! [`OutputFiles`] tells it.

mod append_file;
mod bot_versions;
mod clear;
mod counts;
pub(crate) mod destination;
mod disk;
mod draft;
mod fault_file;
mod format_1;
mod manifest;
mod merge;
mod output_files;
mod reader;
mod record;
mod resume;
mod rewrite;
mod table_file;
mod tuning;
mod writer;

pub(crate) use bot_versions::BotVersions;
pub(crate) use draft::Draft;
pub(crate) use manifest::Manifest;
pub(crate) use merge::Shards;
pub(crate) use output_files::{CopyRow, OutputFiles, contents};
pub(crate) use reader::FolderReader;
pub(crate) use table_file::TableFile;
pub(crate) use tuning::{SearchWriter, TuningRecord};
pub(crate) use writer::{FolderWriter, TalliedFolder};
