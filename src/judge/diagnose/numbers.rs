//! The right text around the wrong numbers.

use itertools::Itertools;
use lazy_regex::{Lazy, Regex, lazy_regex};

use crate::model::Diagnosis;

static NUMBER: Lazy<Regex> = lazy_regex!(r"-?[0-9]+(?:[.,][0-9]+)?");

/// Whether it accounts for an expected number and a printed one.
type Explains = fn(&str, &str) -> Option<bool>;

const GUESSES: [(Explains, Diagnosis); 6] = [
    (has_other_separator, Diagnosis::DecimalComma),
    (has_lost_its_fraction, Diagnosis::IntegerDivision),
    (is_rounded_otherwise, Diagnosis::DecimalPlaces),
    (has_overflowed, Diagnosis::Overflow),
    (
        |expected, printed| Some(whole(expected)? - whole(printed)? == 1),
        Diagnosis::OffByOne,
    ),
    (
        |expected, printed| Some(whole(printed)? - whole(expected)? == 1),
        Diagnosis::OffByOne,
    ),
];

pub fn diagnose(expected: &str, printed: &str) -> Option<Diagnosis> {
    if !NUMBER.split(expected).eq(NUMBER.split(printed)) {
        return None;
    }
    let [expected, printed] = [expected, printed]
        .map(|text| Vec::from_iter(NUMBER.find_iter(text).map(|found| found.as_str())));
    if expected.iter().counts() == printed.iter().counts() {
        return Some(Diagnosis::NumbersSwapped);
    }
    let differing = || {
        expected
            .iter()
            .zip(&printed)
            .filter(|(one, other)| one != other)
    };
    let fits = |explains: Explains| {
        differing().all(|(expected, printed)| explains(expected, printed) == Some(true))
    };
    GUESSES
        .into_iter()
        .find_map(|(explains, diagnosis)| fits(explains).then_some(diagnosis))
}

fn has_other_separator(expected: &str, printed: &str) -> Option<bool> {
    Some(expected.replace(',', ".") == printed.replace(',', "."))
}

fn has_lost_its_fraction(expected: &str, printed: &str) -> Option<bool> {
    let expected = decimal(expected)?;
    Some(expected.fract() != 0.0 && decimal(printed)? == expected.trunc())
}

fn is_rounded_otherwise(expected: &str, printed: &str) -> Option<bool> {
    let [one, other] =
        [expected, printed].map(|number| number.split(['.', ',']).nth(1).map_or(0, str::len));
    let last_place = 0.1_f64.powi(one.min(other).try_into().ok()?);
    Some(one != other && (decimal(expected)? - decimal(printed)?).abs() <= last_place * 0.500_001)
}

fn has_overflowed(expected: &str, printed: &str) -> Option<bool> {
    let expected = whole(expected)?;
    let printed = whole(printed)?;
    Some(expected != printed && i128::from(expected as i32) == printed)
}

fn whole(number: &str) -> Option<i128> {
    number.parse::<i64>().ok().map(i128::from)
}

fn decimal(number: &str) -> Option<f64> {
    number.replace(',', ".").parse().ok()
}
