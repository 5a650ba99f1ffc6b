//! Students who made the same mistake, so that a tutor explains it once.

use std::cmp::Reverse;
use std::collections::HashMap;

use maud::{Markup, html};
use serde_json::json;

use super::parts::{student_link, tone};
use crate::model::{CaseResult, Results, Verdict};
use crate::report::feedback::{Cause, Mistake, mistakes, verdict_of};
use crate::text::printable;
use crate::words::Lang;

const MOST_SHOWN: usize = 100;

struct Shared<'a> {
    example: &'a CaseResult,
    /// Indices of submissions.
    students: Vec<usize>,
}

/// The most common comes first.
pub fn list(results: &Results, lang: Lang) -> Option<Markup> {
    let mut all = collect(results);
    all.sort_by_key(|shared| Reverse(shared.students.len()));
    let rarer = all.len().saturating_sub(MOST_SHOWN);
    (!all.is_empty()).then(|| html! {
        div.scroller { @for shared in all.iter().take(MOST_SHOWN) { (entry(shared, results, lang)) } }
        @if rarer > 0 { p.faint { (lang.say("report-rarer", json!({ "count": rarer }))) } }
    })
}

fn collect(results: &Results) -> Vec<Shared<'_>> {
    let mut all = Vec::new();
    let mut indices = HashMap::new();
    for (student, submission) in results.submissions.iter().enumerate() {
        for Mistake { first, cause, .. } in mistakes(submission) {
            if first.verdict.is_open() || first.verdict == Verdict::Skipped {
                continue;
            }
            let index = *indices.entry(key(first, cause)).or_insert_with(|| {
                all.push(Shared {
                    example: first,
                    students: Vec::new(),
                });
                all.len() - 1
            });
            if all[index].students.last() != Some(&student) {
                all[index].students.push(student);
            }
        }
    }
    all
}

/// Two programs that are merely both wrong have nothing in common: they must be wrong alike.
fn key<'a>(case: &'a CaseResult, cause: Cause<'a>) -> (Option<Cause<'a>>, Option<&'a str>) {
    match cause {
        // Each student breaks a rule in another line.
        _ if case.verdict == Verdict::RuleViolation => (None, Some(&case.name)),
        Cause::Judged(..) => (Some(cause), Some(&case.name)),
        Cause::Difference(..) => (case.finding.as_ref().map(Cause::Exactly), Some(&case.name)),
        cause => (Some(cause), None),
    }
}

fn entry(Shared { example, students }: &Shared, results: &Results, lang: Lang) -> Markup {
    let finding = example
        .finding
        .as_ref()
        .map(|finding| lang.describe("finding", finding))
        .unwrap_or_default();
    let told = example.diagnosis().map_or_else(
        || finding.clone(),
        |diagnosis| lang.describe("diagnosis", diagnosis),
    );
    html! {
        details.shared {
            summary {
                b { (students.len()) " ×" } " "
                span class=(tone(example.verdict)) { (verdict_of(example, lang)) } " "
                (told)
            }
            p.faint { (lang.say("report-example", json!({ "case": printable(&example.name), "finding": finding }))) }
            p.names { @for &index in students { (student_link(&results.submissions[index])) " " } }
        }
    }
}
