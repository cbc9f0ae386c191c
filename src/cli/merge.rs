//! `paiju merge`.

use std::path::PathBuf;

use clap::Args;

use super::args;
use crate::error::{Error, Result};
use crate::output::terminal::{self, Digest};
use crate::output::{Folder, Shards};
use crate::runner;

/// Join the shards of an experiment into one results folder
#[derive(Args)]
#[command(after_help = "Examples:\n  paiju merge part-1 part-2 part-3 -o whole")]
pub(super) struct Merge {
    /// The folders of all the shards, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,

    #[command(flatten)]
    work: args::Work,
}

impl Merge {
    pub fn run(self) -> Result<()> {
        let (destination, contents, pool) = (
            self.work.destination("merge"),
            Folder::contents(false),
            runner::pool(self.work.threads)?,
        );
        let out = destination.out.as_ref().and_then(|out| out.canonicalize().ok());
        if let Some(shard) =
            self.shards.iter().find(|shard| out.is_some() && shard.canonicalize().ok() == out)
        {
            return Err(Error::bad_input(format!(
                "{} is one of the shards: choose another --out",
                shard.display()
            )));
        }
        destination.check(&contents)?;
        let shards = pool.install(|| Shards::open(&self.shards))?;
        let (claim, mut digest) = (destination.claim(&contents)?, Digest::default());
        pool.install(|| shards.merge(&claim.path, |job| digest.add(job)))?;
        digest.warn();
        if self.work.quiet {
            Ok(())
        } else {
            terminal::print(&format!(
                "{}Results are in {}\n{}",
                digest.text(&claim.path, &[]),
                claim.path.display(),
                terminal::report_line(&claim.path)
            ))
        }
    }
}
