//! The comparisons that go line by line: `lines` and `exact`.

use itertools::Itertools;

use super::piece::{QUOTED, key, quote, same};
use crate::model::{Comparison, Finding};
use crate::text::{clip, escape_invalid};

pub fn compare_trimmed(expected: &[u8], actual: &[u8], comparison: Comparison) -> Option<Finding> {
    compare(&trimmed_lines(expected), &trimmed_lines(actual), comparison)
}

pub fn compare_exactly(expected: &[u8], actual: &[u8], comparison: Comparison) -> Option<Finding> {
    let [expected, actual] = [expected, actual].map(|text| {
        text.split_inclusive(|&byte| byte == b'\n')
            .collect::<Vec<_>>()
    });
    compare(&expected, &actual, comparison)
}

/// The line that the finding names is in the expected output if one is missing, and else in the actual.
pub fn compare_in_any_order(
    expected: &[u8],
    actual: &[u8],
    comparison: Comparison,
) -> Option<Finding> {
    let [expected, actual] = [expected, actual].map(trimmed_lines);
    let first_unmatched = |lines: &[&[u8]], others: &[&[u8]]| {
        let mut left = others.iter().map(|line| key(line, comparison)).counts();
        let mut is_matched = |line| {
            left.get_mut(&key(line, comparison))
                .filter(|count| **count > 0)
                .map(|count| *count -= 1)
                .is_some()
        };
        let index = lines.iter().position(|line| !is_matched(line))?;
        Some((index + 1, quote(lines[index])))
    };
    let missing = first_unmatched(&expected, &actual)
        .map(|(line, expected)| Finding::LineMissing { line, expected });
    missing.or_else(|| {
        first_unmatched(&actual, &expected)
            .map(|(line, actual)| Finding::LineExtra { line, actual })
    })
}

/// Without CR and blanks at their ends, and without the empty ones at the end of the text.
pub fn trimmed_lines(text: &[u8]) -> Vec<&[u8]> {
    let mut lines: Vec<&[u8]> = text.split(|&byte| byte == b'\n').map(trim_end).collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines
}

fn trim_end(mut line: &[u8]) -> &[u8] {
    while let [rest @ .., b' ' | b'\t' | b'\r'] = line {
        line = rest;
    }
    line
}

fn compare(expected: &[&[u8]], actual: &[&[u8]], comparison: Comparison) -> Option<Finding> {
    let equal = expected
        .iter()
        .zip(actual)
        .take_while(|(one, other)| same(one, other, comparison))
        .count();
    let line = equal + 1;
    // Quoting an empty line would say nothing, so the next one with text stands in.
    let first_text = |lines: &[&[u8]]| {
        let offset = lines[equal..]
            .iter()
            .position(|line| !line.is_empty())
            .unwrap_or(0);
        (line + offset, quote(lines[equal + offset]))
    };
    match (expected.get(equal), actual.get(equal)) {
        (None, None) => None,
        (Some(_), None) if actual.is_empty() => Some(Finding::NoOutput {
            expected: first_text(expected).1,
        }),
        (Some(_), None) => {
            let (line, expected) = first_text(expected);
            Some(Finding::OutputEndsEarly { line, expected })
        }
        (None, Some(_)) => {
            let (line, actual) = first_text(actual);
            Some(Finding::ExtraOutput { line, actual })
        }
        (Some(expected), Some(actual)) => {
            let [expected, actual] =
                around_difference([expected, actual].map(|line| escape_invalid(line)));
            Some(Finding::LineDiffers {
                line,
                expected,
                actual,
            })
        }
    }
}

/// Cuts two long lines so that their first difference stays in view.
fn around_difference(lines: [String; 2]) -> [String; 2] {
    let equal = lines[0]
        .chars()
        .zip(lines[1].chars())
        .take_while(|(one, other)| one == other)
        .count();
    lines.map(|line| {
        if equal < QUOTED - 10 {
            return clip(&line, QUOTED);
        }
        let rest: String = line.chars().skip(equal - QUOTED / 2).collect();
        format!("…{}", clip(&rest, QUOTED))
    })
}
