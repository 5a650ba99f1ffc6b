//! Marks that are final, and that a tutor should look at all the same.

use crate::model::{Finding, Points, Results, SubmissionResult, Unusable, Verdict};
use crate::text::naming;

/// Overrides that give more than a case or the exercise is worth.
pub fn excess(results: &Results) -> impl Iterator<Item = String> {
    results.submissions.iter().filter_map(|submission| {
        let case = submission
            .cases
            .iter()
            .find(|case| case.points > Some(case.max_points));
        let most = match case {
            Some(case) => format!("{} points of `{}`", case.max_points, case.name),
            None if submission.points > Some(submission.max_points) => {
                format!("{} points there are", submission.max_points)
            }
            None => return None,
        };
        Some(format!(
            "an override gives `{}` more than the {most}",
            submission.name
        ))
    })
}

/// A program may be hidden in what was handed in, such as a RAR file or a PDF.
pub fn unread(results: &Results) -> Option<String> {
    let is_unread = |submission: &&SubmissionResult| {
        let is_nothing = |finding: &Finding| {
            matches!(
                finding,
                Finding::Unusable(Unusable::NotHandedIn | Unusable::Empty)
            )
        };
        let finding = submission
            .cases
            .first()
            .and_then(|case| case.finding.as_ref());
        submission.points == Some(Points::ZERO)
            && finding.is_some_and(|finding| {
                finding.verdict() == Verdict::BadSubmission && !is_nothing(finding)
            })
    };
    let unread = results.submissions.iter().filter(is_unread);
    naming(
        "no points, since testat found no program in what they handed in",
        unread.map(|submission| submission.name.as_str()),
    )
}
