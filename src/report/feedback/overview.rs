//! The sentences about a submission as a whole.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use serde_json::json;

use super::replay::Replay;
use crate::model::{
    Adjustment, AdjustmentKind, CaseResult, Finding, NoteResult, Points, Results, SubmissionResult,
    Verdict,
};
use crate::text::printable;
use crate::words::Lang;

const MOST_NOTES_OF_A_KIND: usize = 3;
const MOST_NAMES: usize = 30;

/// Shows all that `submission` holds, so give it the student's view where students read it.
/// Every text that it returns is [`printable`].
#[derive(Clone, Copy)]
pub struct Feedback<'a> {
    pub results: &'a Results,
    pub submission: &'a SubmissionResult,
    pub lang: Lang,
    pub replay: &'a Replay,
}

impl Feedback<'_> {
    pub fn title(&self) -> String {
        printable(self.lang.pick(&self.results.title))
    }

    /// The cases that passed, as a sentence.
    pub fn passed(&self) -> Option<String> {
        let cases = self.submission.cases.iter();
        let passed: Vec<_> = cases
            .filter(|case| case.verdict == Verdict::Passed)
            .collect();
        (!passed.is_empty()).then(|| self.cases_with(Verdict::Passed, &passed))
    }

    /// The hidden cases that did not pass: a line for each verdict.
    pub fn concealed(&self) -> Vec<(Verdict, String)> {
        let mut by_verdict: BTreeMap<Verdict, Vec<&CaseResult>> = BTreeMap::new();
        for case in &self.submission.cases {
            if case.verdict != Verdict::Passed && case.finding.is_none() {
                by_verdict.entry(case.verdict).or_default().push(case);
            }
        }
        let line =
            |(verdict, cases): (Verdict, Vec<_>)| (verdict, self.cases_with(verdict, &cases));
        by_verdict.into_iter().map(line).collect()
    }

    /// Many notes of one kind about files are told as one.
    pub fn notes(&self) -> Vec<String> {
        let notes = self.submission.notes.iter();
        let kinds = notes
            .clone()
            .filter_map(|note| note.note.deductible())
            .counts();
        let mut told = HashSet::new();
        let tell = |NoteResult { note, task, .. }: &NoteResult| {
            let text = task
                .iter()
                .map(|task| printable(task))
                .chain([self.lang.describe("note", note)])
                .join(": ");
            match note.deductible().map_or(1, |kind| kinds[&kind]) {
                ..=MOST_NOTES_OF_A_KIND => Some(text),
                count => told.insert(note.deductible()).then(|| {
                    self.lang.say(
                        "feedback-more-notes",
                        json!({ "note": text, "more": count - 1 }),
                    )
                }),
            }
        };
        notes.filter_map(tell).collect()
    }

    pub fn adjustments(&self) -> Vec<String> {
        let adjustments = self.submission.adjustments.iter();
        adjustments
            .map(|adjustment| self.adjustment(adjustment))
            .collect()
    }

    /// The points, and how many cases passed.
    pub fn total(&self) -> String {
        let SubmissionResult {
            points,
            max_points,
            cases,
            ..
        } = self.submission;
        let tested = cases
            .iter()
            .filter(|case| case.finding != Some(Finding::Manual));
        let passed = tested
            .clone()
            .filter(|case| self.submission.has_passed(case));
        let figures = json!({
            "points": number(points.unwrap_or_else(|| self.points_so_far()), self.lang),
            "max": number(*max_points, self.lang),
            "plural": max_points,
            "passed": passed.count(),
            "cases": tested.count(),
        });
        let id = if points.is_some() {
            "feedback-total"
        } else {
            "feedback-total-open"
        };
        self.lang.say(id, figures)
    }

    /// Whether the pass mark is reached, if there is one.
    pub fn outcome(&self) -> Option<String> {
        let passed = self.submission.passed?;
        Some(
            self.lang
                .say("feedback-outcome", json!({ "passed": passed })),
        )
    }

    /// What is certain while some cases are open.
    pub fn points_so_far(&self) -> Points {
        self.submission.certain_points(&self.results.marks)
    }

    fn adjustment(
        &self,
        Adjustment {
            kind,
            points,
            reason,
        }: &Adjustment,
    ) -> String {
        let what = self.lang.say("comment-adjustment", json!({ "kind": kind }));
        let sign = if *points > Points::ZERO { "+" } else { "" };
        let line = if self.submission.is_total_by_hand(*kind) {
            what
        } else {
            format!("{what}: {sign}{}", number(*points, self.lang))
        };
        // Only a tutor's own reason is in the course's language.
        if reason.is_empty()
            || (matches!(kind, AdjustmentKind::Late | AdjustmentKind::Deduction)
                && self.lang != Lang::En)
        {
            return line;
        }
        format!("{line} ({})", printable(reason))
    }

    fn cases_with(&self, verdict: Verdict, cases: &[&CaseResult]) -> String {
        format!(
            "{}: {}",
            verdict_name(verdict, self.lang),
            self.names(cases)
        )
    }

    pub(super) fn names(&self, cases: &[&CaseResult]) -> String {
        let names: Vec<&str> = cases
            .iter()
            .take(MOST_NAMES)
            .map(|case| &*case.name)
            .collect();
        let more = cases.len() - names.len();
        self.lang
            .say("feedback-names", json!({ "names": names, "more": more }))
    }
}

pub fn verdict_name(verdict: Verdict, lang: Lang) -> String {
    lang.say(&format!("verdict-{verdict}"), ())
}

/// Tells a program that waits from one that is slow, unless the case is concealed.
pub fn verdict_of(case: &CaseResult, lang: Lang) -> String {
    match case.finding {
        Some(Finding::WaitsForInput) => lang.say("feedback-waiting", ()),
        _ => verdict_name(case.verdict, lang),
    }
}

/// Tells verdicts apart without colour.
pub fn symbol(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "✓",
        Verdict::Skipped => "–",
        _ if verdict.is_open() => "?",
        _ => "✗",
    }
}

pub fn number(points: Points, lang: Lang) -> String {
    match lang {
        Lang::En => points.to_string(),
        Lang::De => points.to_string().replace('.', ","),
    }
}

/// Open points are not zero, and must not look like it.
pub fn number_or_open(points: Option<Points>, lang: Lang) -> String {
    points.map_or("?".to_owned(), |points| number(points, lang))
}

pub fn fraction(points: Option<Points>, max: Points, lang: Lang) -> String {
    format!("{}/{}", number_or_open(points, lang), number(max, lang))
}
