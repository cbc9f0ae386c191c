//! Progress on standard error.

use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::error::Result;
use crate::experiment::{Config, Plan};
use crate::game::Lang;
use crate::output::wording::{Wording, phrase};
use crate::runner::tuning::{Trial, TrialSink};
use crate::runner::{ChunkResult, JobTallies, LongGame, Sink, WriteRows};
use crate::text;

fn new_bar(total: u64, unit: &str, quiet: bool) -> ProgressBar {
    let bar = if quiet { ProgressBar::hidden() } else { ProgressBar::new(total) };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        _ = out.write_str(&text::count(state.per_sec() as u64))
    };
    let template =
        format!("{{msg:12}} {{wide_bar}} {{percent:>3}}%  {{rate}} {unit}/s  {{eta}} left");
    let style = ProgressStyle::with_template(&template);
    bar.set_style(style.expect("the template is sound").with_key("rate", rate));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

/// The warning of a game that is taking long, in the configuration that `whose` names.
fn long_game(config: &Config, whose: &str, &LongGame { game, time, length }: &LongGame) -> String {
    let unit = if config.game.constants().counts_turns { "turn" } else { "move" };
    let length = (length > 0).then(|| format!(" and {}", text::counted(length, unit)));
    let way_out = config.unfinished().map(|(_, limit)| {
        let value = config.option(limit).unwrap_or_default();
        format!(". It ends at {limit}={value}: to cut such games shorter, lower that with --set")
    });
    format!(
        "deal {} of {whose} ({}) is still being played, after {} s{}{}",
        game.index,
        config.info().name,
        time.as_secs(),
        length.unwrap_or_default(),
        way_out.unwrap_or_default()
    )
}

/// Passes results on to another sink, and shows a bar on standard error if that is a terminal.
pub(crate) struct Progress<'a, S> {
    plan: &'a Plan,
    inner: &'a mut S,
    bar: ProgressBar,
    /// The [times](ChunkResult::times) of the job in progress.
    times: [Duration; 2],
    /// For each comparison that `--less-luck` narrowed but slowed: the share of its time that plain
    /// pairing would have taken for the same width.
    slowed: Vec<f64>,
}

impl<'a, S> Progress<'a, S> {
    /// `progress` is as for [`run`](crate::runner::run). The bar covers what is left.
    pub fn new(plan: &'a Plan, progress: &[Option<u64>], inner: &'a mut S, quiet: bool) -> Self {
        let total = plan
            .jobs
            .iter()
            .zip(progress)
            .filter_map(|(job, &done)| Some(job.own_deals() - done?))
            .sum();
        let bar = new_bar(total, "deals", quiet);
        Self { plan, inner, bar, times: Default::default(), slowed: Vec::new() }
    }

    /// Ends the bar, and gives what there is to say of the time taken.
    pub fn finish(self, lang: Lang) -> Option<String> {
        let share = (100.0 * self.slowed.iter().copied().max_by(f64::total_cmp)?).ceil();
        let scope = match self.plan.jobs.len() {
            1 => String::new(),
            _ => phrase!(
                lang,
                " in {comparisons}",
                comparisons = lang.counted(self.slowed.len() as u64, "comparison")
            ),
        };
        Some(
            phrase!(
                lang,
                "With bots this fast, plain pairing would have been quicker{scope}: it would reach the same width in {share}% of the time or less.",
                scope,
                share
            ) + "\n",
        )
    }
}

impl<S: Sink> Sink for Progress<'_, S> {
    fn row_writer(&self) -> Option<WriteRows> {
        self.inner.row_writer()
    }

    fn begin(&mut self, job: usize) -> Result<JobTallies> {
        self.inner.begin(job)
    }

    fn tick(&mut self, current: Option<(usize, &JobTallies)>) -> Result<()> {
        self.inner.tick(current)
    }

    fn played(&mut self, job: usize, chunk: &ChunkResult) -> Result<()> {
        self.bar.set_message(self.plan.jobs[job].first().info().name);
        self.bar.inc(chunk.tallies.deals);
        self.times = [0, 1].map(|at| self.times[at] + chunk.times[at]);
        self.inner.played(job, chunk)
    }

    fn finished(&mut self, job: usize, tallies: JobTallies) -> Result<()> {
        self.bar.dec_length(self.plan.jobs[job].own_deals() - tallies.deals);
        let [all, playouts] = std::mem::take(&mut self.times);
        let gain = tallies.least_gain(&self.plan.jobs[job]).filter(|&gain| gain >= 1.05);
        let share = gain.map(|gain| gain * all.saturating_sub(playouts).div_duration_f64(all));
        self.slowed.extend(share.filter(|&share| share < 1.0));
        self.inner.finished(job, tallies)
    }

    fn discard(&mut self, job: usize) {
        self.inner.discard(job);
    }

    fn long_game(&mut self, game: &LongGame) {
        let number = game.game.config;
        let warning = long_game(self.plan.config(number), &format!("configuration {number}"), game);
        self.bar.suspend(|| super::warn(&warning));
    }
}

impl<S> Drop for Progress<'_, S> {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// As [`Progress`], for the search of `tune`. Its bar leaves room for the confirmation.
pub(crate) struct SearchProgress<'a> {
    inner: &'a mut dyn TrialSink,
    bar: ProgressBar,
}

impl<'a> SearchProgress<'a> {
    /// `games` is what is left of the budget.
    pub fn new(inner: &'a mut dyn TrialSink, games: u64, quiet: bool) -> Self {
        Self { inner, bar: new_bar(games, "games", quiet).with_message("searching") }
    }
}

impl TrialSink for SearchProgress<'_> {
    fn trials(&self) -> &[Trial] {
        self.inner.trials()
    }

    fn add(&mut self, trial: Trial) {
        self.inner.add(trial);
    }

    fn truncate(&mut self, count: usize) {
        self.inner.truncate(count);
    }

    fn tick(&mut self) -> Result<()> {
        self.inner.tick()
    }

    fn played(&mut self, games: u64) {
        self.bar.inc(games);
    }

    fn long_game(&mut self, config: &Config, game: &LongGame) {
        let whose = format!("trial {}", self.trials().len() + 1);
        self.bar.suspend(|| super::warn(&long_game(config, &whose, game)));
    }
}

impl Drop for SearchProgress<'_> {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// How work of unknown length stands: one changing line on a terminal, and elsewhere a new line
/// whenever it changes after the first few seconds.
pub(crate) struct Status {
    spinner: ProgressBar,
    /// If lines are printed: the last one, and after how many seconds it was.
    printed: Option<Mutex<(String, u64)>>,
}

impl Status {
    pub fn new(quiet: bool) -> Self {
        let is_hidden = quiet || super::is_redirected();
        let spinner = if is_hidden { ProgressBar::hidden() } else { ProgressBar::new_spinner() };
        spinner.set_style(
            ProgressStyle::with_template("{spinner} {elapsed:>3}  {msg}")
                .expect("the template is sound"),
        );
        if !spinner.is_hidden() {
            spinner.enable_steady_tick(Duration::from_millis(200));
        }
        Self { printed: (!quiet && spinner.is_hidden()).then(Mutex::default), spinner }
    }

    pub fn show(&self, status: &str) {
        self.spinner.set_message(status.to_owned());
        let seconds = self.spinner.elapsed().as_secs();
        if let Some(Ok(mut printed)) = self.printed.as_ref().map(Mutex::lock)
            && seconds >= (printed.1 * 5 / 4).max(4)
            && printed.0 != status
        {
            super::note(&format!("after {seconds} s, {status}"));
            *printed = (status.into(), seconds);
        }
    }
}

impl Drop for Status {
    fn drop(&mut self) {
        self.spinner.finish_and_clear();
    }
}
