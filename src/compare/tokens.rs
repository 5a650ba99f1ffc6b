//! The `tokens` comparison: word by word, with a tolerance for decimal numbers.

use lazy_regex::{BytesRegex, Lazy, bytes_lazy_regex};

use super::piece::{quote, same};
use crate::model::{Comparison, Finding};

/// As in `x=0.33,`. A word with more numbers, such as a date or a version, is only text.
static NUMBER_IN_WORD: Lazy<BytesRegex> =
    bytes_lazy_regex!(r"(?-u)^(\D*?)([-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)(\D*)$");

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
    let is_same = |expected, actual| same(expected, actual, comparison.ignore_case);
    let is_close_inside = |tolerance| {
        let parts = |word| Some(NUMBER_IN_WORD.captures(word)?.extract().1);
        parts(expected).zip(parts(actual)).is_some_and(
            |([before, number, after], [start, printed, end])| {
                is_same(before, start)
                    && is_same(after, end)
                    && is_close(number, printed, tolerance)
            },
        )
    };
    is_same(expected, actual)
        || comparison.tolerance.is_some_and(|tolerance| {
            is_close(expected, actual, tolerance) || is_close_inside(tolerance)
        })
}

/// A whole number is a count or an index, so it has to be exact.
fn is_close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    let is_decimal = expected.iter().any(|byte| b".eE".contains(byte));
    let (true, Some(expected), Some(actual)) = (is_decimal, finite(expected), finite(actual))
    else {
        return false;
    };
    is_within(expected, actual, tolerance)
}

pub fn is_within(expected: f64, actual: f64, tolerance: f64) -> bool {
    // 1.1 - 1.0 is a little more than 0.1 in binary, yet it is within a tolerance of 0.1.
    let rounding = 4.0 * f64::EPSILON * expected.abs();
    (expected - actual).abs()
        <= tolerance * expected.abs().max(1.0) * (1.0 + 4.0 * f64::EPSILON) + rounding
}

fn finite(word: &[u8]) -> Option<f64> {
    str::from_utf8(word)
        .ok()?
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}
