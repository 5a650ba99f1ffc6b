//! Compares output with what was expected. Pure functions: no files, no processes.

mod edges;
mod lines;
mod piece;
mod search;
mod tokens;
mod typed_input;
mod types;
mod values;

use itertools::chain;

pub use self::edges::{Found, best_place, denies, is_number, place_of};
pub use self::search::{has_text, unclear};
pub use self::typed_input::holds_typed_input;
pub use self::types::{TypeFit, fit_with_reference, is_matched_loosely, is_of_type};
pub use self::values::{rounding_error, same_value};
use crate::model::{Compare, Comparison, Doubt, Expectation, File, Finding, JudgeFinding, Run};
use crate::text::without_look_alikes;

/// The first way in which `output` falls short, if any.
pub fn check(expectation: &Expectation, output: &[u8]) -> Option<Finding> {
    surest(chain(
        difference(expectation, output),
        search::check(expectation, output),
    ))
}

/// How `output` differs from the whole expected output, if there is one.
pub fn difference(expectation: &Expectation, output: &[u8]) -> Option<Finding> {
    compare(expectation.stdout.as_ref()?, output, expectation.comparison)
}

/// Like [`check`], with stderr and the files too.
pub fn check_run(expectation: &Expectation, run: &Run) -> Option<Finding> {
    let files = expectation.writes.iter();
    surest(chain!(
        difference(expectation, &expectation.seen(run)),
        search::check(expectation, &run.stdout),
        search::check_stderr(expectation, &run.stderr),
        files.filter_map(|file| check_file(file, run, expectation.comparison)),
    ))
}

/// A doubt only counts if nothing has failed for certain.
pub fn surest(findings: impl IntoIterator<Item = Finding>) -> Option<Finding> {
    let findings = findings.into_iter();
    findings.min_by_key(|finding| finding.verdict().is_open())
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
    let Some(difference) = compare_as_written(expected, actual, comparison) else {
        return only_relatively_close(expected, actual, comparison);
    };
    match differs_only_in_look_alikes(expected, actual, comparison) {
        true => Some(Doubt::LookAlike.into()),
        false => Some(difference),
    }
}

fn compare_as_written(expected: &[u8], actual: &[u8], comparison: Comparison) -> Option<Finding> {
    match comparison.mode {
        Compare::Lines => lines::compare_trimmed(expected, actual, comparison),
        Compare::Exact => lines::compare_exactly(expected, actual, comparison),
        Compare::AnyOrder => lines::compare_in_any_order(expected, actual, comparison),
        Compare::Tokens => tokens::compare(expected, actual, comparison),
    }
}

/// For output that is within the tolerance, the first number that may not be meant to be.
fn only_relatively_close(
    expected: &[u8],
    actual: &[u8],
    comparison: Comparison,
) -> Option<Finding> {
    let narrower = Comparison {
        tolerance: Some(comparison.tolerance?.narrowed()?),
        ..comparison
    };
    match compare_as_written(expected, actual, narrower)? {
        Finding::WordDiffers {
            expected, actual, ..
        } => Some(JudgeFinding::RelativelyClose { expected, actual }.into()),
        _ => None,
    }
}

/// Text that was pasted from a handout has curly quotes and the like, which nobody types.
fn differs_only_in_look_alikes(expected: &[u8], actual: &[u8], comparison: Comparison) -> bool {
    let plain = |bytes| without_look_alikes(str::from_utf8(bytes).ok()?);
    let Some(expected) = plain(expected) else {
        return false;
    };
    let actual = plain(actual).map_or(actual.to_vec(), String::into_bytes);
    compare_as_written(expected.as_bytes(), &actual, comparison).is_none()
}

#[cfg(test)]
mod tests;
