//! Compares output with what was expected. Pure functions: no files, no processes.

mod lines;
mod search;
mod tokens;

use crate::model::{Compare, Expectation, Finding};
use crate::text::{clip, escape_invalid};

/// How much of a line a finding quotes.
const QUOTED: usize = 80;

/// The first way in which `output` falls short, if any.
pub fn check(expectation: &Expectation, output: &[u8]) -> Option<Finding> {
    difference(expectation, output).or_else(|| search::check(expectation, output))
}

/// How `output` differs from the whole expected output, if there is one.
pub fn difference(expectation: &Expectation, output: &[u8]) -> Option<Finding> {
    let (expected, comparison) = (expectation.stdout.as_ref()?, expectation.comparison);
    match comparison.mode {
        Compare::Lines => lines::compare_trimmed(expected, output, comparison.ignore_case),
        Compare::Exact => lines::compare_exactly(expected, output, comparison.ignore_case),
        Compare::Tokens => tokens::compare(expected, output, comparison),
    }
}

fn same(expected: &[u8], actual: &[u8], ignore_case: bool) -> bool {
    let lower = |bytes| str::from_utf8(bytes).map(str::to_lowercase);
    expected == actual
        || (ignore_case
            && matches!((lower(expected), lower(actual)), (Ok(one), Ok(other)) if one == other))
}

fn quote(bytes: &[u8]) -> String {
    clip(&escape_invalid(bytes), QUOTED)
}

#[cfg(test)]
mod tests;
