//! Guesses why a case failed. A wrong guess sends a beginner astray, so in doubt there is none.

mod extras;
mod numbers;
mod signs;
mod spelling;
#[cfg(test)]
mod tests;

use crate::model::{
    CaseResult, CompilerReport, Diagnosis, Expectation, Feed, Finding, Judged, Run, Setup,
};
use crate::runner::Program;
use crate::runtime::Runtime;

/// Longer output differs in too many ways for one guess.
const LONGEST_OUTPUT: usize = 1 << 16;
/// Each line costs a wait in a second run.
const MOST_LINES_FED: usize = 50;

/// What a failure shows by itself, whichever judge found it.
pub fn diagnose(case: &CaseResult, judged: &Judged, runtime: &dyn Runtime) -> Option<Diagnosis> {
    let finding = case.finding.as_ref()?;
    let in_language = |log: &str| runtime.diagnose(finding, log, &judged.sources);
    match (finding, &judged.compiler) {
        (Finding::CompileError { .. }, Some(CompilerReport { errors, log })) => {
            let message = errors.first().map_or(log, |error| &error.message);
            in_language(log).or_else(|| signs::read(signs::OF_COMPILERS, message))
        }
        (Finding::Crashed { error, .. }, _) => {
            in_language(&trace(case)).or_else(|| signs::read(signs::OF_CRASHES, error))
        }
        (
            Finding::ExitCode {
                expected: 0,
                output_matched: true,
                ..
            },
            _,
        ) => Some(Diagnosis::ErrorExit),
        _ => in_language(""),
    }
}

/// The program that works when a person types, and fails when its input comes at once.
///
/// The source only raises the suspicion. The proof is a run that `passes` when it is fed line by line.
pub(super) fn has_several_readers(
    program: &mut Program,
    setup: &Setup,
    passes: impl Fn(&Run) -> bool,
) -> bool {
    let lines = setup.stdin.trim_ascii_end().split(|&byte| byte == b'\n');
    let by_lines = || Setup {
        feed: Feed::Lines,
        ..setup.clone()
    };
    setup.feed == Feed::All
        && (2..=MOST_LINES_FED).contains(&lines.count())
        && program.runtime().may_open_input_twice(&program.own_files())
        && program.run(&by_lines()).is_ok_and(|run| passes(&run))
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
