//! The sentences about a submission as a whole.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use serde_json::json;

use super::replay::Replay;
use crate::model::{
    Adjustment, CaseResult, Finding, ManualPoints, Note, NoteResult, Points, Results,
    SubmissionResult, Verdict,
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
    /// `None` where the reader could not run such a command.
    pub replay: Option<&'a Replay>,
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

    pub fn notes(&self) -> Vec<String> {
        self.notes_that(|_| true)
    }

    /// Many notes of one kind about files are told as one.
    pub fn notes_that(&self, is_wanted: fn(&Note) -> bool) -> Vec<String> {
        let notes = self.submission.notes.iter();
        let notes = notes.filter(|note| is_wanted(&note.note));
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
        let tested = cases.iter().filter(|case| !case.is_manual());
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

    /// What the tests gave and what a person still gives, as long as manual points are missing.
    /// `check` leaves those out of its total, so there they are always missing.
    pub fn manual_points(&self) -> Option<String> {
        let marks = &self.results.marks;
        let is_missing = |part: &&ManualPoints| {
            let mut cases = self.submission.cases.iter();
            let row = cases.find(|case| case.name == part.name);
            row.is_none_or(|row| row.points.is_none() && self.submission.points.is_none())
        };
        let missing = marks.manual.iter().filter(is_missing).collect_vec();
        let names = missing
            .iter()
            .map(|part| self.label(&part.name, part.bonus));
        let most: Points = missing.iter().map(|part| part.points).sum();
        let (points, max) = self.submission.automatic_points(marks);
        let cases = self.submission.cases.iter();
        let bonus_cases = cases.filter(|case| case.bonus && !case.is_manual());
        let bonus: Points = bonus_cases.filter_map(|case| case.points).sum();
        let facts = json!({
            "bonus": (bonus > Points::ZERO).then(|| number(bonus, self.lang)),
            "points": number(points, self.lang),
            "max": number(max, self.lang),
            "plural": max,
            "most": number(most, self.lang),
            "names": names.collect_vec(),
        });
        (!missing.is_empty()).then(|| self.lang.say("feedback-manual", facts))
    }

    /// The name of a case or a group, which says so if it is a bonus.
    pub fn label(&self, name: &str, is_bonus: bool) -> String {
        match is_bonus {
            true => self.lang.say("feedback-bonus", json!({ "name": name })),
            false => printable(name),
        }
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

    fn adjustment(&self, adjustment: &Adjustment) -> String {
        let mut line = self.adjustment_name(adjustment);
        if let Some(amount) = self.adjustment_amount(adjustment) {
            line += &format!(": {amount}");
        }
        if let Some(reason) = self.adjustment_reason(adjustment) {
            line += &format!(" ({reason})");
        }
        line
    }

    fn cases_with(&self, verdict: Verdict, cases: &[&CaseResult]) -> String {
        format!(
            "{}: {}",
            verdict_name(verdict, self.lang),
            self.names(cases)
        )
    }

    pub(super) fn names(&self, cases: &[&CaseResult]) -> String {
        let names: Vec<String> = cases
            .iter()
            .sorted_by_key(|case| case.bonus)
            .take(MOST_NAMES)
            .map(|case| self.label(&case.name, case.bonus))
            .collect();
        let more = cases.len() - names.len();
        self.lang
            .say("feedback-names", json!({ "names": names, "more": more }))
    }
}

pub fn verdict_name(verdict: Verdict, lang: Lang) -> String {
    lang.say(&format!("verdict-{verdict}"), ())
}

/// Says more than the verdict where the finding allows it, unless the case is concealed.
pub fn verdict_of(case: &CaseResult, lang: Lang) -> String {
    let is_of_calls = case.evidence.as_ref().is_some_and(|it| it.is_of_calls);
    match (&case.finding, case.verdict) {
        (Some(Finding::WaitsForInput), _) => lang.say("feedback-waiting", ()),
        (Some(finding), Verdict::CompileError) if finding.is_misfit() => {
            lang.say("feedback-misfit", ())
        }
        (_, Verdict::WrongOutput) if is_of_calls => lang.say("feedback-wrong-result", ()),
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
