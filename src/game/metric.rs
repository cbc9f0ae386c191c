//! What a game reports about one deal.

use std::sync::{Mutex, PoisonError};

use super::{FIRST_RELEASE, Release};
use crate::text;

/// Stands in a [`Row`] for a metric that this deal does not report.
pub(crate) const UNREPORTED: i64 = i64::MIN;

#[derive(Clone, Copy, Debug)]
pub(crate) enum MetricKind {
    /// A whole number.
    Number,
    /// 1 for yes and 0 for no, so that the mean is a rate.
    Rate,
    /// One of a list of names, reported as its position in the list. The list is the same under
    /// all options, and gives the order of rows in `histograms.csv`. A new name goes at the end,
    /// since stored fingerprints hash the positions.
    Label(fn() -> Vec<String>),
}

/// How the report draws the values that a metric took.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Chart {
    /// A bar for each value, or for each range of numbers.
    Bars,
    /// A heat map, of a label whose names are a column's and a row's joined by `_`.
    Map { columns: &'static str, rows: &'static str },
}

/// One thing that a game may report, once a deal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Metric<'a> {
    pub name: &'a str,
    /// A short phrase for a newcomer: "the lord side wins", "turns in a game".
    pub meaning: &'a str,
    pub kind: MetricKind,
    /// Whether the terminal and the report give its figure.
    pub headline: bool,
    /// Whether it says who won. Those come first among the headlines.
    pub is_outcome: bool,
    /// Whether it is the game's length.
    pub length: bool,
    /// Whether the deal alone settles it, whoever plays.
    pub fixed_by_deal: bool,
    /// For the rate of games that were cut off unfinished, the option that sets the limit.
    pub limit: Option<&'static str>,
    /// Whether it is the rate of games that a bot's fault ended.
    pub counts_faults: bool,
    pub chart: Option<Chart>,
    pub since: Release,
    /// For an optional metric, the options that turn it on when they are not at their defaults.
    pub describes: &'static [&'static str],
}

/// Every game with bots lists this metric, and the engine supplies its value.
pub(crate) const ROTATION: Metric =
    Metric::number("rotation", "by how many seats --rotate has moved the bots")
        .fixed_by_deal()
        .since(2, &[]);

impl<'a> Metric<'a> {
    pub const fn number(name: &'a str, meaning: &'a str) -> Self {
        let kind = MetricKind::Number;
        Self {
            name,
            meaning,
            kind,
            headline: false,
            is_outcome: false,
            length: false,
            fixed_by_deal: false,
            limit: None,
            counts_faults: false,
            chart: None,
            since: FIRST_RELEASE,
            describes: &[],
        }
    }

    pub const fn rate(name: &'a str, meaning: &'a str) -> Self {
        Self { kind: MetricKind::Rate, ..Self::number(name, meaning) }
    }

    pub const fn label(name: &'a str, meaning: &'a str, names: fn() -> Vec<String>) -> Self {
        Self { kind: MetricKind::Label(names), ..Self::number(name, meaning) }
    }

    pub const fn headline(self) -> Self {
        Self { headline: true, ..self }
    }

    /// Marks a headline that says who won, or that nobody did.
    pub const fn outcome(self) -> Self {
        Self { is_outcome: true, ..self.headline() }
    }

    /// Marks the game's length, which is always a headline and always drawn.
    pub const fn length(self) -> Self {
        Self { length: true, ..self.headline().drawn(Chart::Bars) }
    }

    pub const fn drawn(self, chart: Chart) -> Self {
        Self { chart: Some(chart), ..self }
    }

    pub const fn fixed_by_deal(self) -> Self {
        Self { fixed_by_deal: true, ..self }
    }

    /// Marks the rate of games that `option` cut off unfinished. Whenever there are any, it is a
    /// headline and earns a warning.
    pub const fn cut_off_by(self, option: &'static str) -> Self {
        Self { limit: Some(option), ..self }
    }

    /// Marks the rate of games that a bot's fault ended. It is a headline, and any such game earns a warning.
    pub const fn of_faults(self) -> Self {
        Self { counts_faults: true, ..self.headline() }
    }

    /// Marks a metric that was added to a released game, which makes it optional: it is computed,
    /// stored and written only if a flag names it, or an option that it `describes` is on. Its value
    /// comes from [`Rules::optional_metric`](super::Rules::optional_metric).
    pub const fn since(self, release: Release, describes: &'static [&'static str]) -> Self {
        Self { since: release, describes, ..self }
    }

    pub const fn is_optional(&self) -> bool {
        self.since > FIRST_RELEASE
    }

    /// The names of a label's values; empty for other kinds.
    pub fn labels(&self) -> &'static [String] {
        /// Each list is built once and kept, since a sweep asks for it for every configuration.
        static BUILT: Mutex<Vec<(usize, &[String])>> = Mutex::new(Vec::new());
        let MetricKind::Label(names) = self.kind else { return &[] };
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        let known = built.iter().find(|(key, _)| *key == names as usize).map(|&(_, list)| list);
        known.unwrap_or_else(|| {
            let list = &*names().leak();
            built.push((names as usize, list));
            list
        })
    }

    /// A value as users read it: a label's name, a number's digits, or `unreported`.
    pub fn show(&self, value: i64) -> String {
        match self.kind {
            _ if value == UNREPORTED => "unreported".into(),
            MetricKind::Label(_) => self.labels()[value as usize].clone(),
            _ => value.to_string(),
        }
    }

    /// The value that a user means by `typed`.
    pub fn parse(&self, typed: &str) -> Result<i64, String> {
        let (value, valid) = match self.kind {
            _ if text::same_name(typed, "unreported") => return Ok(UNREPORTED),
            MetricKind::Number => (text::whole(typed), "a whole number".into()),
            MetricKind::Rate => (text::flag(typed).map(i64::from), "1 or 0".into()),
            MetricKind::Label(_) => {
                let labels = self.labels();
                let found =
                    labels.iter().position(|label| label == typed || text::same_name(label, typed));
                let valid = match labels.len() {
                    ..=60 => text::list(labels, "or"),
                    count => format!("one of {count} names such as {}", labels[count / 2]),
                };
                (found.map(|position| position as i64), valid)
            }
        };
        value.ok_or_else(|| format!("{} cannot be '{typed}': it is {valid}", self.name))
    }
}

/// Declares a game's metrics once: the list `METRICS`, and for each metric a constant with its
/// position in that list.
///
/// ```text
/// metrics! {
///     LORD_WIN = Metric::rate("lord_win", "the lord side wins").headline();
///     TURNS = Metric::number("turns", "turns in a game").length();
/// }
/// ```
macro_rules! metrics {
    ($($position:ident = $metric:expr;)+) => {
        pub(crate) const METRICS: &[$crate::game::Metric] = &[$($metric),+];
        $crate::game::metrics!(@number 0; $($position)+);
    };
    (@number $at:expr; $first:ident $($rest:ident)*) => {
        pub(crate) const $first: usize = $at;
        $crate::game::metrics!(@number $first + 1; $($rest)*);
    };
    (@number $at:expr;) => {};
}
pub(crate) use metrics;

/// One deal's metrics, by position. Those that are not set stay unreported.
pub(crate) struct Row<'a>(pub &'a mut [i64]);

impl Row<'_> {
    #[inline]
    pub fn set(&mut self, metric: usize, value: impl Into<i64>) {
        self.0[metric] = value.into();
    }
}
