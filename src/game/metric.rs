//! What a game reports about one deal.

/// Stands in a [`Row`] for a metric that this deal does not report.
pub(crate) const UNREPORTED: i64 = i64::MIN;

#[derive(Clone, Copy, Debug)]
pub(crate) enum MetricKind {
    /// A whole number.
    Number,
    /// 1 for yes and 0 for no, so that the mean is a rate.
    Rate,
    /// One of a list of names, reported as its position in the list. The list is the same under
    /// all options, and gives the order of rows in `histograms.csv`.
    Label(fn() -> Vec<String>),
}

/// One thing that a game may report, once a deal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Metric {
    pub name: &'static str,
    /// A short phrase for a newcomer: "the lord side wins", "turns in a game".
    pub meaning: &'static str,
    pub kind: MetricKind,
    /// Whether the terminal shows it after a run.
    pub headline: bool,
    /// Whether it is the game's length.
    pub length: bool,
    /// Whether the deal alone settles it, whoever plays.
    pub fixed_by_deal: bool,
}

impl Metric {
    pub const fn number(name: &'static str, meaning: &'static str) -> Self {
        let kind = MetricKind::Number;
        Self { name, meaning, kind, headline: false, length: false, fixed_by_deal: false }
    }

    pub const fn rate(name: &'static str, meaning: &'static str) -> Self {
        Self { kind: MetricKind::Rate, ..Self::number(name, meaning) }
    }

    pub const fn label(
        name: &'static str,
        meaning: &'static str,
        names: fn() -> Vec<String>,
    ) -> Self {
        Self { kind: MetricKind::Label(names), ..Self::number(name, meaning) }
    }

    pub const fn headline(self) -> Self {
        Self { headline: true, ..self }
    }

    /// Marks the game's length, which is always a headline.
    pub const fn length(self) -> Self {
        Self { length: true, ..self.headline() }
    }

    pub const fn fixed_by_deal(self) -> Self {
        Self { fixed_by_deal: true, ..self }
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
