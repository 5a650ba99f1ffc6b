//! From the points of cases to a mark: overrides, all-or-nothing groups, deductions and lateness.
//!
//! Each step leaves a note or an adjustment, from which it can be taken back. So results can be
//! marked again with other overrides, and without running anything.

mod overrides;
mod penalties;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use crate::model::{
    Adjustment, CaseResult, Finding, ManualPoints, Marks, Note, NoteResult, Override, Points,
    Results, SubmissionResult, Verdict,
};
use crate::words::Lang;
pub use overrides::Overrides;

/// Gives a class its marks. `overrides` replace any that were applied before.
pub fn mark_class(results: &mut Results, overrides: &Overrides) {
    let marks = &results.marks;
    for submission in &mut results.submissions {
        add_manual_points(submission, &marks.manual);
        mark(submission, marks, &overrides.of(&submission.id));
        submission.passed = marks
            .pass
            .zip(submission.points)
            .map(|(pass, points)| points >= pass);
    }
}

/// Sets the totals. Of two overrides for the same thing, the later counts.
pub fn mark(submission: &mut SubmissionResult, marks: &Marks, overrides: &[&Override]) {
    take_back(submission);
    let latest =
        |case: Option<&String>| overrides.iter().rfind(|entry| entry.case.as_ref() == case);
    let mut notes = Vec::new();
    for case in &mut submission.cases {
        if let Some(Override { points, reason, .. }) = latest(Some(&case.name)) {
            let before = case.points.replace(*points);
            notes.push(Note::CaseOverride {
                case: case.name.clone(),
                points: *points,
                before,
                reason: reason.clone(),
            });
        }
    }
    for group in &marks.all_or_nothing {
        let is_kept = |case: &CaseResult| latest(Some(&case.name)).is_some();
        notes.extend(all_or_nothing(&mut submission.cases, group, is_kept));
    }
    submission.adjustments = penalties::of(submission, marks);
    submission.add_up();
    if let Some(total) = latest(None) {
        set_total(submission, total);
    }
    let worded = |note| NoteResult {
        message: Lang::En.describe("note", &note),
        note,
    };
    submission.notes.extend(notes.into_iter().map(worded));
}

fn take_back(submission: &mut SubmissionResult) {
    let is_ours = |note: &mut NoteResult| {
        matches!(
            note.note,
            Note::CaseOverride { .. } | Note::AllOrNothing { .. }
        )
    };
    for NoteResult { note, .. } in submission.notes.extract_if(.., is_ours) {
        for case in &mut submission.cases {
            match &note {
                Note::CaseOverride {
                    case: name, before, ..
                } if *name == case.name => case.points = *before,
                Note::AllOrNothing { lost, .. } => {
                    case.points = lost.get(&case.name).copied().or(case.points)
                }
                _ => {}
            }
        }
    }
}

/// An open case spoils nothing yet. One that a person has marked keeps its points.
fn all_or_nothing(
    cases: &mut [CaseResult],
    group: &str,
    is_kept: impl Fn(&CaseResult) -> bool,
) -> Option<Note> {
    let falls_short = |case: &CaseResult| match case.points {
        Some(points) if is_kept(case) => points < case.max_points,
        points => points.is_some() && case.verdict != Verdict::Passed,
    };
    cases
        .iter()
        .find(|case| case.group == group && falls_short(case))?;
    let earners = cases
        .iter_mut()
        .filter(|case| case.group == group && case.points > Some(Points::ZERO) && !is_kept(case));
    let lost: BTreeMap<_, _> = earners
        .filter_map(|case| Some((case.name.clone(), case.points.replace(Points::ZERO)?)))
        .collect();
    (!lost.is_empty()).then(|| Note::AllOrNothing {
        group: group.to_owned(),
        lost,
    })
}

/// It settles the mark even where cases are still open.
fn set_total(submission: &mut SubmissionResult, total: &Override) {
    let cases = submission.cases.iter().filter_map(|case| case.points);
    let so_far = cases.sum::<Points>() + submission.adjusted_by();
    let adjustment = Adjustment {
        kind: "override".to_owned(),
        points: total.points - so_far,
        reason: total.reason.clone(),
    };
    submission.adjustments.push(adjustment);
    submission.points = Some(total.points);
}

/// `check` leaves these out: a student could never pass it otherwise.
fn add_manual_points(submission: &mut SubmissionResult, parts: &[ManualPoints]) {
    let nothing_to_read = submission
        .first_finding()
        .filter(|finding| finding.is_nothing_to_read());
    let finding = nothing_to_read.cloned().unwrap_or(Finding::Manual);
    for ManualPoints { name, points } in parts {
        if submission.cases.iter().all(|case| case.name != *name) {
            submission.cases.push(CaseResult {
                name: name.clone(),
                group: name.clone(),
                hidden: false,
                verdict: finding.verdict(),
                points: (!finding.verdict().is_open()).then_some(Points::ZERO),
                max_points: *points,
                message: Some(Lang::En.describe("finding", &finding)),
                finding: Some(finding.clone()),
                hint: None,
                evidence: None,
                usage: None,
            });
        }
    }
}
