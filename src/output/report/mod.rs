//! `report.html`: one page with inline charts, drawn from a folder's stored tallies.

mod charts;
mod comparison;
mod crossed;
mod data;
mod effects;
mod grid;
mod grid_cell;
mod grid_data;
mod heat_map;
mod labels;
mod opening;
pub(super) mod page;
pub(crate) mod review;
mod single;
pub(crate) mod tree;
mod tuning;

use std::collections::HashSet;

use indexmap::IndexSet;
use itertools::{Itertools, chain};
use maud::{Markup, html};

use super::wording::names::game_title;
use super::wording::opponents::OpponentTable;
use super::wording::remarks::Remarks;
use super::wording::{Wording, more, phrase};
use crate::error::Result;
use crate::experiment::Request;
use crate::game::Lang;
use crate::store::destination::LockedFolder;
use crate::store::{FolderReader, Manifest};
use crate::text;
use data::ReportData;
use grid_data::GridData;
use opening::Section;

pub(crate) const REPORT: &str = "report.html";

/// The most runs that get a section.
const MOST_SECTIONS: usize = 40;
/// The most bytes of sections. With what surrounds them, a page stays under 5 MB.
const MOST_BYTES: usize = 4_900_000;
/// The most cells of heat maps and points of lines on a page, at 90 bytes each or more.
const MOST_MARKS: usize = 40_000;
/// The most bytes of sweep file that are shown.
const MOST_SWEEP: usize = 200_000;
/// The bytes that are set aside for a section's opening.
const OPENING_BYTES: usize = 6_000;

/// What a page has room for, and the games that it has introduced.
struct Layout {
    bytes: usize,
    games: HashSet<&'static str>,
    lang: Lang,
}

impl Layout {
    /// The first sections, as many as there is room for.
    fn fitting(&mut self, sections: impl Iterator<Item = Section>) -> Vec<Markup> {
        let fits = |section: Section| {
            let markup = section.render(self.games.insert(section.setup.game.name), self.lang);
            self.bytes = self.bytes.checked_sub(markup.0.len())?;
            Some(markup)
        };
        sections.map_while(fits).collect()
    }
}

/// Writes the report of a results folder.
pub(crate) fn write(stored: &FolderReader, folder: &LockedFolder, lang: Lang) -> Result<()> {
    let (data, manifest) = (ReportData::of(stored, lang)?, &stored.manifest);
    let reproduction = reproduction(manifest, &data.user_bots, lang);
    let bytes = MOST_BYTES.saturating_sub(reproduction.0.len());
    let mut layout = Layout { bytes, games: HashSet::new(), lang };

    let (compared, runs): (Vec<_>, Vec<_>) =
        data.grids.values().partition(|own| own.is_comparison());
    let compared =
        compared.into_iter().filter(|own| own.varies_an_option()).take(MOST_SECTIONS).collect_vec();
    // Single configurations take little room, so the grids share it out.
    let grids =
        compared.len() + runs.iter().take(MOST_SECTIONS).filter(|own| own.grid.count > 1).count();
    let section = |own: &&GridData, bytes: usize| match own.grid.count {
        1 => single::section(&own.grid, lang),
        _ => grid::section(
            own,
            MOST_MARKS / grids,
            (bytes / grids).saturating_sub(OPENING_BYTES),
            lang,
        ),
    };
    let verdicts = data.comparisons.verdicts(lang);
    let overviews = layout.fitting(chain!(
        data.tuning.iter().map(|words| tuning::section(words, lang)),
        compared.iter().map(|own| section(own, bytes)),
        OpponentTable::all(&verdicts).map(|table| comparison::opponents(&table, lang)),
    ));
    let comparisons =
        layout.fitting(verdicts.iter().map(|own| comparison::section(own, &verdicts, lang)));
    let bytes = layout.bytes;
    let shown = layout.fitting(runs.iter().take(MOST_SECTIONS).map(|own| section(own, bytes)));
    let cut: usize = runs[shown.len()..].iter().map(|own| own.grid.count).sum();

    let left_out = |count, shown, file| {
        html! {
            @if let Some(summary) = more(count, shown, file, lang) { p { "… " (phrase!(lang, "{summary}.", summary)) } }
        }
    };
    let body = html! {
        @for warning in warnings(manifest, &data.remarks, lang) { p.warning { (page::with_flags(&warning)) } }
        @for section in overviews.iter().chain(&comparisons) { (section) }
        (left_out(data.comparisons.count, comparisons.len(), "compare.csv"))
        @for section in &shown { (section) }
        (left_out(data.left_out + cut, 0, "summary.csv"))
        @for matched in data.remarks.matches(lang) { p { (matched) } }
        (reproduction)
    };
    let tuned = manifest.tuning.iter().map(|tuning| &tuning.request.shared);
    let games = manifest.experiment.iter().chain(tuned).flat_map(|request| &request.games);
    let titles = games
        .unique()
        .filter_map(|name| Some(game_title(stored.registry.game(name).ok()?.info, lang)));
    page::save(folder, &lang.commas(titles), &body, lang)
}

fn warnings(manifest: &Manifest, remarks: &Remarks, lang: Lang) -> impl Iterator<Item = String> {
    let partial = (!manifest.complete).then(|| {
        let (some, all) = (text::count(manifest.progress.played), manifest.progress.of);
        let all = if manifest.is_searching() {
            lang.counted(all, "game")
        } else {
            lang.counted(all, "deal")
        };
        phrase!(lang, "These results are partial: {some} of {all} were played.", some, all)
    });
    let shard = manifest.shard.map(|shard| {
        phrase!(lang, "This is only shard {shard}. `paiju merge` joins the shards.", shard)
    });
    let others = remarks.warnings(lang).into_iter();
    chain!(partial, shard, others.map(move |warning| phrase!(lang, "Warning: {warning}.", warning)))
}

fn reproduction(manifest: &Manifest, user_bots: &IndexSet<String>, lang: Lang) -> Markup {
    let shard = manifest.shard.map(|shard| format!(" --shard {shard}")).unwrap_or_default();
    let command = |start: &str| page::command(&format!("{start}{shard}{}", lang.flag()));
    let tables = || manifest.experiment.iter().map(Request::table).join("\n");
    let body = html! {
        @match (&manifest.tuning, &manifest.experiment[..]) {
            (Some(tuning), _) => (command(&tuning.request.command())),
            (_, [only]) => (command(&only.command())),
            _ => {
                (command("paiju sweep sweep.toml"))
                @match tables() {
                    tables if tables.len() > MOST_SWEEP => p {
                        (phrase!(lang, "The sweep file is too long to show. run.json lists its tables."))
                    },
                    tables => {
                        p { (phrase!(lang, "with this as sweep.toml:")) }
                        pre.sweep { code { (tables) } }
                    }
                }
            }
        }
        @for name in user_bots {
            p { (page::with_flags(&phrase!(lang, "The bot {name} is not built in: add --program {name}=COMMAND, or use the Rust or Python code that has it.", name))) }
        }
    };
    page::reproduction(&body, lang)
}
