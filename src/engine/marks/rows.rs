//! What overrides, comments and all-or-nothing groups do to the points of cases.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::by_hand::ByHand;
use crate::model::{CaseResult, Marks, Note, Override, Points, Verdict, Versions, task_of};

/// The notes tell what the points were before.
pub fn adjust(
    rows: &mut [CaseResult],
    versions: &Versions,
    marks: &Marks,
    by_hand: &ByHand,
) -> Vec<Note> {
    let of_case =
        |row: &CaseResult| by_hand.combined(|entry| entry.case.as_ref() == Some(&row.name));
    let mut notes = Vec::new();
    for row in rows.iter_mut() {
        if let Some(entry) = of_case(row)
            && let Some(points) = entry.amount.applied_to(row.points)
        {
            let points = (points - deducted(&row.name, versions, by_hand)).max(Points::ZERO);
            notes.push(Note::CaseOverride {
                case: row.name.clone(),
                points,
                before: row.points.replace(points),
                reason: entry.reason,
            });
        }
    }
    for group in &marks.all_or_nothing {
        notes.extend(all_or_nothing(rows, group, |row| of_case(row).is_some()));
    }
    // A task's own override comes after those of its groups.
    for is_task in [false, true] {
        let groups = by_hand
            .overrides
            .iter()
            .filter_map(|entry| entry.group.as_deref());
        for group in groups.unique() {
            let entry = by_hand.combined(|entry| entry.group.as_deref() == Some(group));
            let names_a_task = versions.tasks.iter().any(|task| task.name == group);
            let Some(entry) = entry.filter(|_| is_task == names_a_task) else {
                continue;
            };
            let members = rows.iter_mut().filter(|row| {
                if is_task {
                    task_of(&row.name) == group
                } else {
                    row.group == group
                }
            });
            notes.push(override_group(
                members.collect(),
                &entry,
                deducted(group, versions, by_hand),
            ));
        }
    }
    notes
}

/// What the comments take off a manual criterion.
fn deducted(criterion: &str, versions: &Versions, by_hand: &ByHand) -> Points {
    let comments = by_hand.comments.iter().filter(|comment| {
        comment.content.case.as_deref() == Some(criterion) && comment.is_for(versions)
    });
    comments.filter_map(|comment| comment.content.deduct).sum()
}

/// The cases keep their own points as far as the new sum allows.
fn override_group(mut members: Vec<&mut CaseResult>, entry: &Override, deducted: Points) -> Note {
    let before = members
        .iter()
        .map(|row| (row.name.clone(), row.points))
        .collect();
    let points = entry
        .amount
        .applied_to(members.iter().map(|row| row.points).sum());
    let points = points.map(|points| (points - deducted).max(Points::ZERO));
    if let Some(points) = points {
        let mut missing = points - members.iter().filter_map(|row| row.points).sum();
        let last = members.len().saturating_sub(1);
        for (index, row) in members.iter_mut().enumerate() {
            let own = row.points.unwrap_or_default();
            let most = if index == last {
                own + missing
            } else {
                row.max_points.max(own)
            };
            let new = (own + missing).min(most).max(Points::ZERO);
            (row.points, missing) = (Some(new), missing + own - new);
        }
    }
    Note::GroupOverride {
        group: entry.group.clone().unwrap_or_default(),
        points,
        before,
        reason: entry.reason.clone(),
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
