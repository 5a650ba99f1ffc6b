//! The histogram of marks, and how often each case fails.

use std::cmp::Reverse;
use std::collections::HashMap;

use maud::{Markup, html};
use serde_json::json;

use crate::model::{CaseResult, MarkRow, Points, SubmissionResult, Verdict};
use crate::report::feedback::number;
use crate::text::printable;
use crate::words::Lang;

/// One bar for each tenth of the points, and one more for full marks.
const TENTHS: usize = 10;

pub fn histogram(rows: &[MarkRow], max: Points, lang: Lang) -> Option<Markup> {
    let starts: Vec<Points> = (0..=TENTHS as i64)
        .map(|tenth| max.share(tenth, TENTHS as i64))
        .collect();
    let mut counts = [0; TENTHS + 1];
    for points in rows.iter().filter_map(|row| row.points) {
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

/// Counts the failures of each case, one submission at a time.
#[derive(Default)]
pub struct FailureRates {
    tallies: Vec<Tally>,
    /// Into `tallies`, by the name of the case.
    indices: HashMap<String, usize>,
}

struct Tally {
    case: String,
    is_hidden: bool,
    failed: usize,
    judged: usize,
}

impl FailureRates {
    pub fn add(&mut self, submission: &SubmissionResult) {
        for case in submission.cases.iter().filter(|case| was_judged(case)) {
            if !self.indices.contains_key(&case.name) {
                self.indices.insert(case.name.clone(), self.tallies.len());
                self.tallies.push(Tally {
                    case: case.name.clone(),
                    is_hidden: case.hidden,
                    failed: 0,
                    judged: 0,
                });
            }
            let tally = &mut self.tallies[self.indices[&case.name]];
            tally.judged += 1;
            tally.failed += usize::from(!submission.has_passed(case));
        }
    }

    /// The hardest case comes first.
    pub fn chart(&self, lang: Lang) -> Option<Markup> {
        let mut tallies = Vec::from_iter(&self.tallies);
        tallies.sort_by_key(|tally| Reverse(percent(tally.failed, tally.judged)));
        let hidden = lang.say("page-hidden", ());
        (!tallies.is_empty()).then(|| html! {
            div.scroller {
                table.rates {
                    @for Tally { case, is_hidden, failed, judged } in tallies {
                        tr {
                            th scope="row" { (printable(case)) @if *is_hidden { " " small { (hidden) } } }
                            td.track { div style={ "--share:" (percent(*failed, *judged)) } {} }
                            td { (percent(*failed, *judged)) " %" }
                            td.faint { (failed) "/" (judged) }
                        }
                    }
                }
            }
            p.faint { (lang.say("report-failures-key", ())) }
        })
    }
}

/// A program that never got to a case says nothing about how hard that case is.
fn was_judged(case: &CaseResult) -> bool {
    let never_ran = [
        Verdict::CompileError,
        Verdict::BadSubmission,
        Verdict::Skipped,
    ];
    !case.verdict.is_open() && !never_ran.contains(&case.verdict)
}

fn percent(part: usize, whole: usize) -> usize {
    (part * 100 + whole / 2) / whole
}
