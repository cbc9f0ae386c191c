//! `paiju tune`.

use std::sync::Arc;
use std::time::Instant;

use clap::Args;
use rayon::ThreadPool;

use super::{args, experiment, interrupt};
use crate::bots;
use crate::engine::Registry;
use crate::error::{Error, Result};
use crate::experiment::Request;
use crate::experiment::tuning::{Tuning, TuningRequest};
use crate::output::terminal::{self, SearchProgress, Status};
use crate::output::wording::{Wording, phrase};
use crate::output::{self, Files};
use crate::runner::{self, Fingerprint};
use crate::store::{self, FolderWriter, SearchWriter};

/// Find better parameters for a bot, or rules that meet a target
#[derive(Args)]
#[command(after_help = "Examples:
  paiju tune baohuang counter --vary shed=0..400 --vary big=0..400 -n 2M
  paiju tune mahjong mine --vary greed=0.0..1.0 --program mine=\"python3 bot.py\"
  paiju tune pig-kill --vary nullifies=0..8 --vary arrows=0..10 --target lord_win=0.5 --require 'turns<=50'")]
pub(super) struct Tune {
    /// The game
    game: String,

    /// The bot to tune, with any parameters to start from [default: tune the rules]
    #[arg(value_name = "BOT")]
    tuned: Option<String>,

    /// A parameter or a rule option, and its values: 0..400, 0.0..1.0 or a,b,c
    #[arg(long, value_name = "NAME=VALUES", required = true)]
    vary: Vec<String>,

    /// The budget in games, of which a fifth confirms the result
    #[arg(short = 'n', long = "games", value_name = "N", default_value = "200k", value_parser = args::deals, allow_negative_numbers = true)]
    deals: u64,

    /// For a bot: who plays the other places; a,b,c is a field [default: the starting bot]
    #[arg(long, value_name = "BOT")]
    against: Vec<String>,

    /// For a bot: tune it only for this seat or side [default: each in turn]
    #[arg(long, value_name = "PLACE")]
    place: Vec<String>,

    /// For the rules: what a metric's mean should be, a number, min or max
    #[arg(long, value_name = "METRIC=VALUE")]
    target: Option<String>,

    /// For the rules: a test of the metrics' means that must hold, 'unfinished<=0.01'
    #[arg(long, value_name = "CONDITION")]
    require: Vec<String>,

    /// For the rules: who plays a seat, a role or a side, or with no place everyone
    #[arg(long, value_name = "[PLACE=]BOT")]
    bot: Vec<String>,

    /// Picks the search, and the deals of the confirmation
    #[arg(long, value_name = "S", default_value = "1", value_parser = args::seed, allow_negative_numbers = true)]
    seed: u64,

    /// A rule option; one that is varied starts from this value
    #[arg(long, value_name = "OPTION=VALUE")]
    set: Vec<String>,

    #[command(flatten)]
    hands: args::Hands,

    /// A metric of your own, 'long=turns>100'; or the name of an optional one to turn on
    #[arg(long, value_name = "NAME[=EXPRESSION]")]
    metric: Vec<String>,

    /// Play only such deals: 'emperor_jokers>=4'; the others count towards -n too
    #[arg(long, value_name = "CONDITION")]
    given: Vec<String>,

    #[command(flatten)]
    programs: args::Programs,

    #[command(flatten)]
    work: args::WorkFlags,
}

impl Tune {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let Self {
            game,
            tuned,
            vary,
            deals,
            against,
            place,
            target,
            require,
            bot,
            seed,
            set,
            hands,
            metric,
            given,
            programs,
            work,
        } = self;
        let (games, bots, against) =
            (vec![game], tuned.into_iter().collect(), args::joined(&against));
        let shared = Request {
            games,
            bots,
            deals,
            against,
            place,
            bot,
            seed,
            set,
            hand: hands.hand,
            metric,
            given,
            ..Request::default()
        };
        let request = TuningRequest { shared, vary, target, require };
        tune(&Tuning::new(request, programs.join(registry)?).map_err(Error::bad_input)?, &work)
    }
}

fn tune(tuning: &Tuning, work: &args::WorkFlags) -> Result<()> {
    interrupt::exit_with("stopped before any deal was played");
    let (destination, contents) =
        (work.destination("tune"), store::contents(&tuning.registry, &Files, true));
    destination.check(&contents)?;
    let confirmation =
        |setting: &[String], games| tuning.confirmation(setting, games).map_err(Error::bad_input);
    let first = confirmation(&tuning.setting(&tuning.first), tuning.budget())?;
    experiment::warn_of(&first);
    let (pool, start, status) =
        (runner::pool(work.threads)?, Instant::now(), Status::new(work.quiet));
    status.show("preparing the bots");
    runner::warm_up(&first, &pool)?;
    let fingerprint = pool.install(|| runner::fingerprint(&first, 0, Fingerprint::DEALS));
    let fingerprint =
        fingerprint.inspect_err(|_| _ = experiment::is_signalled(&tuning.registry))?;
    interrupt::catch(work.quiet);
    let locked = destination.lock(&contents)?;
    let mut folder =
        SearchWriter::open(&locked, tuning, (&first, fingerprint), &Files, work.force)?;
    drop(status);
    let workbook = work.workbook(&locked)?;

    let setting = match folder.record().tuned.clone() {
        Some(tuned) => tuned.setting,
        None => match search(tuning, &mut folder, &pool, work) {
            Ok(setting) => folder.finish(tuning, setting.clone()).map(|()| setting)?,
            Err(error) => {
                bots::kill_all();
                // After a stop, abandoned games may still occupy the threads.
                let files =
                    || folder.pause(tuning).and_then(|own| output::write_files(own, work.lang()));
                let kept = runner::pool(work.threads)?.install(files);
                let kept = kept.and_then(|_| workbook.write_results(&tuning.registry));
                let next = experiment::continuing(work, &locked.path);
                return Err(match error {
                    Some(error) => error.and(&format!(
                        "Finished trials are kept. Once that is mended, continue with{next}"
                    )),
                    None => kept.err().unwrap_or(Error::interrupted(format!(
                        "the search in {} is not over. Continue with{next}",
                        locked.path.display()
                    ))),
                });
            }
        },
    };
    let plan =
        &Arc::new(confirmation(&setting, tuning.budget().saturating_sub(folder.record().games()))?);
    runner::warm_up(plan, &pool)?;
    let folder = pool.install(|| FolderWriter::open(&locked, plan, &Files, false))?;
    experiment::play_into(folder, workbook, &locked.path, plan, pool, work, start)
}

/// Plays the trials that the folder lacks. The error is `None` if a signal has stopped that.
fn search(
    tuning: &Tuning,
    folder: &mut SearchWriter<'_>,
    pool: &ThreadPool,
    work: &args::WorkFlags,
) -> Result<Vec<String>, Option<Error>> {
    let (played, stop) = (folder.record().games(), interrupt::catch(work.quiet));
    if played > 0 && !work.quiet {
        let (lang, games) = (work.lang(), work.lang().counted(played, "game"));
        terminal::note(&phrase!(
            lang,
            "Keeping the trials of {games} that the folder holds.",
            games
        ));
    }
    let mut progress =
        SearchProgress::new(folder, tuning.budget().saturating_sub(played), work.quiet);
    match runner::tuning::search(tuning, pool, stop, &mut progress) {
        Ok(setting) => setting.ok_or(None),
        Err(_) if experiment::is_signalled(&tuning.registry) => {
            Err(tuning.registry.user_bots.check_answers().err().map(Error::failed))
        }
        Err(error) => Err(Some(error)),
    }
}
