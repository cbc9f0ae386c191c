//! What a worker does with a run of deals: play them, count them, and spell out their rows.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use super::{Fingerprint, Outcome, Tallied};
use crate::bots::Guests;
use crate::error::{Error, Result};
use crate::experiment::{BLOCK, Comparison, Condition, Config, Job};
use crate::game::{Batch, Match, UNREPORTED};
use crate::stats::{Counter, Tally};

/// The results of some consecutive deals of a job.
pub(crate) struct Part {
    pub tallied: Tallied,
    /// For each configuration, its lines for the rows file.
    pub rows: Vec<Vec<u8>>,
}

/// Plays consecutive deals of a configuration, and adds any of the first ones to `fingerprint`.
fn play_batch(
    job: &Job,
    config: usize,
    ready: &dyn Match,
    guests: &Guests,
    deals: Range<u64>,
    batch: &mut Batch,
    fingerprint: &mut Fingerprint,
) -> Result<()> {
    ready
        .play(deals, batch)
        .map_err(|fault| Error::failed(job.configs[config].explain(&fault, guests)))?;
    batch
        .rows()
        .take_while(|&(index, _)| index < Fingerprint::DEALS)
        .for_each(|(index, row)| fingerprint.take(config, index, row));
    Ok(())
}

pub(super) fn fingerprint(
    job: &Job,
    ready: &[Box<dyn Match>],
    guests: &Guests,
    deals: u64,
) -> Result<Fingerprint> {
    let (mut batch, mut fingerprint) = (Batch::default(), Fingerprint::default());
    ready.iter().enumerate().try_for_each(|(config, ready)| {
        play_batch(job, config, &**ready, guests, 0..deals, &mut batch, &mut fingerprint)
    })?;
    Ok(fingerprint)
}

/// Plays the `deals` of a job's share, by their positions in it, in each configuration. Those are
/// numbered from `number`.
pub(super) fn play(
    job: &Job,
    number: usize,
    ready: &[Box<dyn Match>],
    guests: &Guests,
    deals: Range<u64>,
) -> Result<Part> {
    let by = &job.first().by;
    let mut batches = job.configs.iter().map(|_| Batch::default()).collect_vec();
    let mut counters = job.configs.iter().map(|config| Counters::of(config, by)).collect_vec();
    let mut pairs = job.comparison.as_ref().map(|comparison| Pairing::new(job, comparison));
    let mut rows = vec![Vec::new(); job.configs.len()];
    // A shard that does not have the first deals plays them too, so that shards can be matched.
    let borrowed = if deals.start == 0 && job.share.index(0) > 0 { Fingerprint::DEALS } else { 0 };
    let mut fingerprint = if borrowed > 0 {
        fingerprint(job, ready, guests, borrowed)?
    } else {
        Fingerprint::default()
    };
    // A block at a time: enough deals to hide the call, few enough for their rows to stay in cache.
    for block in deals.start / BLOCK..deals.end.div_ceil(BLOCK) {
        let (from, to) = (deals.start.max(block * BLOCK), deals.end.min((block + 1) * BLOCK));
        let first = job.share.index(from);
        for (at, (config, batch)) in job.configs.iter().zip(&mut batches).enumerate() {
            play_batch(
                job,
                at,
                &*ready[at],
                guests,
                first..first + to - from,
                batch,
                &mut fingerprint,
            )?;
            batch.rows().for_each(|(index, row)| counters[at].count(index, row, row));
            if let Some(conditions) = &config.rows {
                write_rows(number + at, config, conditions, batch, &mut rows[at]);
            }
        }
        pairs.iter_mut().for_each(|pairs| pairs.count(&batches));
    }
    let configs = counters.into_iter().map(Counters::into_outcome).collect();
    let pairs = pairs.map(|pairs| pairs.counters.into_outcome()).unwrap_or_default();
    let lines = rows.iter().map(|rows| memchr::memchr_iter(b'\n', rows).count() as u64).sum();
    Ok(Part {
        tallied: Tallied {
            deals: deals.end - deals.start,
            rows: lines,
            fingerprint,
            configs,
            pairs,
        },
        rows,
    })
}

/// A counter for each cell of a row that may hold a value, with the cell's position.
type RowCounters = Vec<(usize, Counter)>;

struct Counters {
    width: usize,
    whole: RowCounters,
    by: Vec<(usize, BTreeMap<i64, RowCounters>)>,
}

impl Counters {
    /// For rows of `width` cells, of which only `used` ever hold a value.
    fn new(width: usize, used: impl Iterator<Item = usize>, by: &[usize]) -> Self {
        Self {
            width,
            whole: used.map(|cell| (cell, Counter::default())).collect(),
            by: by.iter().map(|&metric| (metric, BTreeMap::new())).collect(),
        }
    }

    fn of(config: &Config, by: &[usize]) -> Self {
        let payoffs = config.info().metrics.len()..config.width();
        Self::new(config.width(), config.metrics.iter().copied().chain(payoffs), by)
    }

    /// Counts `cells`, in the groups that the deal's `metrics` put it in.
    #[inline(always)]
    fn count(&mut self, index: u64, cells: &[i64], metrics: &[i64]) {
        let count = |counters: &mut RowCounters| {
            counters.iter_mut().for_each(|(cell, counter)| counter.count(cells[*cell], index))
        };
        count(&mut self.whole);
        for (metric, groups) in &mut self.by {
            let fresh = || self.whole.iter().map(|&(cell, _)| (cell, Counter::default())).collect();
            count(groups.entry(metrics[*metric]).or_insert_with(fresh));
        }
    }

    fn into_outcome(self) -> Outcome {
        let tallies = |counters: RowCounters| {
            let mut tallies = vec![Tally::default(); self.width];
            counters.into_iter().for_each(|(cell, counter)| tallies[cell] = counter.into_tally());
            tallies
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
        let width = comparison.pairs().count();
        Self { cells: cells.collect(), counters: Counters::new(width, 0..width, &job.first().by) }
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
