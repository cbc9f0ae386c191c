//! Flags that several commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::experiment::{MAX_DEALS, MAX_SEED};
use crate::output::place::Destination;
use crate::runner::MAX_THREADS;
use crate::text;

pub(super) fn whole(typed: &str, range: RangeInclusive<u64>) -> Result<u64, String> {
    let value = text::whole(typed)
        .and_then(|value| u64::try_from(value).ok())
        .filter(|value| range.contains(value));
    value.ok_or_else(|| {
        format!(
            "use a whole number from {} to {}",
            text::count(*range.start()),
            text::count(*range.end())
        )
    })
}

pub(super) fn deals(typed: &str) -> Result<u64, String> {
    whole(typed, 1..=MAX_DEALS).map_err(|why| why + ", such as 5000, 250k, 2M or 1e6")
}

pub(super) fn seed(typed: &str) -> Result<u64, String> {
    whole(typed, 0..=MAX_SEED)
}

pub(super) fn seconds(typed: &str) -> Result<Duration, String> {
    let seconds = text::narrow(typed)
        .trim()
        .parse::<f64>()
        .ok()
        .filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "use a number of seconds from 0.001 to 1e9, such as 20 or 0.5".into())
}

fn threads(typed: &str) -> Result<usize, String> {
    whole(typed, 1..=MAX_THREADS as u64).map(|threads| threads as usize)
}

/// Where long work goes, and how it runs.
#[derive(Args)]
pub(super) struct Work {
    /// The results folder [default: a new folder under results/]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Replace paiju's own files in the results folder
    #[arg(long)]
    force: bool,

    /// Threads to use; results do not depend on it [default: every core]
    #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,

    /// Print only warnings and errors
    #[arg(short, long)]
    pub quiet: bool,
}

impl Work {
    pub fn destination(&self, command: &'static str) -> Destination {
        Destination { out: self.out.clone(), command, force: self.force }
    }
}
