//! The order in which a submission's cases run, and which of them are skipped.

use crate::judge::Panel;
use crate::model::{Case, Check, Exercise, Finding, Judgement, Verdict};
use crate::runner::{Program, Rejection};

/// One judgement for each case, in file order.
pub fn judge_all(exercise: &Exercise, panel: &Panel, program: &mut Program) -> Vec<Judgement> {
    in_order(
        &exercise.cases,
        exercise.skip_after_timeouts.unwrap_or(usize::MAX),
        |case| judge_one(case, panel, program),
    )
}

pub fn judge_one(case: &Case, panel: &Panel, program: &mut Program) -> Judgement {
    program
        .decide(case, |program| panel.judge(case, program))
        .unwrap_or_else(|stop| Rejection::from(stop).finding.into())
}

/// Visible cases run first, so that nothing from a hidden one can surface in them. Yet it is file
/// order that decides what is skipped, so the first pass is only a head start.
fn in_order(
    cases: &[Case],
    most_timeouts: usize,
    mut judge: impl FnMut(&Case) -> Judgement,
) -> Vec<Judgement> {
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
        if let Check::Rule(_) = case.check {
            // A rule runs nothing, so timeouts are no reason to skip it.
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
