//! What a regrade prints: whose marks changed, and why.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::or_open;
use crate::model::{
    Adjustment, CaseResult, Digest, MarkDigest, Note, Results, SubmissionResult, is_same_version,
};
use crate::text::printable;

const MOST_REASONS: usize = 6;

/// Compares each new result with the one of the last grading.
pub struct Changes {
    /// Those that have not been compared yet, by id.
    earlier: BTreeMap<String, MarkDigest>,
    cause: &'static str,
    lines: Vec<String>,
    /// Whether anything differs, even if no mark does.
    has_difference: bool,
}

impl Changes {
    pub fn new(before: Digest, heading: &Results) -> Self {
        let cause = if before.exercise_hash != heading.exercise_hash {
            "The exercise changed. "
        } else if before.seed != heading.seed {
            "The seed changed. "
        } else {
            ""
        };
        let earlier = before
            .submissions
            .into_iter()
            .map(|mark| (mark.id.clone(), mark));
        Self {
            earlier: earlier.collect(),
            cause,
            lines: Vec::new(),
            has_difference: !cause.is_empty(),
        }
    }

    pub fn add(&mut self, submission: &SubmissionResult) {
        let name = &submission.name;
        let mark = or_open(submission.points);
        let old = self.earlier.remove(&submission.id);
        self.has_difference = self.has_difference || old != Some(MarkDigest::from(submission));
        match old {
            None => self.lines.push(format!("{name}: new, {mark}")),
            Some(old) if (old.points, old.passed) == (submission.points, submission.passed) => {}
            Some(old) => {
                let before = or_open(old.points);
                self.lines.push(format!(
                    "{name}: {before} -> {mark} ({})",
                    why(&old, submission)
                ));
            }
        }
    }

    /// Whether the earlier results say something that the new ones don't.
    pub fn has_difference(&self) -> bool {
        self.has_difference || !self.earlier.is_empty()
    }

    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        let gone = self.earlier.values();
        let gone = gone.map(|old| {
            format!(
                "{}: no longer in the class, had {}",
                old.name,
                or_open(old.points)
            )
        });
        let lines = Vec::from_iter(self.lines.iter().cloned().chain(gone));
        let cause = self.cause;
        match lines.len() {
            0 => writeln!(out, "\n{cause}No mark changed since the last grading.")?,
            1 => writeln!(out, "\n{cause}1 mark changed since the last grading:")?,
            count => writeln!(
                out,
                "\n{cause}{count} marks changed since the last grading:"
            )?,
        }
        lines
            .iter()
            .try_for_each(|line| writeln!(out, "  {}", printable(line)))
    }
}

fn why(old: &MarkDigest, new: &SubmissionResult) -> String {
    let mut reasons = Vec::new();
    // Results of format 1 have no version, and an imported attempt goes by the hash of its sources.
    let has_other_files =
        match is_same_version(&old.version, &old.source_hash) || old.version.is_empty() {
            true => old.source_hash != new.source_hash,
            false => old.version != new.version,
        };
    if has_other_files {
        reasons.push("the submission changed".to_owned());
    }
    if !new.outdated_overrides.is_empty() && new.points.is_none() {
        reasons.push("an override was for the earlier version".to_owned());
    }
    let doubts = new.notes.iter().filter(|note| note.note.is_doubt());
    let doubts = doubts.filter(|note| !matches!(note.note, Note::OverrideOutdated { .. }));
    reasons.extend(doubts.map(|note| note.message.clone()));
    if let Some(passed) = new.passed.filter(|_| old.passed != new.passed) {
        reasons.push(
            if passed {
                "now passes"
            } else {
                "now below the pass mark"
            }
            .to_owned(),
        );
    }
    let added = new
        .adjustments
        .iter()
        .filter(|adjustment| !old.adjustments.contains(adjustment));
    reasons.extend(added.map(adjustment));
    let gone = old
        .adjustments
        .iter()
        .filter(|was| new.adjustments.iter().all(|is| is.kind != was.kind));
    reasons.extend(gone.map(|was| format!("no longer {}", adjustment(was))));
    reasons.extend(
        new.cases
            .iter()
            .filter_map(|case| case_change(old, new, case)),
    );
    let removed = old
        .cases
        .iter()
        .filter(|was| new.cases.iter().all(|case| case.name != *was.name));
    reasons.extend(removed.map(|was| format!("case {} was removed", was.name)));
    if reasons.len() > MOST_REASONS {
        let rest = reasons.drain(MOST_REASONS - 1..).count();
        reasons.push(format!("and {rest} more"));
    }
    if reasons.is_empty() {
        "the rules, the roster or the tutors' decisions changed".to_owned()
    } else {
        reasons.join("; ")
    }
}

fn adjustment(
    Adjustment {
        kind,
        points,
        reason,
    }: &Adjustment,
) -> String {
    format!("{kind} {:+}{}", points.to_f64(), after_colon(reason))
}

fn case_change(old: &MarkDigest, new: &SubmissionResult, case: &CaseResult) -> Option<String> {
    let name = &case.name;
    let points = or_open(case.points);
    let Some(was) = old.cases.iter().find(|was| *was.name == **name) else {
        return Some(format!("new case {name} {}", case.verdict));
    };
    let overridden = new.notes.iter().find_map(|note| match &note.note {
        Note::CaseOverride { case, reason, .. } if case == name => Some(reason),
        _ => None,
    });
    match overridden {
        _ if was.points == case.points => None,
        Some(reason) => Some(format!(
            "override of {name} to {points}{}",
            after_colon(reason)
        )),
        None if was.verdict != case.verdict => {
            Some(format!("{name} {} -> {}", was.verdict, case.verdict))
        }
        None => Some(format!(
            "{name} gives {points} instead of {}",
            or_open(was.points)
        )),
    }
}

fn after_colon(reason: &str) -> String {
    if reason.is_empty() {
        String::new()
    } else {
        format!(": {reason}")
    }
}
