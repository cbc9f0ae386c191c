//! Plays configurations on a rayon pool.

mod chunk;
mod outcome;
mod schedule;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rayon::{ThreadPool, ThreadPoolBuilder};

pub(crate) use chunk::Part;
pub(crate) use outcome::{Outcome, Tallied};

use crate::error::{Error, Result};
use crate::experiment::{Config, Plan, Stop};
use crate::game::Match;
use schedule::{Next, Work};

pub(crate) const MAX_THREADS: usize = 1024;

/// Takes in a run's results, on the calling thread and in order of job and deal.
pub(crate) trait Sink {
    /// More deals of a job are done.
    fn played(&mut self, _job: usize, _part: &Part) -> Result<()> {
        Ok(())
    }

    /// A job's results: all of them, or those of its first deals if the run was stopped.
    fn tallied(&mut self, job: usize, tallied: Tallied) -> Result<()>;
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
    pool.install(|| plan.configs().try_for_each(|config| config.set_up(&plan.guests)?.warm_up()))
        .map_err(Error::bad_input)
}

/// Plays a plan that has been warmed up, until it is done or `stop` is set.
pub(crate) fn run(
    plan: &Plan,
    pool: &ThreadPool,
    stop: &AtomicBool,
    sink: &mut impl Sink,
) -> Result<()> {
    let mut current: Option<(usize, Tallied)> = None;
    let played = schedule::run(pool, &Playing(plan), stop, |job, part: Part| {
        sink.played(job, &part)?;
        current.get_or_insert_with(|| (job, Tallied::default())).1.add(&part.tallied);
        match current.take_if(|(_, tallied)| tallied.is_finished(&plan.jobs[job])) {
            Some((job, tallied)) => sink.tallied(job, tallied).map(|()| Next::Job),
            None => Ok(Next::Part),
        }
    });
    played.and(current.map_or(Ok(()), |(job, tallied)| sink.tallied(job, tallied)))
}

struct Playing<'a>(&'a Plan);

impl Work for Playing<'_> {
    type Ready = Arc<[Box<dyn Match>]>;
    type Part = Part;

    fn jobs(&self) -> usize {
        self.0.jobs.len()
    }

    fn stretch(&self, job: usize, from: u64) -> Option<Range<u64>> {
        let job = &self.0.jobs[job];
        let look = job.stop.iter().flat_map(Stop::looks).find(|&look| look > from);
        (from < job.deals).then(|| from..look.map_or(job.deals, |look| look.min(job.deals)))
    }

    fn largest_chunk(&self, job: usize) -> u64 {
        // Rows wait in memory for their turn to be written.
        if self.0.jobs[job].first().rows.is_some() { 1 << 13 } else { 1 << 20 }
    }

    fn costs_alike(&self, a: usize, b: usize) -> bool {
        let players = |job: usize| {
            self.0.jobs[job].configs.iter().map(|config| (config.info().name, &config.lineup))
        };
        players(a).eq(players(b))
    }

    fn prepare(&self, job: usize) -> Result<Self::Ready> {
        let ready = |config: &Config| {
            config.set_up(&self.0.guests).and_then(|mut ready| ready.warm_up().map(|()| ready))
        };
        self.0.jobs[job].configs.iter().map(|config| ready(config).map_err(Error::failed)).collect()
    }

    fn play(&self, job: usize, ready: &Self::Ready, deals: Range<u64>) -> Result<Part> {
        chunk::play(&self.0.jobs[job], self.0.numbers[job].config, ready, &self.0.guests, deals)
    }
}
