//! Which of a student's attempts counts.

use super::decisions::Decisions;
use super::mark::mark;
use crate::engine::score::worded;
use crate::model::{
    AdjustmentKind, Attempt, Digest, Judged, Keep, MarkDigest, Marks, Note, NoteResult, Results,
    SubmissionResult,
};
use crate::store;

/// The best of `attempts`, of which there is at least one. While an open one could still be better, that one is shown.
pub fn mark_attempts(
    mut attempts: Vec<Judged>,
    marks: &Marks,
    decisions: &Decisions,
    earlier: &[&MarkDigest],
) -> SubmissionResult {
    let is_outdated = |note: &mut NoteResult| matches!(note.note, Note::AttemptOutdated { .. });
    let outdated = Vec::from_iter(
        attempts
            .iter_mut()
            .flat_map(|judged| judged.notes.extract_if(.., is_outdated)),
    );
    let versions = Vec::from_iter(attempts.iter().map(Judged::versions));
    let marked = |(judged, number): (Judged, usize)| {
        let mut by_hand = decisions.of(&judged.id, &judged.versions(), earlier);
        by_hand
            .outdated
            .retain(|entry| !versions.iter().any(|other| entry.is_for(other)));
        Attempt {
            number,
            overrides: by_hand.overrides.clone(),
            result: mark(judged, marks, by_hand),
        }
    };
    let mut all = Vec::from_iter(attempts.into_iter().zip(1..).map(marked));
    let best = all.iter().filter_map(|attempt| attempt.result.points).max();
    let may_be_better = |attempt: &Attempt| {
        attempt.result.points.is_none() && Some(attempt.result.possible_points()) > best
    };
    let shown = all.iter().rposition(may_be_better).or_else(|| {
        all.iter()
            .rposition(|attempt| attempt.result.points == best)
    });
    let Attempt {
        number, mut result, ..
    } = all.remove(shown.unwrap_or(0));
    if !all.is_empty() {
        result.notes.push(worded(Note::BestAttempt {
            number,
            count: all.len() + 1,
        }));
    }
    let is_final = result
        .adjustments
        .iter()
        .any(|adjustment| adjustment.kind == AdjustmentKind::Override);
    let is_unbeatable =
        marks.keep == Some(Keep::Best) && result.points >= Some(result.most_points());
    if !(outdated.is_empty() || is_final || is_unbeatable) {
        (result.points, result.passed) = (None, None);
    }
    result.notes.extend(outdated);
    SubmissionResult {
        other_attempts: all,
        ..result
    }
}

/// Gives a stored result its mark anew, with `decisions` in place of the earlier ones.
pub fn mark_stored(
    stored: SubmissionResult,
    marks: &Marks,
    decisions: &Decisions,
    replaced: Option<&MarkDigest>,
) -> SubmissionResult {
    let itself = MarkDigest::from(&stored);
    let earlier = Vec::from_iter(replaced.into_iter().chain([&itself]));
    mark_attempts(
        store::facts::attempts(stored, marks),
        marks,
        decisions,
        &earlier,
    )
}

/// `replaced` are the results that these take the place of.
pub fn mark_again(results: &mut Results, decisions: &Decisions, replaced: Option<&Digest>) {
    for stored in std::mem::take(&mut results.submissions) {
        let before = replaced.and_then(|replaced| replaced.of(&stored.id));
        results
            .submissions
            .push(mark_stored(stored, &results.marks, decisions, before));
    }
}
