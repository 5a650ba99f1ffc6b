//! Compares output with what was expected. Pure functions: no files, no processes.

mod lines;
mod piece;
mod search;
mod tokens;
mod types;
mod values;

pub use self::types::{TypeFit, fit_with_reference, is_matched_loosely, is_of_type};
pub use search::{SOUGHT, sought};
pub use values::{rounding_error, same_value};

use crate::model::{Compare, Comparison, Expectation, File, Finding, Run};

/// The first way in which `output` falls short, if any.
pub fn check(expectation: &Expectation, output: &[u8]) -> Option<Finding> {
    difference(expectation, output).or_else(|| search::check(expectation, output))
}

/// How `output` differs from the whole expected output, if there is one.
pub fn difference(expectation: &Expectation, output: &[u8]) -> Option<Finding> {
    compare(expectation.stdout.as_ref()?, output, expectation.comparison)
}

/// Like [`check`], with stderr and the files too.
pub fn check_run(expectation: &Expectation, run: &Run) -> Option<Finding> {
    let Expectation {
        stderr_contains,
        writes,
        comparison,
        ..
    } = expectation;
    let in_stderr = || search::missing(stderr_contains, &run.stderr, *comparison);
    difference(expectation, &expectation.seen(run))
        .or_else(|| search::check(expectation, &run.stdout))
        .or_else(|| {
            in_stderr().map(|text| Finding::StderrMissing {
                text: piece::quote(text.as_bytes()),
            })
        })
        .or_else(|| {
            writes
                .iter()
                .find_map(|file| check_file(file, run, *comparison))
        })
}

fn check_file(expected: &File, run: &Run, comparison: Comparison) -> Option<Finding> {
    let file = expected.path.clone();
    let Some(written) = run.file(&file) else {
        return Some(Finding::FileMissing { file });
    };
    let difference = Box::new(compare(&expected.bytes, written, comparison)?);
    Some(Finding::FileDiffers { file, difference })
}

pub fn compare(expected: &[u8], actual: &[u8], comparison: Comparison) -> Option<Finding> {
    match comparison.mode {
        Compare::Lines => lines::compare_trimmed(expected, actual, comparison),
        Compare::Exact => lines::compare_exactly(expected, actual, comparison),
        Compare::AnyOrder => lines::compare_in_any_order(expected, actual, comparison),
        Compare::Tokens => tokens::compare(expected, actual, comparison),
    }
}

#[cfg(test)]
mod tests;
