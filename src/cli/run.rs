//! `paiju run`.

use std::time::Instant;

use clap::Args;

use super::{args, interrupt};
use crate::error::{Error, Result};
use crate::experiment::{Plan, Request};
use crate::output::terminal::{self, Digest, Progress, Status};
use crate::output::{Folder, SPREADSHEET_ROWS};
use crate::{runner, text};

/// Play many deals and write their statistics as CSV
#[derive(Args)]
#[command(after_help = "Examples:
  paiju run
  paiju run pig-kill -n 200k --set pigs=2..10
  paiju run mahjong --bot 1=useful --rotate
  paiju run baohuang --by case --where 'turns>250' -o long-games")]
pub(super) struct Run {
    /// The games to play [default: all five]
    #[arg(value_name = "GAME")]
    games: Vec<String>,

    /// Deals for each configuration: 5000, 250k, 2M or 1e6
    #[arg(short = 'n', long, value_name = "N", default_value = "1M", value_parser = args::deals, allow_negative_numbers = true)]
    deals: u64,

    /// With a deal's index, the seed fixes that deal
    #[arg(long, value_name = "S", default_value = "1", value_parser = args::seed, allow_negative_numbers = true)]
    seed: u64,

    /// A rule option; a,b,c or 2..10 makes a grid (see `paiju list GAME`)
    #[arg(long, value_name = "OPTION=VALUE")]
    set: Vec<String>,

    /// Who plays a seat, a role or a side, or with no place everyone; a,b makes a grid
    #[arg(long, value_name = "[PLACE=]BOT")]
    bot: Vec<String>,

    /// Deal i moves the seats' bots on by i seats
    #[arg(long)]
    rotate: bool,

    /// Also split every figure by this metric's values
    #[arg(long, value_name = "METRIC")]
    by: Vec<String>,

    /// Also write one row a game
    #[arg(long)]
    rows: bool,

    /// Write only such rows: 'turns>500', case=alone; several must all hold
    #[arg(long = "where", value_name = "CONDITION")]
    conditions: Vec<String>,

    #[command(flatten)]
    work: args::Work,
}

impl Run {
    pub fn run(self) -> Result<()> {
        let Self { games, deals, seed, set, bot, rotate, by, rows, conditions, work } = self;
        let request = Request { games, deals, seed, set, bot, rotate, by, rows, conditions };
        let (plan, destination) =
            (Plan::new(&request).map_err(Error::bad_input)?, work.destination("run"));
        destination.check(&Folder::contents())?;
        plan.warnings.iter().for_each(|warning| terminal::warn(warning));
        warn_of_skipped(&plan.skipped);
        let (pool, start) = (runner::pool(work.threads)?, Instant::now());
        let status = Status::new(work.quiet);
        status.show("preparing the bots");
        runner::warm_up(&plan, &pool)?;
        drop(status);

        let (stop, claim) = (interrupt::catch(), destination.claim(&Folder::contents())?);
        let path = &claim.path;
        let (mut folder, mut digest) = (Folder::create(path, &plan)?, Digest::default());
        runner::run(&plan, &pool, stop, &mut Progress::new(&plan, &mut folder, work.quiet))?;
        pool.install(|| folder.finish(|configuration| digest.add(configuration)))?;

        for (file, rows) in folder.rows().filter(|&(_, rows)| rows > SPREADSHEET_ROWS) {
            let (rows, limit) = (text::count(rows), text::count(SPREADSHEET_ROWS));
            terminal::warn(&format!(
                "{file} has {rows} rows and a spreadsheet keeps only {limit}: use pandas, or narrow it with --where"
            ));
        }
        if !work.quiet {
            let seconds = start.elapsed().as_secs_f64();
            terminal::print(&format!(
                "{}Intervals are 95%. Took {seconds:.1} s. Results are in {}\n",
                digest.text(),
                path.display()
            ))?;
        }
        match folder.is_complete() {
            true => Ok(()),
            false => {
                Err(Error::interrupted(format!("the results in {} are partial", path.display())))
            }
        }
    }
}

fn warn_of_skipped(skipped: &[String]) {
    const SHOWN: usize = 20;
    skipped.iter().take(SHOWN).for_each(|cell| terminal::warn(&format!("skipping {cell}")));
    if skipped.len() > SHOWN {
        terminal::warn(&format!(
            "skipping {} more impossible cells, which run.json lists",
            skipped.len() - SHOWN
        ));
    }
}
