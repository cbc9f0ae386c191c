//! `paiju sweep`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use indicatif::HumanDuration;

use super::{args, experiment};
use crate::engine::Registry;
use crate::error::{Error, Result};
use crate::experiment::{Flags, Plan, Shard, Sweep as SweepFile};
use crate::output::Files;
use crate::output::terminal::{self, Out};
use crate::store::OutputFiles;
use crate::{input, runner, text};

/// Play a TOML file's runs and comparisons into one results folder
#[derive(Args)]
#[command(after_help = "Flags win over the file's keys.

Examples:
  paiju sweep examples/balance.toml --dry-run
  paiju sweep examples/balance.toml -o balance
  paiju sweep examples/balance.toml --shard 3/8 -o part-3")]
pub(super) struct Sweep {
    /// The sweep file
    #[arg(value_name = "FILE.toml")]
    file: PathBuf,

    /// List the configurations and estimate the time, but write nothing
    #[arg(long)]
    dry_run: bool,

    /// Deals for each configuration
    #[arg(short = 'n', long, value_name = "N", value_parser = args::deals, allow_negative_numbers = true)]
    deals: Option<u64>,

    /// In runs: who plays a seat, a role or a side, or with no place everyone
    #[arg(long, value_name = "[PLACE=]BOT")]
    bot: Vec<String>,

    /// In runs: deal i moves the seats' bots on by i seats
    #[arg(long)]
    rotate: bool,

    #[command(flatten)]
    comparison: args::ComparisonFlags,

    #[command(flatten)]
    shared: experiment::ExperimentFlags,

    #[command(flatten)]
    programs: args::Programs,

    #[command(flatten)]
    work: args::WorkFlags,
}

impl Sweep {
    pub fn run(mut self, registry: &Registry) -> Result<()> {
        let (source, name) = (input::read_file(&self.file)?, self.file.display().to_string());
        let plan = self
            .plan(&source, registry)
            .map_err(|why| Error::bad_input(format!("{name}: {why}")))?;
        if self.dry_run {
            dry_run(&plan, self.work.threads)
        } else {
            experiment::play(plan, &self.work, "sweep")
        }
    }

    /// Also takes from the file whatever the command line leaves open.
    fn plan(&mut self, source: &str, registry: &Registry) -> Result<Plan, String> {
        let sweep = SweepFile::parse(source, registry)?;
        let (top, work, programs) = (&sweep.top, &mut self.work, &mut self.programs);
        work.out = work.out.take().or(top.one("out", |path| Ok(path.into()))?);
        work.threads = work.threads.or(top.one("threads", args::threads)?);
        work.xlsx |= top.is_on("xlsx")?;
        work.language.lang = work.language.lang.or(top.one("lang", args::lang)?);
        work.quiet |= top.is_on("quiet")?;
        programs.move_timeout = programs.move_timeout.or(top.one("move-timeout", args::seconds)?);
        let name = |definition: &str| definition.split('=').next().unwrap_or_default().to_owned();
        let mut defined = top.all("program");
        defined.retain(|theirs| {
            !programs.program.iter().any(|ours| text::same_name(&name(ours), &name(theirs)))
        });
        programs.program.extend(defined);
        programs.protocol.splice(..0, top.all("protocol"));

        let (shared, comparison) = (&self.shared, &self.comparison);
        let flags = Flags::default()
            .with("deals", self.deals)
            .with("seed", shared.seed)
            .with("set", &shared.set)
            .with("bot", &self.bot)
            .with("grid", &shared.grid)
            .with("hand", &shared.hands.hand)
            .with("metric", &shared.metric)
            .with("given", &shared.given)
            .with("by", &shared.by)
            .with("where", &shared.conditions)
            .with("precision", &shared.precision)
            .with("rows", shared.rows.then_some(true))
            .with("rotate", self.rotate.then_some(true))
            .with("field", comparison.field.then_some(true))
            .with("duplicate", &comparison.duplicate)
            .with("margin", &comparison.margin)
            .with("less-luck", &comparison.less_luck)
            .with("until-decided", comparison.until_decided.then_some(true));
        let mut plan = Plan::empty(programs.join(registry).map_err(|error| error.to_string())?);
        for (line, request) in sweep.requests(&flags, registry)? {
            plan = plan.with(&request).map_err(|why| format!("the table on line {line}: {why}"))?;
        }
        plan.finish(shared.shard.or(top.one("shard", Shard::parse)?))
    }
}

fn dry_run(plan: &Plan, threads: Option<usize>) -> Result<()> {
    let mut out = Out::new();
    for (job, numbers) in plan.jobs.iter().zip(&plan.numbers) {
        for (config, number) in job.configs.iter().zip(numbers.config..) {
            let most = if job.stop.is_some() { "at most " } else { "" };
            out.line(&format!(
                "{number:>6}  {}: {most}{}",
                config.flags().collect::<Vec<_>>().join(" "),
                text::counted(job.own_deals(), "deal")
            ));
        }
    }
    plan.skipped.iter().for_each(|cell| out.line(&format!("  skip  {cell}")));
    plan.warnings.iter().for_each(|warning| terminal::warn(warning));
    out.flush();
    let pool = runner::pool(threads)?;
    runner::warm_up(plan, &pool)?;
    let seconds = runner::estimate(plan, Files.row_writer())? / pool.current_num_threads() as f64;
    plan.registry.user_bots.close(false).map_err(Error::failed)?;
    let games = plan.jobs.iter().map(|job| job.own_deals() * job.configs.len() as u64).sum();
    out.line(&format!(
        "{} and {}, in about {} on {}",
        text::counted(plan.configs().count() as u64, "configuration"),
        text::counted(games, "game"),
        HumanDuration(Duration::from_secs_f64(seconds.max(1.0))),
        text::counted(pool.current_num_threads() as u64, "thread")
    ));
    out.finish()
}
