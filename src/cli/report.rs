//! `paiju report`.

use std::path::PathBuf;

use clap::Args;

use super::{args, review, solve};
use crate::engine::Registry;
use crate::error::{Error, Result};
use crate::output::move_tables::REVIEW;
use crate::output::wording::phrase;
use crate::output::{Files, WORKBOOK, WorkbookWriter, report, terminal};
use crate::store::destination::{Destination, Target};
use crate::store::{self, FolderReader};

/// Write report.html again from the results that a folder holds
#[derive(Args)]
#[command(
    after_help = "Examples:\n  paiju report balance\n  paiju report balance --lang zh --xlsx"
)]
pub(super) struct Report {
    /// A folder written by run, compare, tune, sweep, merge or solve
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Also write the tables as results.xlsx, for Excel; of a review, write only that
    #[arg(long)]
    xlsx: bool,

    #[command(flatten)]
    language: args::SummaryLanguage,

    /// Print only warnings and errors
    #[arg(short, long)]
    quiet: bool,
}

impl Report {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let (folder, lang) = (&self.folder, self.language.get());
        let destination = Destination {
            target: Target::InPlace(folder.clone()),
            force: false,
            warn: terminal::warn,
        };
        let mut said = terminal::report_line(folder, lang);
        if FolderReader::is_in(folder) {
            let locked = destination.lock(&store::contents(registry, &Files, true))?;
            report::write(&FolderReader::open(folder, registry)?, &locked, lang)?;
            WorkbookWriter::new(&locked, self.xlsx, self.quiet).write_results(registry)?;
        } else if folder.join(solve::TREE).exists() {
            let tree = solve::read(&folder.join(solve::TREE))?;
            let locked = Destination { force: true, ..destination }.lock(&solve::contents())?;
            tree.write_report(&locked, lang)?;
            WorkbookWriter::new(&locked, self.xlsx, self.quiet)
                .write_table(solve::SECRETS, solve::has_its_secrets(folder, &tree))?;
        } else if self.xlsx && folder.join(REVIEW).exists() {
            let locked = Destination { force: true, ..destination }.lock(&review::contents())?;
            WorkbookWriter::new(&locked, true, self.quiet)
                .write_table(REVIEW, report::review::is_intact_table(&folder.join(REVIEW)))?;
            said =
                phrase!(lang, "The tables are in {file}", file = folder.join(WORKBOOK).display())
                    + "\n";
        } else {
            return Err(Error::bad_input(format!(
                "{} holds no results to make a report from: name a folder that has run.json or tree.json. The page of a review is written only by `paiju review`",
                folder.display()
            )));
        }
        if self.quiet { Ok(()) } else { terminal::print(&said) }
    }
}
