//! The argument of `--where`: `turns>500`, `case=alone`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crate::game::{GameInfo, MetricKind, UNREPORTED};
use crate::text;

/// Each sign with the orderings that satisfy it. Longer signs come first, so that they match first.
const SIGNS: [(&str, &[Ordering]); 7] = [
    (">=", &[Greater, Equal]),
    ("<=", &[Less, Equal]),
    ("!=", &[Less, Greater]),
    ("==", &[Equal]),
    ("=", &[Equal]),
    (">", &[Greater]),
    ("<", &[Less]),
];

/// A test of one metric of a game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    pub metric: usize,
    sign: &'static str,
    accepts: &'static [Ordering],
    value: i64,
}

impl Condition {
    /// The name of the metric that `typed` tests.
    pub fn metric_name(typed: &str) -> Result<String, String> {
        split(&text::narrow(typed)).map(|(name, ..)| name.into())
    }

    /// `None` if the game has no such metric.
    pub fn parse(game: &GameInfo, typed: &str) -> Result<Option<Self>, String> {
        let narrow = text::narrow(typed);
        let (name, (sign, accepts), value) = split(&narrow)?;
        let Some(position) = game.metric(name) else { return Ok(None) };
        let metric = &game.metrics[position];
        let value = metric.parse(value)?;
        let unordered = matches!(metric.kind, MetricKind::Label(_)) || value == UNREPORTED;
        if unordered && sign.contains(['<', '>']) {
            return Err(format!("'{typed}' puts names in order: use = or != with it"));
        }
        Ok(Some(Self {
            metric: position,
            sign: if sign == "==" { "=" } else { sign },
            accepts,
            value,
        }))
    }

    /// A deal that does not report the metric passes only a test for `unreported`.
    #[inline]
    pub fn holds(&self, row: &[i64]) -> bool {
        let value = row[self.metric];
        (value != UNREPORTED || self.value == UNREPORTED)
            && self.accepts.contains(&value.cmp(&self.value))
    }

    pub fn text(&self, game: &GameInfo) -> String {
        let metric = &game.metrics[self.metric];
        format!("{}{}{}", metric.name, self.sign, metric.show(self.value))
    }
}

type Sign = (&'static str, &'static [Ordering]);

fn split(typed: &str) -> Result<(&str, Sign, &str), String> {
    let parts = SIGNS.into_iter().find_map(|sign| {
        typed.split_once(sign.0).map(|(name, value)| (name.trim(), sign, value.trim()))
    });
    parts.ok_or_else(|| {
        format!("'{typed}' is not a condition: write one like 'turns>500' or case=alone, in quotes if it has < or >")
    })
}
