//! The histogram of marks, and how often each case fails.

use std::cmp::Reverse;
use std::collections::HashMap;

use maud::{Markup, html};
use serde_json::json;

use crate::model::{CaseResult, Points, Results, Verdict};
use crate::report::feedback::number;
use crate::text::printable;
use crate::words::Lang;

/// One bar for each tenth of the points, and one more for full marks.
const TENTHS: usize = 10;

pub fn histogram(results: &Results, lang: Lang) -> Option<Markup> {
    let max = results.submissions.first()?.max_points;
    let starts: Vec<Points> = (0..=TENTHS as i64)
        .map(|tenth| max.share(tenth, TENTHS as i64))
        .collect();
    let mut counts = [0; TENTHS + 1];
    for points in results
        .submissions
        .iter()
        .filter_map(|submission| submission.points)
    {
        counts[starts
            .iter()
            .rposition(|start| points >= *start)
            .unwrap_or(0)] += 1;
    }
    let tallest = counts.into_iter().max().filter(|count| *count > 0)?;
    Some(html! {
        ol.histogram {
            @for (start, count) in starts.into_iter().zip(counts) {
                li title=(lang.say("report-bar", json!({ "count": count, "points": number(start, lang) }))) {
                    span { (count) }
                    div style={ "--share:" (percent(count, tallest)) } {}
                    small { (number(start, lang)) }
                }
            }
        }
        p.faint { (lang.say("report-histogram-key", ())) }
    })
}

struct Tally<'a> {
    case: &'a CaseResult,
    failed: usize,
    judged: usize,
}

/// The hardest case comes first.
pub fn failure_rates(results: &Results, lang: Lang) -> Option<Markup> {
    let mut tallies = tallies(results);
    tallies.sort_by_key(|tally| Reverse(percent(tally.failed, tally.judged)));
    let hidden = lang.say("page-hidden", ());
    (!tallies.is_empty()).then(|| html! {
        div.scroller {
            table.rates {
                @for Tally { case, failed, judged } in tallies {
                    tr {
                        th scope="row" { (printable(&case.name)) @if case.hidden { " " small { (hidden) } } }
                        td.track { div style={ "--share:" (percent(failed, judged)) } {} }
                        td { (percent(failed, judged)) " %" }
                        td.faint { (failed) "/" (judged) }
                    }
                }
            }
        }
        p.faint { (lang.say("report-failures-key", ())) }
    })
}

/// A program that never got to a case says nothing about how hard that case is.
fn tallies(results: &Results) -> Vec<Tally<'_>> {
    let was_judged = |case: &&CaseResult| {
        !case.verdict.is_open()
            && !matches!(
                case.verdict,
                Verdict::CompileError | Verdict::BadSubmission | Verdict::Skipped
            )
    };
    let mut tallies = Vec::new();
    let mut indices = HashMap::new();
    let cases = results.submissions.iter().flat_map(|one| {
        one.cases
            .iter()
            .filter(was_judged)
            .map(move |case| (one, case))
    });
    for (submission, case) in cases {
        let index = *indices.entry(&case.name).or_insert_with(|| {
            tallies.push(Tally {
                case,
                failed: 0,
                judged: 0,
            });
            tallies.len() - 1
        });
        tallies[index].judged += 1;
        tallies[index].failed += usize::from(!submission.has_passed(case));
    }
    tallies
}

fn percent(part: usize, whole: usize) -> usize {
    (part * 100 + whole / 2) / whole
}
