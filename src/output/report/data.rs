//! Reading a results folder for its report.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use itertools::{Itertools, chain};

use super::MOST_SECTIONS;
use super::grid_cell::GridCell;
use super::grid_data::GridData;
use crate::error::{Error, Result};
use crate::experiment::Request;
use crate::game::Lang;
use crate::output::wording::overview::Comparisons;
use crate::output::wording::remarks::Remarks;
use crate::output::wording::tuning::TuningWords;
use crate::store::FolderReader;

/// As much of a folder as the page shows.
#[derive(Default)]
pub(super) struct ReportData {
    /// By the position of the request, and by game.
    pub grids: IndexMap<(usize, &'static str), GridData>,
    pub comparisons: Comparisons,
    pub remarks: Remarks,
    pub tuning: Option<TuningWords>,
    /// The configurations of runs that got no section.
    pub left_out: usize,
    /// The bots that are not built in.
    pub user_bots: IndexSet<String>,
}

impl ReportData {
    pub fn of(stored: &FolderReader, lang: Lang) -> Result<Self> {
        let manifest = &stored.manifest;
        let (remarks, tuning) = (Remarks::new(manifest), TuningWords::of(stored, lang)?);
        let (mut data, mut last) = (Self { remarks, tuning, ..Self::default() }, 0);
        let later_requests =
            manifest.repeats.iter().map(|own| (own.config, own.request)).into_group_map();
        // Only the first runs and the first comparisons can get a section.
        let mut counts = HashMap::new();
        let is_late = |request: &Request| {
            *counts.entry(request.kind()).and_modify(|n| *n += 1).or_insert(1) > MOST_SECTIONS
        };
        let late = manifest.experiment.iter().map(is_late).collect_vec();

        stored.each(
            |result| (GridCell::of(&result, lang), result),
            |(cell, result)| {
                let (config, is_run) = (result.numbers.config, result.job.comparison.is_none());
                // Only a run that was killed while it continued another leaves its records out of order.
                if std::mem::replace(&mut last, config) >= last {
                    return Err(Error::bad_input(format!(
                        "the run in {} was cut off: run its command again to finish it",
                        stored.path.display()
                    )));
                }
                let first =
                    manifest.starts.partition_point(|&start| start <= config).saturating_sub(1);
                let is_shown = |request: &usize| late.get(*request) != Some(&true);
                data.left_out += usize::from(is_run && !is_shown(&first));
                let requests =
                    chain!([first], later_requests.get(&config).into_iter().flatten().copied());
                let requests = requests.filter(is_shown).collect_vec();
                let cells =
                    cell.into_iter().flat_map(|cell| std::iter::repeat_n(cell, requests.len()));
                for (&request, cell) in requests.iter().zip(cells) {
                    let named =
                        || manifest.experiment.get(request).map(Request::named).unwrap_or_default();
                    let key = (request, result.job.first().info().name);
                    data.grids.entry(key).or_insert_with(|| GridData::new(named())).add(cell, lang);
                }
                data.user_bots.extend(result.job.user_bots().map(String::from));
                data.remarks.add(&result);
                data.tuning.iter_mut().for_each(|tuning| tuning.confirm(&result));
                if !is_run {
                    data.comparisons.add(result);
                }
                Ok(())
            },
        )?;
        data.grids.sort_by_key(|&(request, _), _| request);
        Ok(data)
    }
}
