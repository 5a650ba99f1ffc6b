//! The `results.json` that Gradescope reads.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::feedback::{Feedback, verdict_name};
use super::terminal::{self, Screen};
use crate::model::{CaseResult, Points, Verdict};
use crate::text::printable;

/// Gradescope insists on a score, so an open one is given as what is certain, and the text says so.
pub fn write(feedback: &Feedback, mut out: impl Write) -> io::Result<()> {
    let submission = feedback.submission;
    let tests: Vec<Value> = submission
        .cases
        .iter()
        .map(|case| test(case, feedback))
        .collect();
    let results = json!({
        "score": submission.points.unwrap_or_else(|| feedback.points_so_far()),
        "output": terminal::text(feedback, Screen::default()),
        // Without this, the output would be read as HTML.
        "output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": { "sandbox": feedback.results.sandbox, "needs_review": submission.points.is_none() },
        "tests": tests,
    });
    serde_json::to_writer_pretty(&mut out, &results)?;
    writeln!(out)
}

/// Each mistake is explained once, in the output above the tests.
fn test(case: &CaseResult, feedback: &Feedback) -> Value {
    let verdict = verdict_name(case.verdict, feedback.lang);
    let output = match &case.finding {
        Some(finding) => format!("{verdict}: {}", feedback.lang.describe("finding", finding)),
        None => verdict,
    };
    let mut test = json!({
        "name": printable(&case.name),
        "max_score": if case.bonus { Points::ZERO } else { case.max_points },
        "output": output,
        "output_format": "text",
        "visibility": "visible",
    });
    if let Some(points) = case.points {
        test["score"] = json!(points);
        test["status"] = json!(if case.verdict == Verdict::Passed {
            "passed"
        } else {
            "failed"
        });
    }
    test
}
