//! Plays configurations on a rayon pool.

mod chunk;
mod outcome;
mod schedule;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rayon::{ThreadPool, ThreadPoolBuilder};

pub(crate) use outcome::Outcome;

use crate::error::{Error, Result};
use crate::experiment::Plan;
use crate::game::Match;
use schedule::Work;

pub(crate) const MAX_THREADS: usize = 1024;

/// Takes in a run's results, on the calling thread and in order of configuration and deal.
pub(crate) trait Sink {
    /// More deals of a configuration are done. `rows` are their lines for its rows file.
    fn played(&mut self, _config: usize, _deals: u64, _rows: &[u8]) -> Result<()> {
        Ok(())
    }

    /// A configuration's results: all its deals, or its first ones if the run was stopped.
    fn tallied(&mut self, config: usize, outcome: Outcome) -> Result<()>;
}

/// A pool of `threads`, or by default of one for each core.
pub(crate) fn pool(threads: Option<usize>) -> Result<ThreadPool> {
    let threads = threads.unwrap_or_else(|| {
        std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS))
    });
    if !(1..=MAX_THREADS).contains(&threads) {
        return Err(Error::bad_input(format!(
            "cannot use {threads} threads: use 1 to {MAX_THREADS}"
        )));
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| {
        Error::failed(format!("cannot start {threads} threads: {error}; try fewer with --threads"))
    })
}

/// Does the bots' long work, so that a bot which cannot play is known before any deal is played.
pub(crate) fn warm_up(plan: &Plan, pool: &ThreadPool) -> Result<()> {
    pool.install(|| plan.configs.iter().try_for_each(|config| config.set_up()?.warm_up()))
        .map_err(Error::bad_input)
}

/// Plays a plan that has been warmed up, until it is done or `stop` is set.
pub(crate) fn run(
    plan: &Plan,
    pool: &ThreadPool,
    stop: &AtomicBool,
    sink: &mut impl Sink,
) -> Result<()> {
    let mut current: Option<(usize, Outcome)> = None;
    schedule::run(pool, &Playing(plan), stop, |config, (played, rows): (Outcome, Vec<u8>)| {
        sink.played(config, played.deals, &rows)?;
        let (_, outcome) =
            current.get_or_insert_with(|| (config, Outcome::new(&plan.configs[config])));
        outcome.add(&played);
        match current.take_if(|(_, outcome)| outcome.deals == plan.request.deals) {
            Some((config, outcome)) => sink.tallied(config, outcome),
            None => Ok(()),
        }
    })?;
    current.map_or(Ok(()), |(config, outcome)| sink.tallied(config, outcome))
}

struct Playing<'a>(&'a Plan);

impl Work for Playing<'_> {
    type Ready = Arc<dyn Match>;
    type Part = (Outcome, Vec<u8>);

    fn jobs(&self) -> usize {
        self.0.configs.len()
    }

    fn deals(&self, _: usize) -> u64 {
        self.0.request.deals
    }

    fn largest_chunk(&self, job: usize) -> u64 {
        // Rows wait in memory for their turn to be written.
        if self.0.configs[job].rows.is_some() { 1 << 13 } else { 1 << 20 }
    }

    fn costs_alike(&self, a: usize, b: usize) -> bool {
        let (a, b) = (&self.0.configs[a], &self.0.configs[b]);
        a.info().name == b.info().name && a.lineup == b.lineup
    }

    fn prepare(&self, job: usize) -> Result<Self::Ready> {
        let mut ready = self.0.configs[job].set_up().map_err(Error::failed)?;
        ready.warm_up().map_err(Error::failed)?;
        Ok(ready.into())
    }

    fn play(
        &self,
        job: usize,
        ready: &Self::Ready,
        deals: std::ops::Range<u64>,
    ) -> Result<Self::Part> {
        Ok(chunk::play(job + 1, &self.0.configs[job], &**ready, deals))
    }
}
