//! The `tokens` comparison: word by word, with a tolerance for decimal numbers.

use itertools::Itertools;
use lazy_regex::{BytesRegex, Lazy, bytes_lazy_regex};

use super::piece::{quote, same};
use crate::model::{Comparison, Finding, Tolerance};

static NUMBER: Lazy<BytesRegex> = bytes_lazy_regex!(r"(?-u)[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?");
/// A word with a date or a version is only text.
static DOTTED: Lazy<BytesRegex> = bytes_lazy_regex!(r"(?-u)\d\.\d+\.\d");

pub fn compare(expected: &[u8], actual: &[u8], comparison: Comparison) -> Option<Finding> {
    let mut printed = words(actual);
    for (index, (expected_line, expected)) in words(expected).enumerate() {
        match printed.next() {
            Some((_, word)) if agree(expected, word, comparison) => {}
            Some((line, word)) => {
                return Some(Finding::WordDiffers {
                    line,
                    expected: quote(expected),
                    actual: quote(word),
                });
            }
            None if index == 0 => {
                return Some(Finding::NoOutput {
                    expected: quote(expected),
                });
            }
            None => {
                return Some(Finding::OutputEndsEarly {
                    line: expected_line,
                    expected: quote(expected),
                });
            }
        }
    }
    printed.next().map(|(line, word)| Finding::ExtraOutput {
        line,
        actual: quote(word),
    })
}

/// Each word with the number of its line.
fn words(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    (1..)
        .zip(text.split(|&byte| byte == b'\n'))
        .flat_map(|(number, line)| {
            line.split(u8::is_ascii_whitespace)
                .filter(|word| !word.is_empty())
                .map(move |word| (number, word))
        })
}

fn agree(expected: &[u8], actual: &[u8], comparison: Comparison) -> bool {
    let is_same = |expected, actual| same(expected, actual, comparison);
    let is_close_inside = |tolerance| {
        let [numbers, printed] = [expected, actual].map(|word| {
            NUMBER
                .find_iter(word)
                .map(|found| found.as_bytes())
                .collect_vec()
        });
        numbers.len() == printed.len()
            && !DOTTED.is_match(expected)
            && NUMBER
                .split(expected)
                .zip(NUMBER.split(actual))
                .all(|(one, other)| is_same(one, other))
            && numbers
                .iter()
                .zip(printed)
                .all(|(number, printed)| *number == printed || is_close(number, printed, tolerance))
    };
    is_same(expected, actual)
        || comparison.tolerance.is_some_and(|tolerance| {
            is_close(expected, actual, tolerance) || is_close_inside(tolerance)
        })
}

/// A whole number is a count or an index, so it has to be exact.
fn is_close(expected: &[u8], actual: &[u8], tolerance: Tolerance) -> bool {
    let is_decimal = expected.iter().any(|byte| b".eE".contains(byte));
    match (finite(expected), finite(actual)) {
        (Some(expected), Some(actual)) if is_decimal => tolerance.allows(expected, actual),
        _ => [expected, actual]
            .iter()
            .all(|number| matches!(*number, b"0" | b"-0")),
    }
}

fn finite(word: &[u8]) -> Option<f64> {
    str::from_utf8(word)
        .ok()?
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}
