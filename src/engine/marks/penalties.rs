//! What notes and lateness cost.

use crate::model::{Adjustment, LateRule, Marks, Origin, Points, SubmissionResult};

const MINUTES_A_DAY: i64 = 24 * 60;

/// Together they never take more than the cases gave.
pub fn of(submission: &SubmissionResult, marks: &Marks) -> Vec<Adjustment> {
    let late = marks
        .late
        .as_ref()
        .and_then(|rule| late(&submission.origin, rule));
    let mut penalties: Vec<Adjustment> = deductions(submission, marks).chain(late).collect();
    let mut left: Points = submission
        .cases
        .iter()
        .map(|case| case.points.unwrap_or(case.max_points))
        .sum();
    for penalty in &mut penalties {
        penalty.points = penalty.points.max(-left);
        left = left + penalty.points;
    }
    penalties.retain(|penalty| penalty.points != Points::ZERO);
    penalties
}

/// A kind of note costs once, however many files it is about.
fn deductions(submission: &SubmissionResult, marks: &Marks) -> impl Iterator<Item = Adjustment> {
    marks.deductions.iter().filter_map(|(kind, points)| {
        let is_of_kind =
            |note| serde_json::to_value(note).is_ok_and(|fields| fields["kind"] == **kind);
        let note = submission
            .notes
            .iter()
            .find(|note| is_of_kind(&note.note))?;
        Some(Adjustment {
            kind: "deduction".to_owned(),
            points: -*points,
            reason: note.message.clone(),
        })
    })
}

/// Each day that has begun counts. Where only a platform's mark says "late", one day is all that is certain.
fn late(origin: &Origin, rule: &LateRule) -> Option<Adjustment> {
    let (days, reason) = match origin.minutes_late {
        Some(minutes) if minutes <= rule.grace_minutes => return None,
        Some(..=MINUTES_A_DAY) => (1, "1 day".to_owned()),
        Some(minutes) => {
            let days = (minutes - 1) / MINUTES_A_DAY + 1;
            (days, format!("{days} days"))
        }
        None if origin.late => (1, "marked as late, counted as 1 day".to_owned()),
        None => return None,
    };
    Some(Adjustment {
        kind: "late".to_owned(),
        points: -rule.per_day.share(days, 1).min(rule.at_most),
        reason,
    })
}
