//! Single marks that a tutor should look at.

use itertools::Itertools;

use crate::model::{Points, Results, SubmissionResult, Verdict, version_of};
use crate::text::{naming, quoted};

/// Overrides that give more than a case or the exercise is worth.
pub fn excess(results: &Results) -> impl Iterator<Item = String> {
    results.submissions.iter().filter_map(|submission| {
        let case = submission
            .cases
            .iter()
            .find(|case| case.points > Some(case.max_points));
        let most = match case {
            Some(case) => format!("{} points of `{}`", case.max_points, case.name),
            None if submission.points > Some(submission.most_points()) => {
                format!("{} points there are", submission.most_points())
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
        submission.points == Some(Points::ZERO)
            && submission.first_finding().is_some_and(|finding| {
                finding.verdict() == Verdict::BadSubmission && !finding.is_nothing_to_read()
            })
    };
    let unread = results.submissions.iter().filter(is_unread);
    naming(
        "no points, since testat found no program in what they handed in",
        unread.map(|submission| submission.name.as_str()),
    )
}

/// Marks that have reopened, each with the line that confirms its overrides.
pub fn outdated(results: &Results) -> impl Iterator<Item = String> {
    let reopened = results.submissions.iter().filter(|submission| {
        submission.points.is_none() && !submission.outdated_overrides.is_empty()
    });
    reopened.map(|submission| {
        let overrides = submission.outdated_overrides.iter();
        let what = overrides.map(|entry| entry.case.as_deref().unwrap_or("the total")).join(", ");
        format!(
            "{} has no mark, as the submission changed after the override of {what}; to confirm an override, give it the line version = \"{}\", or else remove it",
            quoted(&submission.name),
            version_of(&submission.source_hash)
        )
    })
}
