//! What a student may see. Every format that students get goes through here.

use crate::model::{CaseResult, Note, SubmissionResult};

/// Of a hidden case only the name, the verdict and the points are left.
pub fn student_view(mut submission: SubmissionResult) -> SubmissionResult {
    let is_visible = |name: &str| {
        submission
            .cases
            .iter()
            .any(|case| case.name == name && !case.hidden)
    };
    submission.notes.retain(|note| match &note.note {
        Note::Remark(remark) => remark.public_case().is_some_and(is_visible),
        _ => true,
    });
    let versions = submission.versions();
    submission
        .comments
        .retain(|comment| comment.is_for(&versions));
    submission
        .comments
        .iter_mut()
        .for_each(|comment| comment.tutor = None);
    // A team's upload names all its members.
    submission.origin.people.clear();
    SubmissionResult {
        cases: submission.cases.into_iter().map(conceal).collect(),
        conflicts: Vec::new(),
        outdated_overrides: Vec::new(),
        other_attempts: Vec::new(),
        ..submission
    }
}

/// Names each field, so that a new one can't slip through unnoticed.
fn conceal(case: CaseResult) -> CaseResult {
    if !case.hidden {
        return case;
    }
    let CaseResult {
        name,
        group,
        hidden,
        bonus,
        verdict,
        points,
        max_points,
        ..
    } = case;
    CaseResult {
        name,
        group,
        hidden,
        bonus,
        verdict,
        points,
        max_points,
        finding: None,
        message: None,
        hint: None,
        evidence: None,
        usage: None,
    }
}
