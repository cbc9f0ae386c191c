//! What a worker does with a run of deals: play them, count them, and spell out their rows.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use super::{Outcome, Tallied};
use crate::bots::Guests;
use crate::error::{Error, Result};
use crate::experiment::{Comparison, Condition, Config, Job};
use crate::game::{Batch, Match, UNREPORTED};
use crate::stats::{Counter, Tally};

/// Deals played at one call: enough to hide the call, few enough for their rows to stay in cache.
const BATCH: u64 = 1024;

/// The results of some consecutive deals of a job.
pub(crate) struct Part {
    pub tallied: Tallied,
    /// For each configuration, its lines for the rows file.
    pub rows: Vec<Vec<u8>>,
}

/// Plays `deals` in each configuration of a job. They are numbered from `number`.
pub(super) fn play(
    job: &Job,
    number: usize,
    ready: &[Box<dyn Match>],
    guests: &Guests,
    deals: Range<u64>,
) -> Result<Part> {
    let by = &job.first().by;
    let mut batches = job.configs.iter().map(|_| Batch::default()).collect_vec();
    let mut counters =
        job.configs.iter().map(|config| Counters::new(config.width(), by)).collect_vec();
    let mut pairs = job.comparison.as_ref().map(|comparison| Pairing::new(job, comparison));
    let mut rows = vec![Vec::new(); job.configs.len()];
    for first in deals.clone().step_by(BATCH as usize) {
        for (at, (config, batch)) in job.configs.iter().zip(&mut batches).enumerate() {
            let played = ready[at].play(first..deals.end.min(first + BATCH), batch);
            played.map_err(|fault| Error::failed(config.explain(&fault, guests)))?;
            batch.rows().for_each(|(index, row)| counters[at].count(index, row, row));
            if let Some(conditions) = &config.rows {
                write_rows(number + at, config, conditions, batch, &mut rows[at]);
            }
        }
        pairs.iter_mut().for_each(|pairs| pairs.count(&batches));
    }
    let configs = counters.into_iter().map(Counters::into_outcome).collect();
    let pairs = pairs.map(|pairs| pairs.counters.into_outcome()).unwrap_or_default();
    Ok(Part { tallied: Tallied { deals: deals.end - deals.start, configs, pairs }, rows })
}

struct Counters {
    whole: Vec<Counter>,
    by: Vec<(usize, BTreeMap<i64, Vec<Counter>>)>,
}

impl Counters {
    fn new(width: usize, by: &[usize]) -> Self {
        Self {
            whole: vec![Counter::default(); width],
            by: by.iter().map(|&metric| (metric, BTreeMap::new())).collect(),
        }
    }

    /// Counts `cells`, in the groups that the deal's `metrics` put it in.
    #[inline]
    fn count(&mut self, index: u64, cells: &[i64], metrics: &[i64]) {
        let count = |counters: &mut [Counter]| {
            counters.iter_mut().zip(cells).for_each(|(counter, &value)| counter.count(value, index))
        };
        count(&mut self.whole);
        for (metric, groups) in &mut self.by {
            count(
                groups
                    .entry(metrics[*metric])
                    .or_insert_with(|| vec![Counter::default(); cells.len()]),
            );
        }
    }

    fn into_outcome(self) -> Outcome {
        let tallies = |counters: Vec<Counter>| -> Vec<Tally> {
            counters.into_iter().map(Counter::into_tally).collect()
        };
        let by = self.by.into_iter().map(|(_, groups)| {
            groups.into_iter().map(|(value, group)| (value, tallies(group))).collect()
        });
        Outcome { whole: tallies(self.whole), by: by.collect() }
    }
}

/// Counts a comparison's differences, deal by deal.
struct Pairing {
    /// For each pair of bots and each place: where the bot's payoff is, and the baseline's.
    cells: Vec<Vec<[(usize, usize); 2]>>,
    counters: Counters,
}

impl Pairing {
    fn new(job: &Job, comparison: &Comparison) -> Self {
        let cells = comparison.pairs().filter(|pair| pair.place.is_none()).map(|pair| {
            (0..comparison.places.len())
                .map(|place| {
                    [pair.bot, pair.baseline].map(|bot| job.payoff_cell(comparison, bot, place))
                })
                .collect()
        });
        Self {
            cells: cells.collect(),
            counters: Counters::new(comparison.pairs().count(), &job.first().by),
        }
    }

    fn count(&mut self, batches: &[Batch]) {
        let mut differences = Vec::new();
        for (index, metrics) in batches[0].rows() {
            let payoff = |(config, cell): (usize, usize)| batches[config].row(index)[cell];
            differences.clear();
            for places in &self.cells {
                let sum = differences.len();
                differences.push(0);
                for &[bot, baseline] in places {
                    let difference = payoff(bot) - payoff(baseline);
                    differences.push(difference);
                    differences[sum] += difference;
                }
            }
            self.counters.count(index, &differences, metrics);
        }
    }
}

/// Every cell is a number or one of the game's own labels, so none needs quoting.
fn write_rows(
    number: usize,
    config: &Config,
    conditions: &[Condition],
    batch: &Batch,
    out: &mut Vec<u8>,
) {
    let labels = config.info().metrics.iter().map(|metric| metric.labels()).collect_vec();
    let (start, mut digits) = (format!("{number},"), itoa::Buffer::new());
    for (index, row) in
        batch.rows().filter(|(_, row)| conditions.iter().all(|condition| condition.holds(row)))
    {
        out.extend_from_slice(start.as_bytes());
        out.extend_from_slice(digits.format(index).as_bytes());
        for (&value, labels) in row.iter().zip(&labels) {
            out.push(b',');
            match value {
                UNREPORTED => {}
                _ if !labels.is_empty() => out.extend_from_slice(labels[value as usize].as_bytes()),
                0..=9 => out.push(b'0' + value as u8),
                _ => out.extend_from_slice(digits.format(value).as_bytes()),
            }
        }
        out.push(b'\n');
    }
}
