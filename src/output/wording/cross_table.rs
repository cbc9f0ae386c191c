//! The figures of a crossed split, `--by A:B`, laid out in rows and columns.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{MOST_ROWS, TextTable, Wording, names, phrase};
use crate::experiment::Config;
use crate::game::Lang;
use crate::runner::GroupKey;

/// The most columns of a table of text, and of a heat map.
const MOST_COLUMNS: usize = 8;
const MOST_MAP_COLUMNS: usize = 50;

/// A figure of one group, in the unit that people read.
pub struct Cell {
    pub shown: String,
    pub mean: f64,
    pub interval: Option<(f64, f64)>,
}

/// One side of a table.
pub struct Side {
    /// Its metrics, with commas between.
    pub name: String,
    /// What they mean.
    pub meaning: String,
    /// The first of its values.
    pub labels: Vec<String>,
    count: usize,
}

pub struct CrossTable {
    /// What the cells measure.
    pub what: String,
    pub unit: &'static str,
    pub columns: Side,
    pub rows: Side,
    /// Each with its column and its row.
    pub cells: Vec<(usize, usize, Cell)>,
    lang: Lang,
}

/// Where each group of a crossed split goes.
pub(super) struct Layout<'a> {
    config: &'a Config,
    split: &'a [usize],
    /// For the columns and the rows: the positions in the split of their metrics, and their values.
    sides: [(Vec<usize>, Vec<GroupKey>); 2],
    lang: Lang,
}

impl<'a> Layout<'a> {
    /// The last metric goes across, unless it has too many values and another has fewer.
    pub fn new(config: &'a Config, split: &'a [usize], keys: &[GroupKey], lang: Lang) -> Self {
        let side = |positions: Vec<usize>| {
            let values = BTreeSet::from_iter(keys.iter().map(|key| key.part(&positions)));
            (positions, Vec::from_iter(values))
        };
        let width = |&at: &usize| side(vec![at]).1.len().max(MOST_COLUMNS);
        let across = (0..split.len()).rev().min_by_key(width).expect("a split has metrics");
        let down = (0..split.len()).filter(|&at| at != across).collect();
        Self { config, split, sides: [side(vec![across]), side(down)], lang }
    }

    pub fn table(
        &self,
        what: String,
        unit: &'static str,
        cells: impl Iterator<Item = (GroupKey, Cell)>,
    ) -> CrossTable {
        let Self { config, lang, .. } = *self;
        let [columns, rows] = [(0, MOST_MAP_COLUMNS), (1, MOST_ROWS)].map(|(side, most)| {
            let (positions, values) = &self.sides[side];
            let split = positions.iter().map(|&at| self.split[at]).collect_vec();
            let labels = values
                .iter()
                .take(most)
                .map(|key| lang.commas(names::group(config, &split, *key, lang)));
            let name = config.split_name(&split).replace(':', ", ");
            let meanings = split
                .iter()
                .map(|&cell| names::meaning(config.info(), &config.declared(cell), lang));
            let meaning = lang.semicolons(meanings).unwrap_or_default();
            Side { name, meaning, labels: labels.collect(), count: values.len() }
        });
        let cells = cells.filter_map(|(key, cell)| {
            let place = |(positions, values): &(Vec<usize>, Vec<GroupKey>)| {
                values.binary_search(&key.part(positions)).ok()
            };
            let [column, row] = self.sides.each_ref().map(place);
            let column = column.filter(|&at| at < columns.labels.len())?;
            Some((column, row.filter(|&at| at < rows.labels.len())?, cell))
        });
        CrossTable { what, unit, cells: cells.collect(), columns, rows, lang }
    }

    /// How many games or deals each group has.
    pub fn sizes(&self, what: String, sizes: impl Iterator<Item = (GroupKey, u64)>) -> CrossTable {
        let cell = |n| Cell { shown: crate::text::count(n), mean: n as f64, interval: None };
        self.table(what, "", sizes.map(|(key, n)| (key, cell(n))))
    }
}

impl CrossTable {
    /// "lord_win, by long (down) and survivors (across)".
    pub fn title(&self) -> String {
        let Self { what, rows, columns, lang, .. } = self;
        phrase!(
            *lang,
            "{what}, by {rows} (down) and {columns} (across)",
            what,
            rows = rows.name,
            columns = columns.name
        )
    }

    /// What the names along the two sides mean.
    pub fn key(&self) -> String {
        let say = |Side { name, meaning, .. }: &Side| {
            phrase!(self.lang, "{name}: {meaning}.", name, meaning)
        };
        self.lang.sentences([say(&self.rows), say(&self.columns)])
    }

    /// Says what a layout with so many columns leaves out.
    pub fn left_out(&self, columns: usize) -> Option<String> {
        let cut = [(&self.rows, self.rows.labels.len()), (&self.columns, columns)].into_iter();
        let cut = cut.filter(|(side, shown)| side.count > *shown);
        let part = |(side, shown): (&Side, usize)| {
            phrase!(
                self.lang,
                "{shown} of {count} values of {name}",
                shown,
                count = side.count,
                name = side.name
            )
        };
        let cut = Some(self.lang.and(cut.map(part))).filter(|cut| !cut.is_empty())?;
        Some(phrase!(self.lang, "These are the first {cut}. The -by files have them all.", cut))
    }

    pub fn text(&self) -> TextTable {
        let columns = self.columns.labels.len().min(MOST_COLUMNS);
        let row = |label: &String| [vec![label.clone()], vec!["-".into(); columns]].concat();
        let mut rows = self.rows.labels.iter().map(row).collect_vec();
        for (column, row, cell) in self.cells.iter().filter(|(column, ..)| *column < columns) {
            rows[*row][column + 1] = cell.shown.clone();
        }
        let header = [&[String::new()], &self.columns.labels[..columns]].concat();
        TextTable {
            title: Some(self.title()),
            header,
            rows,
            right: 1..usize::MAX,
            more: self.left_out(columns),
            ..TextTable::default()
        }
    }
}

/// The tables of one crossed split.
pub struct Crossed {
    pub figures: Vec<CrossTable>,
    pub sizes: CrossTable,
}

impl Crossed {
    pub fn tables(&self) -> impl Iterator<Item = &CrossTable> {
        self.figures.iter().chain([&self.sizes])
    }
}
