//! What a regrade prints: whose marks changed, and why.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::or_open;
use crate::model::{Adjustment, CaseResult, Digest, MarkDigest, Note, Results, SubmissionResult};
use crate::text::printable;

const MOST_REASONS: usize = 6;

pub fn write(before: &Digest, now: &Results, mut out: impl Write) -> io::Result<()> {
    let mut earlier: BTreeMap<&str, &MarkDigest> = before
        .submissions
        .iter()
        .map(|mark| (mark.id.as_str(), mark))
        .collect();
    let mut lines = Vec::new();
    for submission in &now.submissions {
        let mark = or_open(submission.points);
        match earlier.remove(submission.id.as_str()) {
            None => lines.push(format!("{}: new, {mark}", submission.name)),
            Some(old) if (old.points, old.passed) == (submission.points, submission.passed) => {}
            Some(old) => lines.push(format!(
                "{}: {} -> {mark} ({})",
                submission.name,
                or_open(old.points),
                why(old, submission)
            )),
        }
    }
    lines.extend(earlier.values().map(|old| {
        format!(
            "{}: no longer in the class, had {}",
            old.name,
            or_open(old.points)
        )
    }));
    let cause = match (
        before.exercise_hash == now.exercise_hash,
        before.seed == now.seed,
    ) {
        (false, _) => "The exercise changed. ",
        (true, false) => "The seed changed. ",
        (true, true) => "",
    };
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

fn why(old: &MarkDigest, new: &SubmissionResult) -> String {
    let mut reasons = Vec::new();
    if old.source_hash != new.source_hash {
        reasons.push("the submission changed".to_owned());
    }
    if !new.outdated_overrides.is_empty() && new.points.is_none() {
        reasons.push("an override was for the earlier version".to_owned());
    }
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
        .filter(|was| new.cases.iter().all(|case| case.name != was.name));
    reasons.extend(removed.map(|was| format!("case {} was removed", was.name)));
    if reasons.len() > MOST_REASONS {
        let rest = reasons.drain(MOST_REASONS - 1..).count();
        reasons.push(format!("and {rest} more"));
    }
    if reasons.is_empty() {
        "the rules for marks changed".to_owned()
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
    let (name, points) = (&case.name, or_open(case.points));
    let Some(was) = old.cases.iter().find(|was| was.name == *name) else {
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
