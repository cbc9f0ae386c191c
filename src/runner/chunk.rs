//! What a worker does with a run of deals: play them, count them, and spell out their rows.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use super::Outcome;
use crate::experiment::{Condition, Config};
use crate::game::{Batch, Match, UNREPORTED};
use crate::stats::{Counter, Tally};

/// Deals played at one call: enough to hide the call, few enough for their rows to stay in cache.
const BATCH: u64 = 1024;

/// Plays `deals` of the configuration numbered `number`. Returns their tallies and CSV rows.
pub(super) fn play(
    number: usize,
    config: &Config,
    ready: &dyn Match,
    deals: Range<u64>,
) -> (Outcome, Vec<u8>) {
    let (mut batch, mut counters, mut rows) = (Batch::default(), Counters::new(config), Vec::new());
    for first in deals.clone().step_by(BATCH as usize) {
        ready.play(first..deals.end.min(first + BATCH), &mut batch);
        counters.count(&batch);
        if let Some(conditions) = &config.rows {
            write_rows(number, config, conditions, &batch, &mut rows);
        }
    }
    (counters.into_outcome(deals.end - deals.start), rows)
}

struct Counters {
    whole: Vec<Counter>,
    by: Vec<(usize, BTreeMap<i64, Vec<Counter>>)>,
}

impl Counters {
    fn new(config: &Config) -> Self {
        let by = config.by.iter().map(|&metric| (metric, BTreeMap::new())).collect();
        Self { whole: vec![Counter::default(); config.width()], by }
    }

    fn count(&mut self, batch: &Batch) {
        fn count_row(counters: &mut [Counter], index: u64, row: &[i64]) {
            counters.iter_mut().zip(row).for_each(|(counter, &value)| counter.count(value, index));
        }
        batch.rows().for_each(|(index, row)| count_row(&mut self.whole, index, row));
        for (metric, groups) in &mut self.by {
            for (index, row) in batch.rows() {
                count_row(
                    groups
                        .entry(row[*metric])
                        .or_insert_with(|| vec![Counter::default(); row.len()]),
                    index,
                    row,
                );
            }
        }
    }

    fn into_outcome(self, deals: u64) -> Outcome {
        let tallies = |counters: Vec<Counter>| -> Vec<Tally> {
            counters.into_iter().map(Counter::into_tally).collect()
        };
        let by = self.by.into_iter().map(|(_, groups)| {
            groups.into_iter().map(|(value, group)| (value, tallies(group))).collect()
        });
        Outcome { deals, whole: tallies(self.whole), by: by.collect() }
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
