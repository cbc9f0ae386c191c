//! Telling which cells of paiju's CSV files are numbers, and which are text.

use std::collections::HashSet;

use csv::StringRecord;

use crate::engine::Registry;
use crate::experiment::Request;
use crate::game::MetricKind;
use crate::output::csv::{cell, moves::REVIEW, rows};
use crate::text;

/// Columns of a metric's values, each with the column that names the metric.
const VALUE_COLUMNS: [(&str, &str); 4] =
    [("value", "metric"), ("by_value", "by"), ("by_value_2", "by_2"), ("by_value_3", "by_3")];

#[derive(Debug, PartialEq)]
pub(super) enum Cell<'a> {
    Empty,
    Number(f64),
    Text(&'a str),
}

impl<'a> Cell<'a> {
    /// `is_name` says that the cell is text even if it looks like a number, as the rank `10` does.
    fn new(written: &'a str, is_name: bool) -> Self {
        match written {
            "" => Self::Empty,
            _ if is_name => Self::Text(written),
            _ => number(written).map_or_else(|| Self::Text(cell::unguarded(written)), Self::Number),
        }
    }
}

/// The number that a cell spells, unless a spreadsheet would lose some of its digits.
fn number(written: &str) -> Option<f64> {
    const KEPT_DIGITS: usize = 15;
    let number = text::decimal(written)?;
    if written.len() <= KEPT_DIGITS && number.is_normal() || written == "0" {
        return Some(number);
    }
    let digits = |number: &str| {
        let mantissa = number.split(['e', 'E']).next().unwrap_or_default();
        mantissa.replace(['-', '.'], "").trim_matches('0').to_owned()
    };
    let own = digits(written);
    let is_exact = own == digits(&format!("{number:e}")) && !number.is_subnormal();
    (is_exact && (own.len() <= KEPT_DIGITS || number.fract() != 0.0)).then_some(number)
}

/// The metrics whose values are names, for each game.
#[derive(Default)]
pub(super) struct Labels(Vec<GameLabels>);

struct GameLabels {
    game: &'static str,
    rows_file: String,
    metrics: HashSet<&'static str>,
}

impl Labels {
    pub fn new(registry: &Registry, experiment: &[Request]) -> Self {
        // A metric of the user's own is a number, and may have taken the name of an optional label.
        let own: Vec<_> = experiment.iter().flat_map(Request::defined_metrics).collect();
        let games = registry.games.iter().map(|game| {
            let labels = game
                .info
                .metrics
                .iter()
                .filter(|metric| matches!(metric.kind, MetricKind::Label(_)));
            let names = labels.map(|metric| metric.name);
            GameLabels {
                game: game.info.name,
                rows_file: rows::file(game.info),
                metrics: names
                    .filter(|name| !own.iter().any(|own| text::same_name(own, name)))
                    .collect(),
            }
        });
        Self(games.collect())
    }

    fn has(&self, game: &str, metric: &str) -> bool {
        self.0.iter().any(|labels| labels.game == game && labels.metrics.contains(metric))
    }
}

#[derive(Clone, Copy)]
enum ColumnType {
    /// Each cell is what it looks like.
    Plain,
    Names,
    /// The values of the metric that other columns of the row name.
    Values {
        game: usize,
        metric: usize,
    },
}

/// What each column of one table holds.
pub(super) struct ColumnTypes<'a> {
    types: Vec<ColumnType>,
    labels: &'a Labels,
}

impl<'a> ColumnTypes<'a> {
    pub fn new(file: &str, header: &StringRecord, labels: &'a Labels) -> Self {
        let position = |name: &str| header.iter().position(|other| other == name);
        let rows = labels.0.iter().find(|labels| labels.rows_file == file);
        // Elsewhere than in the tables of figures, a metric or a parameter may be called `place` or `value`.
        let game = position("game").filter(|&at| at == 1);
        let type_of = |name: &str| {
            let is_names = match rows {
                Some(rows) => rows.metrics.contains(name),
                None if file == REVIEW => ["played", "best"].contains(&name),
                None => game.is_some() && name == "place",
            };
            let values = VALUE_COLUMNS.iter().find(|(values, _)| *values == name);
            match game.zip(values.and_then(|(_, metric)| position(metric))) {
                Some((game, metric)) => ColumnType::Values { game, metric },
                None if is_names => ColumnType::Names,
                None => ColumnType::Plain,
            }
        };
        Self { types: header.iter().map(type_of).collect(), labels }
    }

    /// `row` has as many cells as the header.
    pub fn cells<'r>(&self, row: &'r StringRecord) -> impl Iterator<Item = Cell<'r>> {
        row.iter().zip(&self.types).map(|(written, column)| {
            let is_name = match *column {
                ColumnType::Plain => false,
                ColumnType::Names => true,
                ColumnType::Values { game, metric } => self.labels.has(&row[game], &row[metric]),
            };
            Cell::new(written, is_name)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_one_only_if_a_spreadsheet_keeps_it() {
        for written in ["0", "-0.5", "1e-300", "0.30000000000000004", "-999999999999999"]
            .into_iter()
            .chain(["1234567891000000", "0.0"])
        {
            assert_eq!(Cell::new(written, false), Cell::Number(written.parse().unwrap()));
        }
        for written in ["9007199254740993", "1234567890123456", "1e-400", "1e-310", "1e400", "inf"]
            .into_iter()
            .chain(["0.12345678901234567890123", "true", "-"])
        {
            assert_eq!(Cell::new(written, false), Cell::Text(written));
        }
    }

    #[test]
    fn a_users_text_comes_back_as_it_was_typed() {
        for typed in ["激进", "=1+1", "0123", "NA", "'twas", "'0123", "1000000000000000000"] {
            assert_eq!(Cell::new(&cell::text(typed), false), Cell::Text(typed));
        }
    }
}
