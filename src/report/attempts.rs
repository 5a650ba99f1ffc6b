//! The table that `testat attempts` prints.

use std::io::{self, Write};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::or_open;
use crate::model::{SubmissionResult, version_of};
use crate::store::{Attempt, Files};
use crate::text::printable;

const TITLES: [&str; 8] = [
    "student",
    "attempt",
    "version",
    "handed in",
    "points",
    "state",
    "delivery",
    "file",
];

pub struct AttemptLine<'a> {
    pub student: String,
    pub number: usize,
    pub attempt: &'a Attempt,
    /// The path of the class that it came in.
    pub class: Option<&'a str>,
    /// `None` if it is withdrawn.
    pub result: Option<SubmissionResult>,
    pub state: State,
    /// Its file in the results folder.
    pub file: Option<String>,
}

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum State {
    Counts,
    /// It would count, but its mark is open.
    Open,
    Replaced,
    /// Where the best attempt counts, it is another.
    Other,
    Withdrawn,
}

impl AttemptLine<'_> {
    pub fn cells(&self) -> [String; 8] {
        let attempt = self.attempt;
        let time = attempt
            .submitted()
            .map_or("unknown".to_owned(), |time| time.to_string());
        let points =
            |result: &SubmissionResult| format!("{}/{}", or_open(result.points), result.max_points);
        let class = self
            .class
            .map(|path| format!(": {path}"))
            .unwrap_or_default();
        let file = match attempt.files {
            Files::Unreadable(_) => "could not be read",
            _ => self.file.as_deref().unwrap_or("not in this folder"),
        };
        let cells = [
            self.student.clone(),
            self.number.to_string(),
            version_of(&attempt.version),
            time,
            self.result.as_ref().map_or("-".to_owned(), points),
            self.state.to_string(),
            format!("{}{class}", attempt.delivery + 1),
            file.to_owned(),
        ];
        cells.map(|cell| printable(&cell))
    }
}

pub fn write(lines: Vec<[String; 8]>, mut out: impl Write) -> io::Result<()> {
    let rows = [TITLES.map(str::to_owned)]
        .into_iter()
        .chain(lines)
        .collect_vec();
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].width())
            .max()
            .unwrap_or(0)
    };
    let widths = (0..TITLES.len()).map(width).collect_vec();
    for row in &rows {
        let padded = |(cell, width): (&String, &usize)| {
            format!("{cell}{}", " ".repeat(width - cell.width()))
        };
        writeln!(
            out,
            "{}",
            row.iter().zip(&widths).map(padded).join("  ").trim_end()
        )?;
    }
    Ok(())
}
