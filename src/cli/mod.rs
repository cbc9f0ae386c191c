//! The `paiju` command: one file for each subcommand.

mod advise;
mod args;
mod caller;
mod compare;
mod completions;
mod deal;
mod experiment;
mod help;
mod interrupt;
mod judge;
mod list;
mod merge;
mod play;
mod replay;
mod report;
mod review;
mod run;
mod serve;
mod single;
mod solve;
mod source;
mod sweep;
#[cfg(test)]
mod tests;
mod tune;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::caller::Caller;
use crate::engine::Registry;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Bot, Game};
use crate::output::terminal;

/// Answer questions about the hands, rules and bots of Chinese games by playing many deals: Mahjong, Official Mahjong, Baohuang, Pig Kill, Cat Fishing and 1A2B
#[derive(Parser)]
#[command(
    name = "paiju",
    version,
    after_help = "Start with:\n  paiju run\n  paiju list mahjong\n  paiju help compare"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    List(list::List),
    Run(run::Run),
    Compare(compare::Compare),
    Tune(tune::Tune),
    Sweep(sweep::Sweep),
    Merge(merge::Merge),
    Report(report::Report),
    Solve(solve::Solve),
    Deal(deal::Deal),
    Judge(judge::Judge),
    Replay(replay::Replay),
    Review(review::Review),
    Advise(advise::Advise),
    Play(play::Play),
    Serve(serve::Serve),
    Completions(completions::Completions),
}

impl Command {
    fn run(self, registry: &Registry) -> Result<()> {
        match self {
            Self::List(list) => list.run(registry),
            Self::Run(run) => run.run(registry),
            Self::Compare(compare) => compare.run(registry),
            Self::Tune(tune) => tune.run(registry),
            Self::Sweep(sweep) => sweep.run(registry),
            Self::Merge(merge) => merge.run(registry),
            Self::Report(report) => report.run(registry),
            Self::Solve(solve) => solve.run(),
            Self::Deal(deal) => deal.run(registry),
            Self::Judge(judge) => judge.run(registry),
            Self::Replay(replay) => replay.run(registry),
            Self::Review(review) => review.run(registry),
            Self::Advise(advise) => advise.run(registry),
            Self::Play(play) => play.run(registry),
            Self::Serve(serve) => serve.run(registry),
            Self::Completions(completions) => completions.run(Arguments::command(), registry),
        }
    }
}

/// The whole `paiju` command, to which a program can add bots of its own. See [`Bot`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Cli {
    registry: Registry,
}

impl Default for Cli {
    fn default() -> Self {
        Self { registry: Registry::standard() }
    }
}

impl Cli {
    /// The command with only the built-in bots.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a bot under a name of ASCII letters, digits, `-`, `_` and `.`. It then works in every command.
    pub fn add_bot<G: Game>(
        mut self,
        name: &str,
        bot: impl Bot<G> + Clone + Send + Sync + 'static,
    ) -> Self {
        self.registry.user_bots.add_rust(name, bot);
        self
    }

    /// Runs the command line that the process was started with. It takes over Ctrl-C.
    pub fn main(self) -> ExitCode {
        run_for_shell(std::env::args_os().collect(), &self.registry).into()
    }
}

/// Runs a command line, whose first word names the program, and returns the exit status. It takes over Ctrl-C.
pub(crate) fn run_for_shell(words: Vec<OsString>, registry: &Registry) -> u8 {
    interrupt::install();
    let arguments =
        Arguments::read(&words).unwrap_or_else(|error| with_our_tip(error, registry).exit());
    Caller::Shell(words).set();
    let Err(error) = arguments.run(registry) else { return 0 };
    interrupt::wait_if_exiting();
    let (label, status) = match error.kind() {
        ErrorKind::Failed => ("error:", 1),
        ErrorKind::BadInput => ("error:", 2),
        ErrorKind::Interrupted => ("interrupted:", 130),
    };
    terminal::note(&format!("{} {error}", console::style(label).for_stderr().red().bold()));
    status
}

/// Runs a command line until it is done or `stop` is set. It handles no signal, and never ends the process.
pub(crate) fn run_for_function(
    words: &[OsString],
    registry: &Registry,
    stop: &'static AtomicBool,
) -> Result<()> {
    Caller::Function(stop).set();
    let arguments = Arguments::read(words).map_err(|error| {
        let text = with_our_tip(error, registry).to_string();
        Error::bad_input(text.trim_start_matches("error: "))
    })?;
    arguments.run(registry)
}

impl Arguments {
    fn read(words: &[OsString]) -> Result<Self, clap::Error> {
        Self::from_arg_matches(&help::grouped(Self::command()).try_get_matches_from(words)?)
    }

    fn run(self, registry: &Registry) -> Result<()> {
        let result = self.command.run(registry);
        registry.user_bots.faults.warnings().iter().for_each(|warning| terminal::warn(warning));
        result
    }
}

/// For an unknown flag, clap's tip is to pass it as a value, which is never what was meant here.
fn with_our_tip(mut error: clap::Error, registry: &Registry) -> clap::Error {
    if error.kind() == clap::error::ErrorKind::UnknownArgument
        && let Some(flag) = error.get(ContextKind::InvalidArg).map(ToString::to_string)
        && let Some(name) = flag.strip_prefix("--")
    {
        error.remove(ContextKind::Suggested);
        if registry.has_option(name) {
            let tip = format!("a rule option is written --set {name}=VALUE");
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
        }
    }
    error
}
