//! Short plays of a job outside a run: its fingerprint, and how long it will take.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{Playing, Work, chunk};
use crate::error::Result;
use crate::experiment::{Job, Plan};

/// A hash of the results of a job's first deals. It catches a rule or a bot that has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    pub deals: u64,
    /// A sum over the rows, so that parts add up in any order. 53 bits, which JSON readers keep whole.
    hash: u64,
}

impl Fingerprint {
    pub const DEALS: u64 = 16;

    /// Takes in one row of the configuration at position `config` of its job.
    pub fn take(&mut self, config: usize, index: u64, row: &[i64]) {
        let mix = |hash: u64, word: u64| {
            (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        };
        let hash =
            row.iter().fold(mix(config as u64, index + 1), |hash, &cell| mix(hash, cell as u64));
        self.add(Self { deals: u64::from(config == 0), hash });
    }

    pub fn add(&mut self, other: Self) {
        (self.deals, self.hash) =
            (self.deals + other.deals, self.hash.wrapping_add(other.hash) % (1 << 53));
    }
}

/// The fingerprint that the first `deals` of a job give now.
pub(crate) fn fingerprint(plan: &Plan, job: usize, deals: u64) -> Result<Fingerprint> {
    chunk::fingerprint(
        &plan.jobs[job],
        &Playing::loose(plan).prepare(job)?,
        &plan.guests,
        deals.min(Fingerprint::DEALS),
    )
}

/// Plays one deal with each program, so that one which cannot start is known before old results go.
pub(crate) fn try_programs(plan: &Plan) -> Result<()> {
    let has = |job: &Job, name: &str| {
        job.configs.iter().flat_map(|config| &config.lineup.0).any(|(_, bot)| bot.name == name)
    };
    let mut jobs = plan
        .guests
        .program_names()
        .filter_map(|name| plan.jobs.iter().position(|job| has(job, name)));
    jobs.try_for_each(|job| fingerprint(plan, job, 1).map(drop))
}

/// The seconds that a warmed-up plan would take on one thread, judged by a trial of some of its jobs.
pub(crate) fn estimate(plan: &Plan) -> Result<f64> {
    const MOST_JOBS: usize = 40;
    const TRIAL: Duration = Duration::from_millis(25);
    // Steps of the golden ratio do not fall in with any axis of a grid.
    let spread =
        |step: usize| ((step as f64 * 0.618_033_988_75).fract() * plan.jobs.len() as f64) as usize;
    let tried: Vec<_> = (0..plan.jobs.len().min(MOST_JOBS))
        .map(|step| if plan.jobs.len() > MOST_JOBS { spread(step) } else { step })
        .collect();
    let (playing, mut seconds) = (Playing::loose(plan), 0.0);
    for &job in &tried {
        let (ready, all) = (playing.prepare(job)?, plan.jobs[job].own_deals());
        // The first deal may build tables or start a program.
        playing.play(job, &ready, 0..1)?;
        let (start, mut played) = (Instant::now(), 0);
        while played < all && start.elapsed() < TRIAL {
            let more = played..all.min(2 * played + 1);
            played = more.end;
            playing.play(job, &ready, more)?;
        }
        seconds += start.elapsed().as_secs_f64() * all as f64 / played.max(1) as f64;
    }
    Ok(seconds * plan.jobs.len() as f64 / tried.len() as f64)
}
