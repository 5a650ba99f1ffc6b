//! Compares output with what was expected. Pure functions: no files, no processes.

mod lines;
mod piece;
mod search;
mod tokens;
mod values;

pub use values::same_value;

use crate::model::{Compare, Expectation, Finding};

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

#[cfg(test)]
mod tests;
