//! The facts behind a stored mark. Results show points after marking, and note what they were before.

use std::collections::HashMap;

use crate::model::{Judged, Marks, Note, SubmissionResult};

/// In the order in which they were graded.
pub fn attempts(mut stored: SubmissionResult, marks: &Marks) -> Vec<Judged> {
    let others = std::mem::take(&mut stored.other_attempts);
    let before = (1..)
        .zip(&others)
        .take_while(|(number, other)| other.number == *number)
        .count();
    let mut all: Vec<Judged> = others
        .into_iter()
        .map(|other| judged(other.result, marks))
        .collect();
    all.insert(before, judged(stored, marks));
    all
}

fn judged(stored: SubmissionResult, marks: &Marks) -> Judged {
    let (mut cases, mut notes, mut changes) = (stored.cases, stored.notes, Vec::new());
    notes.retain(|note| {
        match &note.note {
            Note::CaseOverride { case, before, .. } => changes.push((case.clone(), *before)),
            Note::AllOrNothing { lost, .. } => changes.extend(
                lost.iter()
                    .map(|(case, points)| (case.clone(), Some(*points))),
            ),
            Note::GroupOverride { before, .. } => changes.extend(before.clone()),
            Note::OverrideOutdated { .. } | Note::Conflict { .. } | Note::BestAttempt { .. } => {}
            _ => return true,
        }
        false
    });
    let mut before: HashMap<_, _> = changes.into_iter().rev().collect();
    cases.retain(|case| marks.manual.iter().all(|part| part.name != case.name));
    for case in &mut cases {
        case.points = before.remove(&case.name).unwrap_or(case.points);
    }
    Judged {
        id: stored.id,
        name: stored.name,
        origin: stored.origin,
        source_hash: stored.source_hash,
        language: stored.language,
        notes,
        compiler: stored.compiler,
        cases,
        sources: stored.sources,
        tasks: stored.tasks,
    }
}
