//! The table of marks: a row for each submission, a column for each group or task.

use super::rows::{BYTE_ORDER_MARK, csv_bytes, defused};
use crate::model::{MarkColumn, MarkRow, Points, Results};
use crate::text::printable;

pub enum Cell {
    Text(String),
    /// An open mark stays empty.
    Number(Option<Points>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dialect {
    Plain,
    /// Semicolons and decimal commas, and the mark by which Excel knows UTF-8.
    GermanExcel,
}

pub fn csv(rows: impl Iterator<Item = Vec<Cell>>, dialect: Dialect) -> Vec<u8> {
    let (start, separator, decimal) = match dialect {
        Dialect::Plain => ("", b',', "."),
        Dialect::GermanExcel => (BYTE_ORDER_MARK, b';', ","),
    };
    let show = |cell| match cell {
        Cell::Text(text) => defused(&text),
        Cell::Number(points) => points
            .map(|points| points.to_string().replace('.', decimal))
            .unwrap_or_default(),
    };
    csv_bytes(
        start,
        separator,
        rows.map(|row| row.into_iter().map(show).collect()),
    )
}

/// The titles come first.
pub fn rows(results: &Results) -> impl Iterator<Item = Vec<Cell>> + use<> {
    let columns = MarkColumn::all_of(results);
    let marks = results
        .submissions
        .iter()
        .map(|submission| MarkRow::new(submission, &columns));
    let marks = Vec::from_iter(marks);
    Layout::new(results, &marks)
        .table(&marks)
        .collect::<Vec<_>>()
        .into_iter()
}

/// Which columns the table has. Those that would be empty for everyone are left out.
#[derive(Default, PartialEq)]
pub struct Layout {
    has_passed: bool,
    has_team: bool,
    has_adjustments: bool,
    groups: Vec<String>,
}

impl Layout {
    pub fn new(heading: &Results, marks: &[MarkRow]) -> Self {
        Self {
            has_passed: heading.marks.pass.is_some(),
            has_team: marks.iter().any(|mark| mark.team.is_some()),
            has_adjustments: marks.iter().any(|mark| mark.adjusted_by.is_some()),
            groups: MarkColumn::all_of(heading)
                .into_iter()
                .map(|column| column.name)
                .collect(),
        }
    }

    pub fn table(&self, marks: &[MarkRow]) -> impl Iterator<Item = Vec<Cell>> {
        std::iter::once(self.titles()).chain(marks.iter().map(|mark| self.row(mark)))
    }

    pub fn row(&self, mark: &MarkRow) -> Vec<Cell> {
        let passed = mark
            .passed
            .map_or("", |passed| if passed { "yes" } else { "no" });
        let mut row = vec![text(&mark.id), text(&mark.name)];
        row.extend([mark.points, Some(mark.max_points)].map(Cell::Number));
        row.extend(self.has_passed.then(|| text(passed)));
        row.extend(
            self.has_team
                .then(|| text(mark.team.as_deref().unwrap_or_default())),
        );
        row.extend(
            self.has_adjustments
                .then(|| Cell::Number(Some(mark.adjusted_by.unwrap_or_default()))),
        );
        row.extend(mark.columns.iter().copied().map(Cell::Number));
        row
    }

    fn titles(&self) -> Vec<Cell> {
        let mut titles = vec!["id", "name", "points", "max_points"];
        titles.extend(self.has_passed.then_some("passed"));
        titles.extend(self.has_team.then_some("team"));
        titles.extend(self.has_adjustments.then_some("adjustments"));
        titles.extend(self.groups.iter().map(String::as_str));
        titles.into_iter().map(text).collect()
    }
}

pub fn text(text: &str) -> Cell {
    Cell::Text(printable(text))
}
