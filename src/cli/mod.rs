//! The `paiju` command: one file for each subcommand.

mod advise;
mod args;
mod compare;
mod completions;
mod deal;
mod experiment;
mod interrupt;
mod judge;
mod list;
mod play;
mod replay;
mod run;
mod solve;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::ErrorKind;
use crate::output::terminal;

/// Monte Carlo strategy analysis for Pig Kill, Cat Fishing, 1A2B, Mahjong and Baohuang
#[derive(Parser)]
#[command(name = "paiju", version, after_help = "Start with:\n  paiju run\n  paiju list mahjong")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    List(list::List),
    Run(run::Run),
    Compare(compare::Compare),
    Solve(solve::Solve),
    Deal(deal::Deal),
    Judge(judge::Judge),
    Replay(replay::Replay),
    Advise(advise::Advise),
    Play(play::Play),
    Completions(completions::Completions),
}

/// Runs the command line that the process was started with.
pub fn main() -> ExitCode {
    let done = match Arguments::parse().command {
        Command::List(list) => list.run(),
        Command::Run(run) => run.run(),
        Command::Compare(compare) => compare.run(),
        Command::Solve(solve) => solve.run(),
        Command::Deal(deal) => deal.run(),
        Command::Judge(judge) => judge.run(),
        Command::Replay(replay) => replay.run(),
        Command::Advise(advise) => advise.run(),
        Command::Play(play) => play.run(),
        Command::Completions(completions) => completions.run(Arguments::command()),
    };
    let Err(error) = done else { return ExitCode::SUCCESS };
    let (label, status) = match error.kind() {
        ErrorKind::Failed => ("error:", 1),
        ErrorKind::BadInput => ("error:", 2),
        ErrorKind::Interrupted => ("interrupted:", 130),
    };
    terminal::note(&format!("{} {error}", console::style(label).for_stderr().red().bold()));
    ExitCode::from(status)
}
