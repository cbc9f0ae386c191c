//! What `run`, `compare` and `sweep` have in common: their shared flags, and the playing of a plan.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use clap::Args;
use rayon::ThreadPool;

use super::{Caller, args, interrupt};
use crate::engine::Registry;
use crate::error::{Error, Result};
use crate::experiment::{Plan, Request, Shard};
use crate::output::terminal::{self, Progress, Status, Summary};
use crate::output::wording::{Wording, phrase};
use crate::output::{self, Files, WorkbookWriter};
use crate::store::{self, FolderReader, FolderWriter};
use crate::{bots, runner, text};

#[derive(Args)]
pub(super) struct ExperimentFlags {
    /// With a deal's index, the seed fixes that deal [default: 1]
    #[arg(long, value_name = "S", value_parser = args::seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,

    /// A rule option; a,b,c, 2..10 or 10..50/10 makes a grid (see `paiju list GAME`)
    #[arg(long, value_name = "OPTION=VALUE")]
    pub set: Vec<String>,

    /// A grid over a bot's parameter, yours too: mine.greed=0.1..0.5/0.1
    #[arg(long, value_name = "BOT.PARAMETER=VALUES")]
    pub grid: Vec<String>,

    #[command(flatten)]
    pub hands: args::Hands,

    /// A metric of your own, 'long=turns>100'; or the name of an optional one to turn on
    #[arg(long, value_name = "NAME[=EXPRESSION]")]
    pub metric: Vec<String>,

    /// Play only such deals: 'emperor_jokers>=4'; -n counts the deals dealt
    #[arg(long, value_name = "CONDITION")]
    pub given: Vec<String>,

    /// Also split every figure by this metric's values; A:B crosses two
    #[arg(long, value_name = "METRIC")]
    pub by: Vec<String>,

    /// Also write one row a game
    #[arg(long)]
    pub rows: bool,

    /// Write only such rows: 'turns>500', case=alone; several must all hold
    #[arg(long = "where", value_name = "CONDITION")]
    pub conditions: Vec<String>,

    /// Stop once the interval's half-width is at most X; -n is the cap
    #[arg(long, value_name = "[METRIC=]X", allow_negative_numbers = true)]
    pub precision: Option<String>,

    /// Play only part I of N, for `paiju merge` to join
    #[arg(long, value_name = "I/N", value_parser = Shard::parse)]
    pub shard: Option<Shard>,
}

impl ExperimentFlags {
    /// The plan of one run or comparison, whose other flags are in `request`.
    pub fn plan(self, request: Request, registry: Registry) -> Result<Plan> {
        let Self { seed, set, grid, hands, metric, given, by, rows, conditions, precision, shard } =
            self;
        let request = Request {
            seed: seed.unwrap_or(request.seed),
            set,
            grid,
            hand: hands.hand,
            metric,
            given,
            by,
            rows,
            conditions,
            precision,
            ..request
        };
        Plan::empty(registry)
            .with(&request)
            .and_then(|plan| plan.finish(shard))
            .map_err(Error::bad_input)
    }
}

pub(super) fn play(plan: Plan, work: &args::WorkFlags, command: &'static str) -> Result<()> {
    interrupt::exit_with("stopped before any deal was played");
    let plan = &Arc::new(plan);
    let (destination, contents) =
        (work.destination(command), store::contents(&plan.registry, &Files, true));
    destination.check(&contents)?;
    warn_of(plan);
    let (pool, start, status) =
        (runner::pool(work.threads)?, Instant::now(), Status::new(work.quiet));
    status.show("preparing the bots");
    runner::warm_up(plan, &pool)?;
    if work.force && work.out.as_ref().is_some_and(|out| out.exists()) {
        pool.install(|| runner::try_programs(plan))
            .inspect_err(|_| _ = is_signalled(&plan.registry))
            .map_err(|error| error.and("Nothing in the results folder has been replaced."))?;
    }
    // Checking earlier work plays its first deals again, which a signal must be able to cut short.
    if work.force || !work.out.as_deref().is_some_and(FolderReader::is_in) {
        interrupt::catch(work.quiet);
    }
    let locked = destination.lock(&contents)?;
    let opened = pool.install(|| FolderWriter::open(&locked, plan, &Files, work.force));
    let folder = opened.inspect_err(|_| _ = is_signalled(&plan.registry))?;
    drop(status);
    play_into(folder, work.workbook(&locked)?, &locked.path, plan, pool, work, start)
}

/// Whether a failure may be no more than a program's death by the signal that stops paiju too.
pub(super) fn is_signalled(registry: &Registry) -> bool {
    registry.user_bots.program_names().next().is_some() && interrupt::is_coming()
}

/// Plays what a folder lacks of a plan that is warmed up, and shows the results of a command that began
/// at `start`.
pub(super) fn play_into(
    mut folder: FolderWriter<'_>,
    workbook: WorkbookWriter<'_>,
    path: &Path,
    plan: &Arc<Plan>,
    pool: ThreadPool,
    work: &args::WorkFlags,
    start: Instant,
) -> Result<()> {
    let (stop, lang) = (interrupt::catch(work.quiet), work.lang());
    if folder.saved_deals() > 0 && !work.quiet {
        let deals = lang.counted(folder.saved_deals(), "deal");
        terminal::note(&phrase!(
            lang,
            "Keeping the {deals} that {folder} holds.",
            deals,
            folder = path.display()
        ));
    }

    let (progress, next) = (folder.progress(), continuing(work, path));
    let mut sink = Progress::new(plan, &progress, &mut folder, work.quiet);
    let played = runner::run(plan, &progress, &pool, stop, &mut sink);
    let timing = sink.finish(lang).unwrap_or_default();
    let played =
        played.or_else(|error| match is_signalled(&plan.registry) && !folder.is_broken() {
            true => plan.registry.user_bots.check_answers().map_err(Error::failed),
            false => Err(error),
        });
    // After a stop, abandoned games may still occupy the threads and the bots.
    let is_stopped = stop.load(Ordering::Relaxed);
    let pool = if is_stopped { runner::pool(work.threads)? } else { pool };
    is_stopped.then(bots::kill_all);
    let written =
        pool.install(|| folder.finish()?.map(|own| output::write_files(own, lang)).transpose());
    let written = written.and_then(|summary| {
        summary.map(|summary| workbook.write_results(&plan.registry).map(|()| summary)).transpose()
    });
    let advice = format!("Finished work is kept. Once that is mended, continue with{next}");
    let summary = played.and(written).map_err(|error| match folder.saved_deals() {
        0 => error,
        _ => error.and(&advice),
    })?;
    let summary = summary.unwrap_or_else(|| Summary::empty(lang));

    summary.warn();
    if !work.quiet {
        let whereabouts = match (folder.is_complete(), plan.shard, path.display()) {
            (false, _, folder) => phrase!(lang, "PARTIAL results are in {folder}", folder),
            (true, Some(shard), folder) => {
                phrase!(lang, "Shard {shard}, for `paiju merge`, is in {folder}", shard, folder)
            }
            (true, None, folder) => phrase!(lang, "Results are in {folder}", folder),
        };
        terminal::print(&format!(
            "{}{timing}{}\n{}{}",
            summary.text(path, &plan.registry.user_bots),
            lang.sentences([terminal::took(start, lang), whereabouts]),
            terminal::report_line(path, lang),
            summary.ending()
        ))?;
    }
    match folder.is_complete() {
        true => Ok(()),
        false => Err(Error::interrupted(format!(
            "the results in {} are partial. Continue with{next}",
            path.display()
        ))),
    }
}

/// What follows "continue with": the command that this process was started with, made to continue the
/// work in `folder`. A command with a word that is not text cannot be printed, and is only described.
pub(super) fn continuing(work: &args::WorkFlags, folder: &Path) -> String {
    let Caller::Shell(words) = Caller::get() else {
        return format!(" the same call, without any force and with {} as out", folder.display());
    };
    let out = ["-o".into(), folder.into()].into_iter().filter(|_| work.out.is_none());
    let words = words.into_iter().filter(|word| word != "--force").chain(out);
    match words.map(|word| word.into_string()).collect::<Result<Vec<_>, _>>() {
        Ok(words) => format!(": {}", text::command_line(words)),
        Err(_) => " the same command, without any --force and with that folder as --out".into(),
    }
}

pub(super) fn warn_of(plan: &Plan) {
    const SHOWN: usize = 20;
    plan.warnings.iter().for_each(|warning| terminal::warn(warning));
    plan.skipped.iter().take(SHOWN).for_each(|cell| terminal::warn(&format!("skipping {cell}")));
    if plan.skipped.len() > SHOWN {
        terminal::warn(&format!(
            "skipping {} more impossible cells; run.json lists the first thousand",
            plan.skipped.len() - SHOWN
        ));
    }
}
