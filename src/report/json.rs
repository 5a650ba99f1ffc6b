//! `results.json`, and `check --format json`.

use std::io::{self, Write};

use crate::model::Results;

pub fn write(results: &Results, mut out: impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut out, results)?;
    writeln!(out)
}
