//! Single marks that a tutor should look at, each with what settles it.

use itertools::{Itertools, chain};

use super::html::toml_string;
use crate::model::{Finding, Note, Points, Results, SubmissionResult, Verdict};
use crate::text::{naming, quoted};

#[derive(Default)]
pub struct Concerns {
    /// Each is about one student.
    sentences: Vec<String>,
    /// The rest are the names of those who have one thing in common.
    untimed: Vec<String>,
    without_deadline: Vec<String>,
    not_judged: Vec<String>,
    not_regraded: Vec<String>,
    unread: Vec<String>,
    other_main: Vec<String>,
}

impl Concerns {
    pub fn of(results: &Results) -> Self {
        let mut concerns = Self::default();
        results
            .submissions
            .iter()
            .for_each(|submission| concerns.add(submission));
        concerns
    }

    pub fn add(&mut self, submission: &SubmissionResult) {
        self.sentences.extend(excess(submission));
        let is_open = submission.points.is_none();
        if is_open {
            let name = quoted(&submission.name);
            let causes =
                undecided(submission).map(|cause| format!("{name} has no mark, as {cause}"));
            self.sentences.extend(causes);
        }
        let finding = submission.first_finding();
        let is_unread = |finding: &Finding| {
            finding.verdict() == Verdict::BadSubmission && !finding.is_nothing_to_read()
        };
        let others = submission.other_attempts.iter().map(|other| &other.result);
        let is_lateness_unknown =
            submission.has_note(&Note::TimeUnknown) || submission.has_note(&Note::DaysUnknown);
        let is_timed = submission.origin.submitted.is_some();
        let mut notes = submission.notes.iter();
        let starts_elsewhere = notes.any(|note| matches!(note.note, Note::OtherMain { .. }));
        let lists = [
            (&mut self.other_main, starts_elsewhere),
            (&mut self.untimed, is_lateness_unknown && !is_timed),
            (&mut self.without_deadline, is_lateness_unknown && is_timed),
            (
                &mut self.not_judged,
                is_open && finding == Some(&Finding::NotJudged),
            ),
            (
                &mut self.not_regraded,
                others
                    .chain([submission])
                    .any(|one| one.has_note(&Note::NotRegraded)),
            ),
            (
                &mut self.unread,
                submission.points == Some(Points::ZERO) && finding.is_some_and(is_unread),
            ),
        ];
        for (list, belongs) in lists {
            list.extend(belongs.then(|| submission.name.clone()));
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let lists = [
            (
                "without a mark, since lateness costs points and nothing says when they handed in; \
                 pass a --roster with a column \"submitted\", or use `testat date`",
                &self.untimed,
            ),
            (
                "without a mark, since lateness costs points and no deadline is known for them; \
                 set `deadline` under [marks.late], or give them a clear date in the roster's column \"due\"",
                &self.without_deadline,
            ),
            (
                "without a mark until `testat grade EXERCISE --out DIR` has judged their upload",
                &self.not_judged,
            ),
            (
                "their marks are still those of an earlier version of the exercise, as the folder lacks their files",
                &self.not_regraded,
            ),
            (
                "no points, since testat found no program in what they handed in",
                &self.unread,
            ),
            (
                "graded, though their program starts in another file than `main` names",
                &self.other_main,
            ),
        ];
        let lists = lists.map(|(what, names)| naming(what, names.iter().map(String::as_str)));
        self.sentences
            .iter()
            .cloned()
            .chain(lists.into_iter().flatten())
    }
}

/// An override that gives more than a case or the exercise is worth.
fn excess(submission: &SubmissionResult) -> Option<String> {
    let mut cases = submission.cases.iter();
    let most = match cases.find(|case| case.points > Some(case.max_points)) {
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
}

fn undecided(submission: &SubmissionResult) -> impl Iterator<Item = String> {
    let others = submission.notes.iter().filter_map(|note| match &note.note {
        Note::Conflict { part } => Some(conflict(submission, part.as_deref())),
        Note::VersionMissing => Some(version_missing(submission)),
        Note::Unopened => Some(note.message.clone()),
        Note::OrderUnclear { other } => Some(format!(
            "it is unclear whether attempt {other} or attempt {} is the later one; \
             take back the one that should not count with `testat withdraw`, or give one that lacks it its time with `testat date`",
            submission.attempt.unwrap_or_default()
        )),
        _ => None,
    });
    outdated(submission).into_iter().chain(others)
}

fn version_missing(submission: &SubmissionResult) -> String {
    let seen = submission.latest_version();
    let seen = seen.map(|latest| format!("\n  seen = \"{latest}\""));
    format!(
        "what was handed in has changed, and an override, comment or choice does not say which attempt it is about; \
         `testat attempts` lists the versions; if it is about the attempt that the report shows, add this to it:\n  version = \"{}\"{}",
        submission.version,
        seen.unwrap_or_default()
    )
}

fn outdated(submission: &SubmissionResult) -> Option<String> {
    let decisions = submission.notes.iter().filter_map(|note| match &note.note {
        Note::OverrideOutdated { case } => Some(format!(
            "the override of {}",
            case.as_deref().unwrap_or("the total")
        )),
        Note::CommentsOutdated => Some("the line comments".to_owned()),
        Note::ChoiceOutdated => Some("the choice of files".to_owned()),
        _ => None,
    });
    let what = decisions.collect_vec();
    (!what.is_empty()).then(|| {
        format!(
            "the submission or its team changed after {}; settle that in `testat review`, or add these lines to overrides.toml, \
             with [[drop]] in place of [[carry]] if the decisions should no longer count:\n  [[carry]]\n  submission = {}\n  version = \"{}\"",
            what.join(" and "),
            toml_string(&submission.id),
            submission.version,
        )
    })
}

/// `part` may also be the place of a comment that two tutors have made.
fn conflict(submission: &SubmissionResult, part: Option<&str>) -> String {
    let by = |tutor: &Option<String>| tutor.clone().unwrap_or("overrides.toml".to_owned());
    let overrides = submission
        .conflicts
        .iter()
        .filter(|entry| entry.part() == part);
    let overrides =
        overrides.map(|entry| format!(" ({} by {})", entry.amount, by(&entry.signature.tutor)));
    let versions = submission.versions();
    let comments = submission
        .comments
        .iter()
        .filter(|one| one.is_for(&versions) && Some(&*one.place()) == part);
    let comments =
        comments.map(|one| format!(" ({} by {})", quoted(&one.content.text), by(&one.tutor)));
    format!(
        "decisions on {} conflict{}; remove one, or settle it in `testat review`",
        part.unwrap_or("the total"),
        chain(overrides, comments).join("")
    )
}
