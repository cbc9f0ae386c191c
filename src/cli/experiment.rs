//! What `run` and `compare` have in common: their shared flags, and the playing of a plan.

use std::time::Instant;

use clap::Args;

use super::{args, interrupt};
use crate::error::{Error, Result};
use crate::experiment::{Plan, Request};
use crate::output::terminal::{self, Digest, Progress, Status};
use crate::output::{Folder, SPREADSHEET_ROWS};
use crate::{runner, text};

#[derive(Args)]
pub(super) struct Shared {
    /// With a deal's index, the seed fixes that deal
    #[arg(long, value_name = "S", default_value = "1", value_parser = args::seed, allow_negative_numbers = true)]
    seed: u64,

    /// A rule option; a,b,c or 2..10 makes a grid (see `paiju list GAME`)
    #[arg(long, value_name = "OPTION=VALUE")]
    set: Vec<String>,

    /// Also split every figure by this metric's values
    #[arg(long, value_name = "METRIC")]
    by: Vec<String>,

    /// Also write one row a game
    #[arg(long)]
    rows: bool,

    /// Write only such rows: 'turns>500', case=alone; several must all hold
    #[arg(long = "where", value_name = "CONDITION")]
    conditions: Vec<String>,

    /// Stop once the interval's half-width is at most X; -n is the cap
    #[arg(long, value_name = "[METRIC=]X", allow_negative_numbers = true)]
    precision: Option<String>,
}

impl Shared {
    pub fn request(self) -> Request {
        let Self { seed, set, by, rows, conditions, precision } = self;
        Request { seed, set, by, rows, conditions, precision, ..Request::default() }
    }
}

pub(super) fn play(plan: &Plan, work: &args::Work, command: &'static str) -> Result<()> {
    let destination = work.destination(command);
    destination.check(&Folder::contents())?;
    warn_of(plan);
    let (pool, start, status) =
        (runner::pool(work.threads)?, Instant::now(), Status::new(work.quiet));
    status.show("preparing the bots");
    runner::warm_up(plan, &pool)?;
    drop(status);

    let (stop, claim) = (interrupt::catch(), destination.claim(&Folder::contents())?);
    let (path, mut digest) = (&claim.path, Digest::default());
    let mut folder = Folder::create(path, plan)?;
    let played = runner::run(plan, &pool, stop, &mut Progress::new(plan, &mut folder, work.quiet));
    played.and(pool.install(|| folder.finish(|job| digest.add(job))))?;

    for (file, rows) in folder.rows().filter(|&(_, rows)| rows > SPREADSHEET_ROWS) {
        let (rows, limit) = (text::count(rows), text::count(SPREADSHEET_ROWS));
        terminal::warn(&format!(
            "{file} has {rows} rows and a spreadsheet keeps only {limit}: use pandas, or narrow it with --where"
        ));
    }
    if digest.capped > 0 {
        terminal::warn(&format!(
            "{} of the intervals fell short of --precision within -n deals: raise -n",
            text::count(digest.capped)
        ));
    }
    if !work.quiet {
        let seconds = start.elapsed().as_secs_f64();
        terminal::print(&format!(
            "{}Took {seconds:.1} s. Results are in {}\n",
            digest.text(path),
            path.display()
        ))?;
    }
    match folder.is_complete() {
        true => Ok(()),
        false => Err(Error::interrupted(format!("the results in {} are partial", path.display()))),
    }
}

fn warn_of(plan: &Plan) {
    const SHOWN: usize = 20;
    plan.warnings.iter().for_each(|warning| terminal::warn(warning));
    plan.skipped.iter().take(SHOWN).for_each(|cell| terminal::warn(&format!("skipping {cell}")));
    if plan.skipped.len() > SHOWN {
        terminal::warn(&format!(
            "skipping {} more impossible cells, which run.json lists",
            plan.skipped.len() - SHOWN
        ));
    }
}
