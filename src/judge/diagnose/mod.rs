//! Guesses why a case failed. A wrong guess sends a beginner astray, so in doubt there is none.

mod cause_finder;
mod extras;
mod numbers;
mod signs;
mod spelling;
#[cfg(test)]
mod tests;
mod versions;
mod wording;

pub use self::cause_finder::CauseFinder;
use self::signs::Signs;
use crate::exercise::Case;
use crate::model::{
    CaseResult, Compare, Comparison, CompilerReport, Diagnosis, Expectation, Feed, File, Finding,
    Judged, Run, Setup, Spot,
};
use crate::runner::Program;
use crate::runtime::workdir::paths_in;
use crate::runtime::{Clues, Runtime};

/// Longer output differs in too many ways for one guess.
const LONGEST_OUTPUT: usize = 1 << 16;
/// Each line costs a wait in a second run.
const MOST_LINES_FED: usize = 50;

/// What a failure shows by itself, whichever judge found it, with its line unless the failure has one itself.
pub fn diagnose(
    result: &CaseResult,
    case: &Case,
    judged: &Judged,
    program: &Program,
) -> Option<(Diagnosis, Option<Spot>)> {
    let setup = match case.check.expectation() {
        Some(expectation) => &expectation.prepare(&case.setup),
        None => &case.setup,
    };
    let (diagnosis, spot) = read_signs(result, setup, judged, program.runtime())?;
    if diagnosis == Diagnosis::ReadPastEnd && setup.stdin.is_empty() && !setup.args.is_empty() {
        return Some((Diagnosis::InputForArguments, spot));
    }
    Some((versions::completed(diagnosis, program)?, spot))
}

fn read_signs(
    case: &CaseResult,
    setup: &Setup,
    judged: &Judged,
    runtime: &dyn Runtime,
) -> Option<(Diagnosis, Option<Spot>)> {
    let finding = case.finding.as_ref()?;
    let files = Vec::from_iter(
        judged
            .sources
            .iter()
            .map(|source| File::new(&source.path, source.text.clone())),
    );
    let input = Vec::from_iter(
        String::from_utf8_lossy(&setup.stdin)
            .lines()
            .map(str::to_owned),
    );
    let read = |signs: &Signs, message: &str, log: &str, spot: Option<Spot>| {
        let line = spot
            .and_then(|spot| spot.code(&judged.sources))
            .unwrap_or_default();
        let clues = Clues {
            log,
            line,
            input: &input,
            sources: &files,
        };
        runtime
            .diagnose(finding, &clues)
            .or_else(|| Some((signs.read(message, line)?, None)))
    };
    match (finding, &judged.compiler) {
        (Finding::CompileError { .. }, Some(CompilerReport { errors, log })) => {
            match errors.first() {
                Some(error) => read(
                    &signs::OF_COMPILERS,
                    &error.message,
                    log,
                    Spot::among(&judged.sources, &error.file, error.line),
                ),
                None => read(&signs::OF_COMPILERS, log, log, None),
            }
        }
        (Finding::NoMain, _) => read(&signs::OF_COMPILERS, "", "", None),
        _ if finding.is_misfit() => read(&signs::OF_COMPILERS, "", "", None),
        (Finding::Crashed { error, .. }, _) => {
            let is_named = |path: &str| {
                error.contains(path) && error.contains("No such file")
                    || error.ends_with(&format!("NoSuchFileException: {path}"))
            };
            let is_given = |path: &str| setup.files.iter().any(|file| file.path == path);
            let is_read_too_early = |path: &&String| {
                is_named(path) && !is_given(path) && error.contains(&format!("'{path}'"))
            };
            if let Some(path) = setup.collects.iter().find(is_read_too_early) {
                return Some((Diagnosis::NotOpenedForWriting { path: path.clone() }, None));
            }
            let mut paths = files
                .iter()
                .flat_map(paths_in)
                .filter(|(path, _)| !setup.files.is_empty() && is_named(path));
            let trace = trace(case);
            match paths.next() {
                Some((path, _)) => Some((cause_finder::other_path(path, setup), None)),
                None => read(
                    &signs::OF_CRASHES,
                    error,
                    trace,
                    Spot::in_trace(trace, &judged.sources).into_iter().next(),
                ),
            }
        }
        (
            Finding::ExitCode {
                expected: 0,
                output_matched: true,
                ..
            },
            _,
        ) => Some((Diagnosis::ErrorExit, None)),
        _ => None,
    }
}

/// Finds the reader of a program that works when a person types, and fails when its input comes at once.
///
/// The source only raises the suspicion. The proof is a run that `passes` when it is fed line by line.
pub(super) fn second_reader(
    program: &mut Program,
    setup: &Setup,
    passes: impl Fn(&Run) -> bool,
) -> Option<Spot> {
    let lines = setup.stdin.trim_ascii_end().split(|&byte| byte == b'\n');
    if setup.feed != Feed::All || !(2..=MOST_LINES_FED).contains(&lines.count()) {
        return None;
    }
    let spot = program.runtime().second_reader(program.own_files())?;
    let by_lines = Setup {
        feed: Feed::Lines,
        ..setup.clone()
    };
    program
        .run(&by_lines)
        .is_ok_and(|run| passes(&run))
        .then_some(spot)
}

/// Whether the text that belongs into a file went to the screen.
pub(super) fn printed_a_file(expectation: &Expectation, finding: &Finding, run: &Run) -> bool {
    let (Finding::FileMissing { file } | Finding::FileDiffers { file, .. }) = finding else {
        return false;
    };
    let printed = run.stdout.trim_ascii();
    let is_printed = |due: &File| due.path == *file && due.bytes.trim_ascii() == printed;
    let is_empty = run.file(file).is_none_or(<[u8]>::is_empty);
    is_empty
        && !printed.is_empty()
        && expectation.stdout.is_none()
        && expectation.writes.iter().any(is_printed)
}

/// For a run that ended normally, and did not print what was expected.
pub(super) fn wrong_output(
    expectation: &Expectation,
    finding: &Finding,
    setup: &Setup,
    run: &Run,
) -> Option<Diagnosis> {
    let is_about_a_file = matches!(finding, Finding::FileDiffers { .. });
    if matches!(
        finding,
        Finding::FileMissing { .. } | Finding::StderrMissing { .. }
    ) || is_about_a_file && run.stdout.is_empty()
    {
        return None;
    }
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
        Some(expected) => {
            let Comparison {
                mode, tolerance, ..
            } = expectation.comparison;
            // What the case lets pass is not why it failed.
            let is_allowed = |diagnosis: &Diagnosis| match diagnosis {
                Diagnosis::LinesSwapped | Diagnosis::NumbersSwapped => mode == Compare::AnyOrder,
                Diagnosis::DecimalPlaces => tolerance.is_some(),
                _ => false,
            };
            difference(
                &text(expected)?,
                &printed,
                &text(&setup.stdin).unwrap_or_default(),
            )
            .filter(|diagnosis| !is_allowed(diagnosis))
        }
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

fn trace(case: &CaseResult) -> &str {
    let stderr = case.printed().and_then(|printed| printed.stderr.as_ref());
    stderr.map_or("", |stderr| stderr.lines.text())
}
