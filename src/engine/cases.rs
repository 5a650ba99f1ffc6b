//! The order in which a submission's cases run, and which of them are skipped.

use crate::exercise::{Case, Exercise};
use crate::model::{Finding, Judgement, Verdict};

/// One judgement for each case, in file order.
///
/// Visible cases run first, so that nothing from a hidden one can surface in them. Yet it is file
/// order that decides what is skipped, so the first pass is only a head start.
pub fn judge_all(exercise: &Exercise, mut judge: impl FnMut(&Case) -> Judgement) -> Vec<Judgement> {
    let cases = &exercise.cases;
    let most_timeouts = exercise.skip_after_timeouts.unwrap_or(usize::MAX);
    let mut early: Vec<Option<Judgement>> = vec![None; cases.len()];
    let mut timeouts = Streak::default();
    for (case, slot) in cases
        .iter()
        .zip(&mut early)
        .filter(|(case, _)| !case.hidden)
    {
        if timeouts.0 < most_timeouts {
            *slot = Some(timeouts.count(judge(case)));
        }
    }
    let mut timeouts = Streak::default();
    let settle = |(case, early): (&Case, Option<Judgement>)| {
        if !case.check.runs_program() {
            // Timeouts are no reason to skip what runs nothing.
            early.unwrap_or_else(|| judge(case))
        } else if timeouts.0 < most_timeouts {
            timeouts.count(early.unwrap_or_else(|| judge(case)))
        } else {
            Finding::SkippedAfterTimeouts {
                timeouts: most_timeouts,
            }
            .into()
        }
    };
    cases.iter().zip(early).map(settle).collect()
}

/// Timeouts in a row.
#[derive(Default)]
struct Streak(usize);

impl Streak {
    fn count(&mut self, judgement: Judgement) -> Judgement {
        self.0 = if judgement.verdict() == Verdict::Timeout {
            self.0 + 1
        } else {
            0
        };
        judgement
    }
}
