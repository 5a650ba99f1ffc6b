//! Single marks that a tutor should look at.

use itertools::Itertools;

use crate::model::{Note, Points, Results, SubmissionResult, Verdict, version_of};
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

/// Marks that decisions by hand leave open, each with what settles it.
pub fn undecided(results: &Results) -> impl Iterator<Item = String> {
    let open = results
        .submissions
        .iter()
        .filter(|submission| submission.points.is_none());
    open.flat_map(|submission| {
        let causes = outdated(submission).into_iter().chain(submission.notes.iter().filter_map(|note| match &note.note {
            Note::Conflict { part } => Some(conflict(submission, part.as_deref())),
            Note::AttemptOutdated { version } => Some(format!("its upload {version} was graded before the exercise changed; grade that upload again with --update")),
            _ => None,
        }));
        causes.map(|cause| format!("{} has no mark, as {cause}", quoted(&submission.name)))
    })
}

fn outdated(submission: &SubmissionResult) -> Option<String> {
    let (overrides, versions) = (&submission.outdated_overrides, submission.versions());
    let what = overrides
        .iter()
        .map(|entry| entry.part().unwrap_or("the total"))
        .join(", ");
    let current = if overrides.len() == 1 {
        versions.of(overrides[0].part())
    } else {
        &versions.whole
    };
    (!overrides.is_empty()).then(|| format!("the submission changed after the override of {what}; to confirm an override, give it the line version = \"{}\", or else remove it", version_of(current)))
}

fn conflict(submission: &SubmissionResult, part: Option<&str>) -> String {
    let rivals = submission
        .conflicts
        .iter()
        .filter(|entry| entry.part() == part);
    let sides = rivals
        .map(|entry| {
            format!(
                " ({} by {})",
                entry.amount,
                entry.signature.tutor.as_deref().unwrap_or("overrides.toml")
            )
        })
        .join("");
    format!(
        "decisions on {} conflict{sides}; remove one, or settle it in `testat review`",
        part.unwrap_or("the total")
    )
}
