//! `report.html`: one page with inline charts, drawn from a folder's stored tallies.

pub(crate) mod charts;
mod comparison;
mod grid;
mod heat_map;
pub(crate) mod page;
mod single;
mod survey;

use std::path::Path;

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use maud::{Markup, html};

use super::Stored;
use super::manifest::Manifest;
use super::telling::verdict::Verdicts;
use super::telling::{MOST_COMPARISONS, more};
use crate::error::{Error, Result};
use crate::experiment::Request;
use crate::results::Played;
use crate::text;
use survey::{Brief, Survey};

pub(crate) const REPORT: &str = "report.html";

/// The most runs that get a section.
const MOST_SECTIONS: usize = 40;
/// The most bytes of sections. With what surrounds them, a page stays under 5 MB.
const MOST_BYTES: usize = 4_900_000;
/// The most cells of heat maps and points of lines on a page, at 90 bytes each or more.
const MOST_MARKS: usize = 40_000;
/// The most bytes of sweep file that are shown.
const MOST_SWEEP: usize = 200_000;

/// As much of a folder as the page shows.
#[derive(Default)]
struct Gathered {
    /// By request and game.
    surveys: IndexMap<(usize, &'static str), Survey>,
    comparisons: Vec<Played>,
    all_comparisons: usize,
    /// The configurations of runs that got no section.
    left_out: usize,
    /// The bots that are not built in.
    guests: IndexSet<String>,
}

/// Writes the report of a results folder.
pub(crate) fn write(folder: &Path) -> Result<()> {
    let stored = Stored::open(folder)?;
    let (gathered, manifest) = (Gathered::of(&stored)?, &stored.manifest);
    let reproduction = reproduction(manifest, &gathered.guests);
    let mut room = MOST_BYTES.saturating_sub(reproduction.0.len());
    let verdicts = gathered.comparisons.iter().filter_map(Verdicts::of);
    let comparisons = fitting(verdicts.map(|verdicts| comparison::section(&verdicts)), &mut room);
    let grids = gathered.surveys.values().filter(|survey| survey.count > 1).count();
    // Single configurations take little room, so the grids share it out.
    let (marks, bytes) = (MOST_MARKS / grids.max(1), room / grids.max(1));
    let runs = gathered.surveys.values().map(|survey| match &survey.shown[..] {
        [only] => single::section(only),
        _ => grid::section(survey, marks, bytes),
    });
    let runs = fitting(runs, &mut room);
    let cut: usize = gathered.surveys.values().skip(runs.len()).map(|survey| survey.count).sum();
    let body = html! {
        @if !manifest.complete {
            p.warning {
                "These results are partial: " (text::count(manifest.progress.played)) " of "
                (text::counted(manifest.progress.of, "deal")) " were played."
            }
        }
        @if let Some(shard) = manifest.shard {
            p.warning { "This is only shard " (shard) ". " code { "paiju merge" } " joins the shards." }
        }
        @for section in &comparisons { (section) }
        @if let Some(more) = more(gathered.all_comparisons, comparisons.len(), "compare.csv") {
            p { "… " (more) "." }
        }
        @for section in &runs { (section) }
        @if let Some(more) = more(gathered.left_out + cut, 0, "summary.csv") {
            p { "… " (more) "." }
        }
        (reproduction)
    };
    let games = manifest.experiment.iter().flat_map(|request| &request.games).unique().join(", ");
    page::save(folder, &games, &body)
}

/// The first sections, as many as `room` has bytes for. It is left with the rest.
fn fitting(sections: impl Iterator<Item = Markup>, room: &mut usize) -> Vec<Markup> {
    let fits = |section: Markup| {
        *room = room.checked_sub(section.0.len())?;
        Some(section)
    };
    sections.map_while(fits).collect()
}

impl Gathered {
    fn of(stored: &Stored) -> Result<Self> {
        let (mut gathered, mut last) = (Self::default(), 0);
        let work = |played: Played| {
            let is_run = played.job.comparison.is_none();
            let brief = played.configurations().next().filter(|_| is_run).map(Brief::of);
            (brief, played)
        };
        stored.each(work, |(brief, played), _| {
            // Only a run that was killed while it continued another leaves its records out of order.
            if std::mem::replace(&mut last, played.numbers.config) >= last {
                return Err(Error::bad_input(format!(
                    "the run in {} was cut off: run its command again to finish it",
                    stored.path.display()
                )));
            }
            gathered.add(brief, played, &stored.manifest);
            Ok(())
        })?;
        Ok(gathered)
    }

    fn add(&mut self, brief: Option<Brief>, played: Played, manifest: &Manifest) {
        let game = played.job.first().info();
        let bots = played.job.configs.iter().flat_map(|config| &config.lineup.0);
        self.guests.extend(
            bots.map(|(_, bot)| &bot.name).filter(|name| game.bot(name).is_none()).cloned(),
        );
        let Some(brief) = brief else {
            self.all_comparisons += 1;
            self.comparisons.extend((self.all_comparisons <= MOST_COMPARISONS).then_some(played));
            return;
        };
        let request = manifest.starts.partition_point(|&start| start <= played.numbers.config);
        let key = (request, game.name);
        if self.surveys.len() < MOST_SECTIONS || self.surveys.contains_key(&key) {
            let named = || manifest.experiment.get(request.wrapping_sub(1)).map(Request::named);
            self.surveys
                .entry(key)
                .or_insert_with(|| Survey::new(named().unwrap_or_default()))
                .add(brief);
        } else {
            self.left_out += 1;
        }
    }
}

fn reproduction(manifest: &Manifest, guests: &IndexSet<String>) -> Markup {
    let shard = manifest.shard.map(|shard| format!(" --shard {shard}")).unwrap_or_default();
    let tables = || manifest.experiment.iter().map(Request::table).join("\n");
    page::reproduction(&html! {
        @match &manifest.experiment[..] {
            [only] => (page::command(&(only.command() + &shard))),
            _ => {
                (page::command(&format!("paiju sweep sweep.toml{shard}")))
                @match tables() {
                    tables if tables.len() > MOST_SWEEP => p {
                        "The sweep file is too long to show. " code { "run.json" } " lists its tables."
                    },
                    tables => {
                        p { "with this as " code { "sweep.toml" } ":" }
                        pre.sweep { code { (tables) } }
                    }
                }
            }
        }
        @for name in guests {
            p {
                "The bot " code { (name) } " is not built in: add " code { "--program " (name) "=COMMAND" }
                ", or use the Rust program that has it."
            }
        }
    })
}
