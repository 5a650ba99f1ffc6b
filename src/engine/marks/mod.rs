//! From what was judged to a mark: manual points, overrides, all-or-nothing groups, deductions and lateness.

mod overrides;
mod penalties;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use itertools::Itertools;
pub use overrides::Overrides;

use super::score::worded;
use crate::model::{
    Adjustment, AdjustmentKind, CaseResult, Digest, Finding, Judged, ManualPoints, MarkDigest,
    Marks, Note, Override, Points, Results, SubmissionResult, Verdict,
};
use crate::store;

/// The one function that gives marks. Of two overrides for the same thing, the later counts.
pub fn mark(judged: Judged, marks: &Marks, overrides: &[Override]) -> SubmissionResult {
    let counting = overrides
        .iter()
        .rev()
        .unique_by(|entry| &entry.case)
        .cloned();
    let (current, mut outdated): (Vec<_>, Vec<_>) =
        counting.partition(|entry| entry.is_for(&judged.source_hash));
    outdated.reverse();
    let latest = |case: Option<&String>| current.iter().find(|entry| entry.case.as_ref() == case);
    let manual = marks.manual.iter().map(|part| manual_row(part, &judged));
    let mut rows: Vec<CaseResult> = judged.cases.iter().cloned().chain(manual).collect();
    let mut notes = Vec::new();
    for row in &mut rows {
        if let Some(Override { points, reason, .. }) = latest(Some(&row.name)) {
            notes.push(Note::CaseOverride {
                case: row.name.clone(),
                points: *points,
                before: row.points.replace(*points),
                reason: reason.clone(),
            });
        }
    }
    for group in &marks.all_or_nothing {
        notes.extend(all_or_nothing(&mut rows, group, |row| {
            latest(Some(&row.name)).is_some()
        }));
    }

    let mut adjustments = penalties::of(&judged, &rows, marks);
    let penalties = adjustments.iter().map(|penalty| penalty.points);
    let so_far: Points = rows
        .iter()
        .filter_map(|row| row.points)
        .chain(penalties)
        .sum();
    let is_settled = outdated.is_empty() && rows.iter().all(|row| row.points.is_some());
    let mut points = is_settled.then_some(so_far);
    if latest(None).is_none() {
        notes.extend(outdated.iter().map(|entry| Note::OverrideOutdated {
            case: entry.case.clone(),
        }));
    }
    // It settles the mark even where cases are still open.
    if let Some(total) = latest(None) {
        points = Some(total.points);
        adjustments.push(Adjustment {
            kind: AdjustmentKind::Override,
            points: total.points - so_far,
            reason: total.reason.clone(),
        });
    }
    SubmissionResult {
        id: judged.id,
        name: judged.name,
        origin: judged.origin,
        source_hash: judged.source_hash,
        language: judged.language,
        points,
        max_points: rows
            .iter()
            .filter(|row| !row.bonus)
            .map(|row| row.max_points)
            .sum(),
        passed: marks.pass.zip(points).map(|(pass, points)| points >= pass),
        adjustments,
        outdated_overrides: outdated,
        notes: judged
            .notes
            .into_iter()
            .chain(notes.into_iter().map(worded))
            .collect(),
        compiler: judged.compiler,
        cases: rows,
        sources: judged.sources,
    }
}

/// Gives stored results their marks anew, with `overrides` in place of the earlier ones.
/// `replaced` are the results that they take the place of.
pub fn mark_again(results: &mut Results, overrides: &Overrides, replaced: Option<&Digest>) {
    for stored in std::mem::take(&mut results.submissions) {
        let itself = MarkDigest::from(&stored);
        let before = replaced.and_then(|replaced| replaced.of(&stored.id));
        let own = overrides.of(
            &stored.id,
            &stored.source_hash,
            before.into_iter().chain([&itself]),
        );
        let judged = store::read::judged(stored, &results.marks);
        results.submissions.push(mark(judged, &results.marks, &own));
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

/// Results list manual points after the cases, and in the same form.
fn manual_row(part: &ManualPoints, judged: &Judged) -> CaseResult {
    let first = judged.cases.first().and_then(|case| case.finding.clone());
    let finding = first
        .filter(Finding::is_nothing_to_read)
        .unwrap_or(Finding::Manual);
    super::score::row(&part.name, &part.name, part.points, finding.into())
}
