//! The mark of one attempt.

use itertools::{Itertools, chain};

use super::decisions::ByHand;
use super::{penalties, rows};
use crate::engine::score::{row, worded};
use crate::model::{
    Adjustment, AdjustmentKind, Amount, CaseResult, Finding, Judged, ManualPoints, Marks, Note,
    Points, SubmissionResult, task_of,
};

/// The one function that gives marks.
pub fn mark(mut judged: Judged, marks: &Marks, by_hand: ByHand) -> SubmissionResult {
    let manual = Vec::from_iter(marks.manual.iter().map(|part| manual_row(part, &judged)));
    let mut rows = std::mem::take(&mut judged.cases);
    rows.extend(manual);
    let mut notes = rows::adjust(&mut rows, &judged, marks, &by_hand);

    let mut adjustments = penalties::of(&judged, &rows, marks);
    let so_far: Points = chain(
        rows.iter().filter_map(|row| row.points),
        adjustments.iter().map(|penalty| penalty.points),
    )
    .sum();
    let doubts = doubts(&by_hand);
    let is_settled = doubts.is_empty() && rows.iter().all(|row| row.points.is_some());
    let mut points = is_settled.then_some(so_far);
    let total = by_hand
        .overrides
        .iter()
        .find(|entry| entry.part().is_none());
    if let Some(total) = total {
        // New points settle the mark even where cases are still open.
        points = total.amount.applied_to(points);
        let (kind, change) = match total.amount {
            Amount::Points(points) => (AdjustmentKind::Override, points - so_far),
            Amount::Add(added) => (
                AdjustmentKind::Added,
                points.map_or(added, |points| points - so_far),
            ),
        };
        adjustments.push(Adjustment {
            kind,
            points: change,
            reason: total.reason.clone(),
        });
    }
    notes.extend(doubts.into_iter().filter(|_| points.is_none()));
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
        outdated_overrides: by_hand.outdated,
        conflicts: by_hand.conflicts,
        comments: by_hand.comments,
        notes: chain(judged.notes, notes.into_iter().map(worded)).collect(),
        compiler: judged.compiler,
        cases: rows,
        sources: judged.sources,
        tasks: judged.tasks,
        other_attempts: Vec::new(),
    }
}

/// Without manual points or a pass mark: nobody could pass on their own otherwise.
pub fn mark_alone(judged: Judged, marks: &Marks) -> SubmissionResult {
    mark(
        judged,
        &Marks {
            manual: Vec::new(),
            pass: None,
            ..marks.clone()
        },
        ByHand::default(),
    )
}

fn doubts(by_hand: &ByHand) -> Vec<Note> {
    let outdated = by_hand.outdated.iter().map(|entry| Note::OverrideOutdated {
        case: entry.part().map(str::to_owned),
    });
    let parts = chain(
        by_hand.conflicts.iter().map(|entry| entry.part()),
        by_hand.disputed.iter().map(|text| Some(&**text)),
    );
    chain(
        outdated,
        parts.map(|part| Note::Conflict {
            part: part.map(str::to_owned),
        }),
    )
    .dedup()
    .collect()
}

/// Results list manual points after the cases, and in the same form.
fn manual_row(part: &ManualPoints, judged: &Judged) -> CaseResult {
    let task = judged
        .tasks
        .iter()
        .find(|task| task.name == task_of(&part.name));
    let cases = judged
        .cases
        .iter()
        .filter(|case| task.is_none_or(|task| task.name == task_of(&case.name)));
    let nothing: Option<Vec<&Finding>> = cases
        .map(|case| {
            case.finding
                .as_ref()
                .filter(|finding| finding.is_nothing_to_read())
        })
        .collect();
    let finding = nothing
        .and_then(|findings| findings.first().copied().cloned())
        .unwrap_or(Finding::Manual);
    CaseResult {
        bonus: part.bonus,
        ..row(&part.name, &part.name, part.points, finding.into())
    }
}
