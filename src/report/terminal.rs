//! One submission's results as text.

use std::io::{self, Write};

use super::or_open;
use crate::model::{CompilerReport, SubmissionResult};
use crate::text::printable;
use crate::words::Lang;

pub fn write(submission: &SubmissionResult, lang: Lang, mut out: impl Write) -> io::Result<()> {
    for note in &submission.notes {
        writeln!(out, "{}", lang.describe("note", &note.note))?;
    }
    if let Some(report) = &submission.compiler {
        write_compiler_report(report, &mut out)?;
    }
    for case in &submission.cases {
        writeln!(
            out,
            "{:<14} {}",
            case.verdict.to_string(),
            printable(&case.name)
        )?;
        if let Some(finding) = &case.finding {
            writeln!(out, "    {}", lang.describe("finding", finding))?;
        }
        if let Some(hint) = &case.hint {
            writeln!(out, "    {}", printable(lang.pick(hint)))?;
        }
    }
    writeln!(
        out,
        "\n{}/{}",
        or_open(submission.points),
        submission.max_points
    )
}

pub fn write_compiler_report(report: &CompilerReport, mut out: impl Write) -> io::Result<()> {
    report
        .log
        .lines()
        .try_for_each(|line| writeln!(out, "{}", printable(&line.replace('\t', " "))))
}
