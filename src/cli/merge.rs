//! `paiju merge`.

use std::path::PathBuf;

use clap::Args;

use super::{args, interrupt};
use crate::engine::Registry;
use crate::error::{Error, Result};
use crate::output::terminal;
use crate::output::wording::phrase;
use crate::output::{self, Files};
use crate::runner;
use crate::store::{self, Shards};

/// Join the shards of an experiment into one results folder
#[derive(Args)]
#[command(after_help = "Examples:\n  paiju merge part-1 part-2 part-3 -o whole")]
pub(super) struct Merge {
    /// The folders of all the shards, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,

    #[command(flatten)]
    work: args::WorkFlags,
}

impl Merge {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let (destination, contents, pool) = (
            self.work.destination("merge"),
            store::contents(registry, &Files, false),
            runner::pool(self.work.threads)?,
        );
        let out = self.work.out.as_ref().and_then(|out| out.canonicalize().ok());
        if let Some(shard) =
            self.shards.iter().find(|shard| out.is_some() && shard.canonicalize().ok() == out)
        {
            return Err(Error::bad_input(format!(
                "{} is one of the shards: choose another --out",
                shard.display()
            )));
        }
        destination.check(&contents)?;
        interrupt::exit_with(
            "the merge is unfinished, and the shards are unchanged: run it again, with --force",
        );
        let shards = pool.install(|| Shards::open(&self.shards, registry, &Files))?;
        let locked = destination.lock(&contents)?;
        let (workbook, lang) = (self.work.workbook(&locked)?, self.work.lang());
        let summary = pool.install(|| output::write_files(shards.merge(&locked, &Files)?, lang))?;
        workbook.write_results(registry)?;
        summary.warn();
        if self.work.quiet {
            Ok(())
        } else {
            terminal::print(&format!(
                "{}{}\n{}",
                summary.text(&locked.path, &registry.user_bots),
                phrase!(lang, "Results are in {folder}", folder = locked.path.display()),
                terminal::report_line(&locked.path, lang)
            ))
        }
    }
}
