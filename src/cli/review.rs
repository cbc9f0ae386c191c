//! `paiju review`.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use clap::Args;

use super::source::Source;
use super::{args, experiment, interrupt, single};
use crate::engine::{Feature, Place, Registry};
use crate::error::{Error, Result};
use crate::experiment::{Config, MAX_DEALS, playout_bot};
use crate::game::PayoffKind;
use crate::output::ReviewWords;
use crate::output::move_tables::{REVIEW, REVIEW_HEADER, review_line};
use crate::output::report::{self, REPORT};
use crate::output::terminal::{self, Status};
use crate::output::wording::{Wording, phrase};
use crate::playout::MAX_PLAYOUTS;
use crate::runner::review::{self, Findings, Games};
use crate::store::destination::Contents;
use crate::{bots, runner, text};

pub(super) const DEFAULT_PLAYOUTS: u64 = 256;
/// No decision has more moves that are worth trying.
const MOST_MOVES: u64 = 40;

/// Find the moves by which a bot loses most
#[derive(Args)]
#[command(after_help = "Examples:
  paiju review mahjong --bot 1=useful --place 1 -n 100
  paiju review baohuang --index 12 --judge counter
  paiju review my-results --config 2 --place rebels -n 300")]
pub(super) struct Review {
    #[command(flatten)]
    source: Source,

    /// How many deals, from --index on
    #[arg(short = 'n', long, value_name = "N", default_value = "1", value_parser = args::deals, allow_negative_numbers = true)]
    deals: u64,

    /// Whose moves to judge: a seat, a role or a side [default: everybody's]
    #[arg(long, alias = "seat", value_name = "PLACE")]
    place: Vec<String>,

    /// Playouts for each move: half pick the best one, and half measure the loss [default: 256]
    #[arg(long, value_name = "N", value_parser = playouts, allow_negative_numbers = true)]
    playouts: Option<u64>,

    /// The built-in bot that plays the playouts [default: the game's default bot]
    #[arg(long, value_name = "BOT")]
    judge: Option<String>,

    #[command(flatten)]
    programs: args::Programs,

    #[command(flatten)]
    work: args::WorkFlags,
}

fn playouts(typed: &str) -> Result<u64, String> {
    let limit = text::count(MAX_PLAYOUTS);
    args::whole(typed, 4..=MAX_PLAYOUTS / MOST_MOVES).map_err(|why| {
        format!("{why}, since the limit is {limit} for all the moves of one decision")
    })
}

pub(super) fn contents() -> Contents {
    let are_ours = |folder: &Path, _| {
        let mut start = [0; REVIEW_HEADER.len()];
        let read = std::fs::File::open(folder.join(REVIEW))
            .and_then(|mut file| file.read_exact(&mut start));
        Ok(read.is_ok() && start == REVIEW_HEADER.as_bytes())
    };
    Contents { names: [REVIEW, REPORT].map(String::from).into(), are_ours, continues: false }
}

impl Review {
    pub fn run(self, registry: &Registry) -> Result<()> {
        interrupt::exit_with("stopped before any game was reviewed");
        let (registry, work) = (&self.programs.join(registry)?, &self.work);
        let config = self.source.config(&[], registry)?;
        args::require(config.game, Feature::Review, registry)?;
        let places = self.places(&config).map_err(Error::bad_input)?;
        let judge = playout_bot::judge(self.judge.as_deref(), config.info(), registry);
        let (judge, playouts) =
            (judge.map_err(Error::bad_input)?, self.playouts.unwrap_or(DEFAULT_PLAYOUTS));
        let (destination, start) = (work.destination("review"), Instant::now());
        destination.check(&contents())?;
        let pool = runner::pool(work.threads)?;
        let mut simulator = pool.install(|| single::simulator(&config, registry, work.quiet))?;
        simulator.use_judge(&judge, playouts).map_err(Error::bad_input)?;
        let (first, user_bots) = (self.source.index, registry.user_bots.clone());
        let deals = first..MAX_DEALS.min(first + self.deals);
        let games = Arc::new(Games { config, simulator, user_bots, deals: deals.clone(), places });

        let (stop, folder) = (interrupt::catch(work.quiet), destination.lock(&contents())?);
        folder.remove_drafts();
        folder.clear_faults()?;
        folder.save_faults_of(&registry.user_bots);
        let (mut table, status) = (folder.draft(REVIEW)?, Status::new(work.quiet));
        table.append(REVIEW_HEADER.as_bytes())?;
        let (mut findings, mut done, all) = (Findings::default(), 0, deals.end - first);
        status.show("reviewing");
        let reviewed = review::run(games.clone(), &pool, stop, |now, games| {
            for moves in games {
                moves.iter().try_for_each(|judged| table.append(&review_line(judged)))?;
                findings.add_game(moves);
            }
            done = now;
            status.show(&format!("{}% of the deals are reviewed", 20 * done / all * 5));
            Ok(())
        });
        let reviewed = reviewed.or_else(|error| match experiment::is_signalled(registry) {
            true => Ok(()),
            false => Err(error),
        });
        let is_stopped = stop.load(Ordering::Relaxed);
        // A stray answer may have shifted any of the moves, so then none is kept.
        registry.user_bots.close(is_stopped).map_err(Error::failed)?;
        is_stopped.then(bots::kill_all);
        if done == 0 {
            return reviewed.and(Err(Error::interrupted("stopped before any game was reviewed")));
        } else if findings.games == 0 && done == all {
            return Err(Error::failed(format!(
                "no game was reviewed, since the folder's --given left out {}: take more with -n, or others with --index",
                text::counted(all, "deal")
            )));
        }

        let workbook = work.workbook(&folder)?;
        let checksum = folder.publish(table, report::review::is_intact_table)?;
        status.show("measuring the costliest moves again");
        let pool = if is_stopped { runner::pool(work.threads)? } else { pool };
        pool.install(|| findings.confirm(stop));
        drop(status);
        let is_stopped = stop.load(Ordering::Relaxed);
        let (config, places, user_bots) =
            (&games.config, &games.places[..], Some(&registry.user_bots));
        let lang = work.lang();
        let words = ReviewWords {
            findings: &findings,
            config,
            places,
            judge: &judge,
            playouts,
            user_bots,
            lang,
        };
        let command = config.review_command(&self.flags(done), &registry.user_bots);
        report::review::write(&words, command, checksum, &folder)?;
        workbook.write_table(REVIEW, true)?;
        let file = folder.path.join(REVIEW);
        let mut kept = format!("{} has {}", file.display(), text::counted(done, "deal"));
        if done < all {
            kept += &format!(", and --index {} starts on the rest", first + done);
        }
        if is_stopped && findings.costliest.is_empty() {
            kept += ". The costliest positions were not measured again, so none is shown";
        }
        reviewed.map_err(|error| error.and(&format!("Finished work is kept: {kept}")))?;
        if !work.quiet {
            terminal::print(&format!(
                "{}{}\n{}",
                terminal::moves::review(&words),
                lang.sentences([
                    terminal::took(start, lang),
                    phrase!(lang, "Every move is in {file}", file = file.display())
                ]),
                terminal::report_line(&folder.path, lang)
            ))?;
        }
        if done < all || is_stopped { Err(Error::interrupted(kept)) } else { Ok(()) }
    }

    /// What a command needs beside the configuration to review the first `deals` again.
    fn flags(&self, deals: u64) -> String {
        let flags = [("--index", self.source.index.to_string()), ("-n", deals.to_string())]
            .into_iter()
            .chain(self.place.iter().map(|place| ("--place", place.clone())))
            .chain(self.playouts.map(|playouts| ("--playouts", playouts.to_string())))
            .chain(self.judge.clone().map(|judge| ("--judge", judge)));
        text::command_line(flags.flat_map(|(flag, value)| [flag.into(), value]))
    }

    /// The places whose moves are to be judged, or why there is nothing to review.
    fn places(&self, config: &Config) -> Result<Vec<Place>, String> {
        if config.lineup.0.is_empty() || config.payoff_kind == PayoffKind::None {
            return Err("under these options no move wins or loses anything: change them".into());
        } else if config.game.constants().is_solved
            && (self.judge.is_some() || self.playouts.is_some())
        {
            let name = config.info().name;
            return Err(format!(
                "{name} is reviewed by its solver: leave out --judge and --playouts"
            ));
        }
        config.places_named(&self.place)
    }
}
