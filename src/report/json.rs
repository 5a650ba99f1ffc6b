//! `results.json`, and `check --format json`.

use std::io::{self, Write};

use crate::model::{Results, SubmissionResult};

/// The indentation of an item in `submissions`.
const INDENT: &str = "\n    ";

pub fn write(results: &Results, mut out: impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut out, results)?;
    writeln!(out)
}

/// Writes the same one submission at a time, so that a class need not be in memory.
pub struct Stream<W> {
    out: W,
    is_empty: bool,
}

impl<W: Write> Stream<W> {
    /// `heading` has no submissions.
    pub fn begin(heading: &Results, mut out: W) -> io::Result<Self> {
        let whole = serde_json::to_string_pretty(heading)?;
        let start = whole
            .strip_suffix("]\n}")
            .ok_or(io::ErrorKind::InvalidInput)?;
        out.write_all(start.as_bytes())?;
        Ok(Self {
            out,
            is_empty: true,
        })
    }

    /// Takes what [`item`] has made.
    pub fn add(&mut self, item: &str) -> io::Result<()> {
        let comma = if self.is_empty { "" } else { "," };
        self.is_empty = false;
        write!(self.out, "{comma}{INDENT}{item}")
    }

    pub fn end(mut self) -> io::Result<W> {
        let indent = if self.is_empty { "" } else { "\n  " };
        writeln!(self.out, "{indent}]\n}}")?;
        Ok(self.out)
    }
}

pub fn item(submission: &SubmissionResult) -> io::Result<String> {
    Ok(serde_json::to_string_pretty(submission)?.replace('\n', INDENT))
}
