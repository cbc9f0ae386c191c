//! `paiju solve`.

mod files;
mod resume;
mod show;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use clap::Args;

use super::{args, experiment, interrupt};
use crate::error::{Error, ErrorKind, Result};
use crate::experiment::single_options;
use crate::game::Rules;
use crate::games::bulls_cows::{
    BullsCows, DEFAULT_MEMORY, Objective, Size, Solver, Strategy, Watcher,
};
use crate::output::terminal::{self, Status};
use crate::output::wording::{Wording, phrase};
use crate::store::destination::{Contents, LockedFolder, holds_results};
use crate::{runner, text};
use resume::SavedSearch;
use show::CheckedTree;

pub(super) use files::{SECRETS, TREE, contents, has_its_secrets, read};

/// Compute a provably optimal 1A2B guess tree
#[derive(Args)]
#[command(after_help = "Examples:
  paiju solve
  paiju solve --set symbols=6 --set repeats=true --objective worst -o mastermind
  paiju solve --set length=5 --time-limit 20
  paiju solve --check mastermind/tree.json")]
pub(super) struct Solve {
    /// The size: length=4, symbols=10, repeats=false, first_symbol=0
    #[arg(long, value_name = "OPTION=VALUE")]
    set: Vec<String>,

    /// total: the fewest guesses in all; worst: the least worst case; race: a tree that none beats
    #[arg(long, value_name = "NAME", default_value = "total", value_parser = objective)]
    objective: Objective,

    /// Allow no secret more than K guesses
    #[arg(long, value_name = "K", value_parser = |typed: &str| args::whole(typed, 1..=10_000))]
    within: Option<u64>,

    /// Allow only guesses that could be the secret
    #[arg(long)]
    consistent: bool,

    /// Build a one-step strategy's tree: first, minimax, expected-size, entropy or most-parts
    #[arg(long, value_name = "NAME", value_parser = strategy, conflicts_with_all = ["objective", "within", "time_limit", "memory"])]
    strategy: Option<Strategy>,

    /// Stop after this long and write the best tree so far, as Ctrl-C does; the same --out continues
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// The most memory for the search's tables, such as 512M or 4G [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    memory: Option<usize>,

    /// Replay a stored tree on every secret, and solve nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["objective", "within", "consistent", "strategy", "time_limit", "memory", "out", "force", "xlsx"])]
    check: Option<PathBuf>,

    #[command(flatten)]
    work: args::WorkFlags,
}

fn objective(typed: &str) -> Result<Objective, String> {
    text::find("objective", typed, Objective::ALL, |objective| objective.name())
}

fn strategy(typed: &str) -> Result<Strategy, String> {
    text::find("strategy", typed, Strategy::ALL, |strategy| strategy.name())
}

fn memory(typed: &str) -> Result<usize, String> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text::narrow(typed).trim()).ok();
    let bytes = bytes
        .filter(|bytes| (1 << 20..=1 << 44).contains(bytes))
        .and_then(|bytes| usize::try_from(bytes).ok());
    bytes.ok_or_else(|| "use a size from 1M to 16T with its unit, such as 512M or 4G".into())
}

/// The size that `--set` flags give.
fn size(set: &[String]) -> Result<Size> {
    let mut options = single_options(BullsCows::INFO, set).map_err(Error::bad_input)?;
    if let Some(name) =
        ["secret", "race", "max_guesses"].into_iter().find(|name| options.is_given(name))
    {
        return Err(Error::bad_input(format!(
            "{name} plays no part here: set only length, symbols, repeats and first_symbol"
        )));
    }
    Ok(BullsCows::new(&mut options).map_err(Error::bad_input)?.size())
}

impl Solve {
    pub fn run(self) -> Result<()> {
        if let Some(path) = &self.check {
            return check(path, &self.set, &self.work);
        }
        let (solver, start) = (self.solver()?, Instant::now());
        let (contents, destination) =
            (Contents { continues: true, ..contents() }, self.work.destination("solve"));
        let pool = runner::pool(self.work.threads)?;
        destination.check(&contents)?;
        let (interrupt, locked) = (interrupt::catch(self.work.quiet), destination.lock(&contents)?);
        let folder = &locked.path;

        let saved = match self.work.force {
            true => SavedSearch::default(),
            false => SavedSearch::read(folder, &solver)?,
        };
        if !self.work.force && !saved.is_found() && contents.found_in(folder).next().is_some() {
            return Err(holds_results(folder));
        }
        locked.remove_drafts();
        if saved.checkpoint.is_none() {
            resume::clear_checkpoint(&locked, &solver)?;
        }
        let solved = match saved.tree {
            Some(tree) if tree.file.is_proven() && saved.checkpoint.is_none() => Ok(tree),
            _ => self.search(&solver, saved, &pool, interrupt, &locked),
        };
        let interrupted = interrupt.load(Ordering::Relaxed);
        let next = experiment::continuing(&self.work, folder);
        let tree = match solved {
            Ok(tree) => tree,
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                let error = error.and(&format!("Continue with{next}"));
                return Err(if interrupted { error } else { Error::failed(error.to_string()) });
            }
            Err(error) => return resume::remove_checkpoint(&locked).and(Err(error)),
        };

        let (workbook, lang) = (self.work.workbook(&locked)?, self.work.lang());
        files::write(&tree, &locked, lang, |earlier| {
            self.work.force || earlier.file.answers(&solver)
        })?;
        let was_cut_short = tree.file.was_cut_short();
        if !was_cut_short {
            resume::remove_checkpoint(&locked)?;
        }
        workbook.write_table(SECRETS, true)?;
        if !self.work.quiet {
            let whereabouts = phrase!(lang, "The tree is in {folder}", folder = folder.display());
            let more = (was_cut_short && !interrupted)
                .then(|| phrase!(lang, "Continue with{next}", next) + "\n");
            terminal::print(&format!(
                "{}\n{}\n{}{}",
                tree.text(tree.words(lang).verdict(), lang),
                lang.sentences([terminal::took(start, lang), whereabouts]),
                terminal::report_line(folder, lang),
                more.unwrap_or_default()
            ))?;
        }
        if !interrupted || tree.file.is_proven() {
            return Ok(());
        }
        let more = if was_cut_short { format!(". Continue with{next}") } else { String::new() };
        Err(Error::interrupted(format!("{} holds the best tree so far{more}", folder.display())))
    }

    /// Searches, and meanwhile shows the progress and saves checkpoints.
    fn search(
        &self,
        solver: &Solver,
        saved: SavedSearch,
        pool: &rayon::ThreadPool,
        interrupt: &AtomicBool,
        folder: &LockedFolder,
    ) -> Result<CheckedTree> {
        let (status, unsaved) = (Status::new(self.work.quiet), OnceLock::new());
        status.show(if saved.is_found() { "continuing" } else { "growing a first tree" });
        let watcher = Watcher {
            show: &|line| status.show(line),
            save: &|json| _ = resume::save_checkpoint(folder, json).map_err(|why| unsaved.set(why)),
        };
        let (tree, checkpoint) = (saved.tree.map(|tree| tree.file), saved.checkpoint);
        let solved = pool.install(|| {
            solver.solve_watched(
                interrupt,
                Some(watcher),
                tree.as_ref(),
                checkpoint.unwrap_or_default(),
            )
        });
        drop(status);
        if let Some(why) = unsaved.get() {
            terminal::warn(&format!("a checkpoint was not saved: {why}"));
        }
        solved.map(|solution| CheckedTree::new(&solution))
    }

    fn solver(&self) -> Result<Solver> {
        let solver = Solver::of(size(&self.set)?)
            .objective(self.objective)
            .consistent(self.consistent)
            .memory(self.memory.unwrap_or(DEFAULT_MEMORY));
        let solver =
            self.within.into_iter().fold(solver, |solver, cap| solver.within(cap as usize));
        let solver = self.strategy.into_iter().fold(solver, Solver::strategy);
        Ok(self.time_limit.into_iter().fold(solver, Solver::time_limit))
    }
}

fn check(path: &Path, set: &[String], work: &args::WorkFlags) -> Result<()> {
    let tree = files::read_with(&if path.is_dir() { path.join(TREE) } else { path.into() }, set)?;
    let text = tree.text(phrase!(work.lang(), "the tree finds every secret"), work.lang());
    if work.quiet { Ok(()) } else { terminal::print(&text) }
}
