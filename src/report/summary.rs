//! The table that `grade` prints.

use std::collections::BTreeMap;
use std::io::{self, Write};

use itertools::Itertools;

use super::or_open;
use crate::model::{Results, SubmissionResult, Verdict};
use crate::text::{clip, printable};

const LONGEST_NAME: usize = 40;

pub fn write(results: &Results, mut out: impl Write) -> io::Result<()> {
    let mut namesakes: BTreeMap<&str, usize> = BTreeMap::new();
    for submission in &results.submissions {
        *namesakes.entry(&submission.name).or_default() += 1;
    }
    let mut rows = vec![["submission", "points", "cases"].map(str::to_owned)];
    rows.extend(results.submissions.iter().map(|submission| {
        let points = format!("{}/{}", or_open(submission.points), submission.max_points);
        let mut name = submission.name.clone();
        if namesakes[&*name] > 1 {
            name += &format!(" ({})", submission.id);
        }
        [
            clip(&printable(&name), LONGEST_NAME),
            points,
            verdicts(submission),
        ]
    }));
    let [name_width, points_width] = [0, 1].map(|column| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    });
    for [name, points, cases] in &rows {
        writeln!(out, "{name:<name_width$}  {points:>points_width$}  {cases}")?;
    }
    let count = |wanted: fn(&SubmissionResult) -> bool| {
        results
            .submissions
            .iter()
            .filter(|&submission| wanted(submission))
            .count()
    };
    writeln!(
        out,
        "\n{} graded with sandbox level {}: {} with full marks, {} without a mark yet",
        results.submissions.len(),
        results.sandbox,
        count(|submission| submission.points >= Some(submission.max_points)),
        count(|submission| submission.points.is_none()),
    )
}

fn verdicts(submission: &SubmissionResult) -> String {
    let cases = submission.cases.iter();
    let (settled, others): (Vec<_>, Vec<_>) = cases.partition(|case| submission.is_settled(case));
    let mut counts: BTreeMap<Verdict, usize> = BTreeMap::new();
    for case in others {
        *counts.entry(case.verdict).or_default() += 1;
    }
    counts
        .iter()
        .map(|(verdict, count)| format!("{count} {verdict}"))
        .chain((!settled.is_empty()).then(|| format!("{} marked by hand", settled.len())))
        .join(", ")
}
