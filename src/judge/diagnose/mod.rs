//! Guesses why a case failed. A wrong guess sends a beginner astray, so in doubt there is none.

mod code;
mod crash;
mod extras;
mod numbers;
mod readers;
mod spelling;
#[cfg(test)]
mod tests;

pub(super) use readers::has_several_readers;

use crate::model::{CaseResult, Diagnosis, Expectation, Finding, Run, Setup, SubmissionResult};

/// Longer output differs in too many ways for one guess.
const LONGEST_OUTPUT: usize = 1 << 16;

/// Adds what can be told from the results alone, whichever judge found the failure.
pub fn diagnose(submission: &mut SubmissionResult) {
    let in_build = code::of_build(submission);
    let in_code = std::cell::LazyCell::new(|| code::of_sources(&submission.sources));
    for case in &mut submission.cases {
        let diagnosis = match &case.finding {
            Some(Finding::CompileError { .. } | Finding::NoMain) => in_build.clone(),
            Some(Finding::Crashed { error, .. }) => {
                crash::diagnose(error, &trace(case), &submission.sources)
            }
            Some(Finding::ExitCode {
                expected: 0,
                output_matched: true,
                ..
            }) => Some(Diagnosis::ErrorExit),
            Some(Finding::LineDiffers { .. } | Finding::WordDiffers { .. }) => (*in_code).clone(),
            _ => None,
        };
        if let Some(diagnosis) = diagnosis {
            case.evidence
                .get_or_insert_default()
                .diagnosis
                .get_or_insert(diagnosis);
        }
    }
}

/// For a run that ended normally, and did not print what was expected.
pub(super) fn wrong_output(
    expectation: &Expectation,
    setup: &Setup,
    run: &Run,
) -> Option<Diagnosis> {
    if run.stdout.trim_ascii().is_empty()
        && crate::compare::check(expectation, run.stderr.as_bytes()).is_none()
        && !run.stderr.is_empty()
    {
        return Some(Diagnosis::WrongStream);
    }
    if run.stdout.is_empty() {
        return Some(Diagnosis::NoOutput);
    }
    let text = |bytes: &[u8]| {
        let text = str::from_utf8(bytes)
            .ok()
            .filter(|text| text.len() <= LONGEST_OUTPUT)?;
        Some(if expectation.comparison.ignore_case {
            text.to_lowercase()
        } else {
            text.to_owned()
        })
    };
    let printed = text(&run.stdout)?;
    match &expectation.stdout {
        // With `stdout` and `contains` together, the whole output may well be as expected.
        Some(_) if crate::compare::difference(expectation, &run.stdout).is_none() => None,
        Some(expected) => difference(
            &text(expected)?,
            &printed,
            &text(&setup.stdin).unwrap_or_default(),
        ),
        None => spelling::of_missing_text(expectation, &printed),
    }
}

/// Each guess has to account for the whole difference. The narrowest are tried first.
fn difference(expected: &str, printed: &str, input: &str) -> Option<Diagnosis> {
    if expected != printed && expected.trim_end_matches('\n') == printed.trim_end_matches('\n') {
        return Some(Diagnosis::FinalLineBreak);
    }
    let [expected, printed] = [expected, printed].map(|text| {
        let lines: Vec<&str> = text.trim_end().lines().map(str::trim_end).collect();
        lines.join("\n")
    });
    spelling::diagnose(&expected, &printed)
        .or_else(|| numbers::diagnose(&expected, &printed))
        .or_else(|| extras::diagnose(&expected, &printed, input))
}

fn trace(case: &CaseResult) -> String {
    let stderr = case.printed().and_then(|printed| printed.stderr.as_ref());
    stderr
        .map(|stderr| stderr.lines.join("\n"))
        .unwrap_or_default()
}
