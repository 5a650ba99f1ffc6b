//! Repeats cases that chance may have decided. One whose points then differ is left to a person.

use itertools::Itertools;

use crate::exercise::Case;
use crate::model::{Finding, Judgement};

/// For a program whose code names a source of chance, and for one that was seen to vary.
const REPEATS_IF_SUSPECT: usize = 5;
const REPEATS_IF_VARYING: usize = 20;
/// The share of a case's time limit after which its repeats stop.
const MOST_TIME: f64 = 0.9;
/// The share of its time limit from which a pass may be luck.
const CLOSE_CALL: f64 = 0.75;

/// `judge` has to remember what it has judged.
pub fn confirm(
    cases: &[Case],
    judgements: &mut [Judgement],
    is_suspect: bool,
    mut judge: impl FnMut(&Case) -> Judgement,
) {
    let judged = cases.iter().zip(judgements);
    let repeatable = judged.filter(|(case, judgement)| {
        // A run that slept too long has been repeated already.
        let has_slept = matches!(judgement.finding, Some(Finding::WallTime { .. }));
        case.check.is_repeatable(is_suspect)
            && judgement.usage.is_some()
            && !judgement.verdict().is_open()
            && !has_slept
    });
    let mut repeatable = repeatable
        .sorted_by_key(|(case, _)| case.hidden)
        .collect_vec();

    // One failure is tried again in any program, for the sources of chance that nobody has listed.
    let first_failure = repeatable
        .iter()
        .position(|(_, judgement)| judgement.finding.is_some());
    let mut varies = false;
    for (index, (case, judgement)) in repeatable.iter_mut().enumerate() {
        let is_close = judgement.finding.is_none() && share_of_time(case, judgement) > CLOSE_CALL;
        let repeats = match is_suspect {
            true => REPEATS_IF_SUSPECT,
            false => usize::from(is_close || first_failure == Some(index)),
        };
        varies |= repeat(case, judgement, repeats, &mut judge);
    }
    for (case, judgement) in repeatable.into_iter().filter(|_| varies) {
        repeat(case, judgement, REPEATS_IF_VARYING, &mut judge);
    }
}

/// Returns whether any run went otherwise than the first, even if to the same points.
fn repeat(
    case: &Case,
    first: &mut Judgement,
    repeats: usize,
    judge: &mut impl FnMut(&Case) -> Judgement,
) -> bool {
    let points =
        |judgement: &Judgement| judgement.finding.as_ref().map(|_| judgement.partial_credit);
    let mut varies = false;
    let mut spent = 0.0;
    for repetition in 1..=repeats {
        if spent > MOST_TIME || first.verdict().is_open() {
            break;
        }
        tracing::info!(
            "running {:?} again, to see whether chance has decided it",
            case.name
        );
        let mut again = case.clone();
        again.setup.repetition = repetition;
        let next = judge(&again);
        spent += share_of_time(case, &next);
        varies |= (&next.finding, &next.evidence) != (&first.finding, &first.evidence);
        if next.verdict().is_open() {
            *first = next;
        } else if points(&next) != points(first) {
            let failed = if first.finding.is_some() {
                first.clone()
            } else {
                next
            };
            *first = Judgement {
                finding: Some(Finding::Unsteady),
                ..failed
            };
        }
    }
    varies
}

fn share_of_time(case: &Case, judgement: &Judgement) -> f64 {
    let cpu_ms = judgement.usage.as_ref().map_or(0, |usage| usage.cpu_ms);
    cpu_ms as f64 / 1000.0 / case.setup.limits.cpu.as_secs_f64()
}
