//! The table of marks: a row for each submission, a column for each group or task.

use super::rows::{BYTE_ORDER_MARK, csv_bytes, defused};
use crate::model::{Points, Results, SubmissionResult};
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

/// The titles come first. Columns that would be empty for everyone are left out.
pub fn rows(results: &Results) -> impl Iterator<Item = Vec<Cell>> {
    rows_of(results, results.submissions.iter())
}

/// The titles, and the rows of `some` of the class.
pub fn rows_of<'a>(
    results: &'a Results,
    some: impl Iterator<Item = &'a SubmissionResult>,
) -> impl Iterator<Item = Vec<Cell>> {
    let anyone = |has: fn(&SubmissionResult) -> bool| results.submissions.iter().any(has);
    let optional = [
        (
            "passed",
            results.marks.pass.is_some(),
            passed as fn(&SubmissionResult) -> Cell,
        ),
        (
            "team",
            anyone(|submission| submission.origin.team.is_some()),
            team,
        ),
        (
            "adjustments",
            anyone(|submission| !submission.adjustments.is_empty()),
            adjustments,
        ),
    ];
    let extras: Vec<_> = optional
        .into_iter()
        .filter(|(_, is_used, _)| *is_used)
        .collect();
    let groups = results
        .submissions
        .first()
        .map(SubmissionResult::columns)
        .unwrap_or_default();
    let titles = ["id", "name", "points", "max_points"]
        .into_iter()
        .chain(extras.iter().map(|(title, ..)| *title));
    let titles = titles
        .chain(groups.iter().map(|group| group.name))
        .map(text)
        .collect();
    let body = some.map(move |submission| {
        let mut row = vec![text(&submission.id), text(&submission.name)];
        row.extend([submission.points, Some(submission.max_points)].map(Cell::Number));
        row.extend(extras.iter().map(|(.., cell)| cell(submission)));
        row.extend(
            submission
                .columns()
                .iter()
                .map(|group| Cell::Number(group.points())),
        );
        row
    });
    std::iter::once(titles).chain(body)
}

pub fn text(text: &str) -> Cell {
    Cell::Text(printable(text))
}

fn passed(submission: &SubmissionResult) -> Cell {
    text(
        submission
            .passed
            .map_or("", |passed| if passed { "yes" } else { "no" }),
    )
}

fn team(submission: &SubmissionResult) -> Cell {
    text(submission.origin.team.as_deref().unwrap_or_default())
}

fn adjustments(submission: &SubmissionResult) -> Cell {
    Cell::Number(Some(
        submission
            .adjustments
            .iter()
            .map(|adjustment| adjustment.points)
            .sum(),
    ))
}
