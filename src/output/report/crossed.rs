//! The heat maps and tables of a crossed split, `--by A:B`.

use maud::{Markup, html};

use super::charts::Estimate;
use super::heat_map::{self, Axis, HeatMap};
use super::page;
use crate::game::Lang;
use crate::output::wording::cross_table::{CrossTable, Crossed, Side};
use crate::output::wording::phrase;

pub(super) fn part(crossed: &Crossed, lang: Lang) -> Markup {
    let CrossTable { rows, columns, .. } = &crossed.sizes;
    html! {
        h3 { (phrase!(lang, "By {rows} and {columns}", rows = rows.name, columns = columns.name)) }
        p.note { (crossed.sizes.key()) }
        (page::figures(crossed.figures.iter().map(|table| map(table, lang))))
        @for table in crossed.tables() { (page::table(&table.text(), lang)) }
    }
}

fn axis(side: &Side) -> Axis<'_> {
    Axis { name: &side.name, labels: side.labels.clone() }
}

fn map(table: &CrossTable, lang: Lang) -> Markup {
    let cells = table.cells.iter();
    let cells =
        cells.map(|(column, row, cell)| (*column, *row, Estimate::new(cell.mean, cell.interval)));
    let cells: Vec<_> = cells.collect();
    let (columns, rows) = (axis(&table.columns), axis(&table.rows));
    let range = heat_map::range(cells.iter().map(|cell| cell.2));
    let left_out = table.left_out(columns.labels.len());
    HeatMap { columns, rows, cells, unit: table.unit, range }.figure(&table.title(), left_out, lang)
}
