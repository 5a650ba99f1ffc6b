//! Compares what a call returned with a value from an exercise.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::model::{Tolerance, Type, Value};

/// By how much two right calculations of a value of this type may differ.
pub fn rounding_error(of_value: &Type) -> Tolerance {
    let is_single = |part: &&Type| part.is_called("Float") || part.name.starts_with("float[");
    Tolerance {
        relative: if of_value.parts().iter().any(is_single) {
            1e-6
        } else {
            1e-11
        },
        ..Tolerance::default()
    }
}

/// Text is never a number, and a set matches a list in any order.
pub fn same_value(expected: &Value, actual: &Value, tolerance: Option<Tolerance>) -> bool {
    let same = |expected: &Value, actual: &Value| same_value(expected, actual, tolerance);
    match (expected, actual) {
        (Value::Number(expected), Value::Number(actual)) => {
            same_number(expected, actual, tolerance)
        }
        (Value::List(expected), Value::List(actual)) => {
            expected.len() == actual.len()
                && expected
                    .iter()
                    .zip(actual)
                    .all(|(one, other)| same(one, other))
        }
        (Value::List(expected), Value::Set(actual)) => pair_off(expected, actual, same),
        (Value::Map(expected), Value::Map(actual)) => {
            pair_off(expected, actual, |(key, one), (own, other)| {
                key == own && same(one, other)
            })
        }
        (Value::Text(expected), Value::Text(actual)) => expected.nfc().eq(actual.nfc()),
        (Value::Truth(_), _) => expected == actual,
        _ => false,
    }
}

fn pair_off<T>(expected: &[T], actual: &[T], same: impl Fn(&T, &T) -> bool) -> bool {
    let mut left = actual.iter().collect_vec();
    let mut take = |one| {
        left.iter()
            .position(|other| same(one, other))
            .map(|at| left.swap_remove(at))
    };
    expected.len() == actual.len() && expected.iter().all(|one| take(one).is_some())
}

/// Two whole numbers have to be equal in every digit.
fn same_number(expected: &str, actual: &str, tolerance: Option<Tolerance>) -> bool {
    let is_whole = |number: &str| {
        number
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'-')
    };
    match (expected.parse::<f64>(), actual.parse::<f64>()) {
        _ if is_whole(expected) && is_whole(actual) => expected == actual,
        // No error is small beside zero, yet a sum such as 0.1 + 0.2 - 0.3 has one.
        (Ok(0.0), Ok(actual))
            if tolerance.is_some_and(|own| actual.abs() <= own.relative.min(1e-6) / 10.0) =>
        {
            true
        }
        (Ok(expected), Ok(actual)) if expected.is_finite() => {
            expected == actual
                || tolerance.is_some_and(|tolerance| tolerance.allows(expected, actual))
        }
        (Ok(expected), Ok(actual)) => expected == actual || (expected.is_nan() && actual.is_nan()),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn number(text: &str) -> Value {
        Value::Number(text.to_owned())
    }

    fn any_value() -> impl Strategy<Value = Value> {
        let leaf = prop_oneof![
            any::<bool>().prop_map(Value::Truth),
            any::<i64>().prop_map(|whole| number(&whole.to_string())),
            "[a1]{0,2}".prop_map(Value::Text),
        ];
        leaf.prop_recursive(3, 12, 3, |inner| {
            prop::collection::vec(inner, 0..3).prop_map(Value::List)
        })
    }

    #[test]
    fn numbers_count_by_their_value() {
        for (expected, actual, tolerance, is_same) in [
            ("3", "3.0", None, true),
            ("0.0", "-0.0", None, true),
            ("inf", "Infinity", None, true),
            ("NaN", "nan", None, true),
            ("0.3", "0.30000000000000004", None, false),
            ("0.3", "0.30000000000000004", Some(1e-9), true),
            ("9007199254740993", "9007199254740992", Some(0.1), false),
            ("inf", "1.0", Some(0.1), false),
            ("1.0", "NaN", Some(0.1), false),
        ] {
            assert_eq!(
                same_value(
                    &number(expected),
                    &number(actual),
                    tolerance.map(Tolerance::both)
                ),
                is_same,
                "{expected} {actual}"
            );
        }
    }

    proptest! {
            #![proptest_config(crate::seeded_properties())]

            #[test]
            fn without_fractions_only_equal_values_are_the_same(one in any_value(), other in any_value()) {
                prop_assert!(same_value(&one, &one, None));
                prop_assert_eq!(same_value(&one, &other, Some(Tolerance::both(0.5))), one == other);
            }

            #[test]
            fn only_a_set_may_have_another_order(items in prop::collection::vec(any_value(), 0..4)) {
                let expected = Value::List(items.clone());
    let reversed = items.iter().rev().cloned().collect_vec();
                prop_assert_eq!(same_value(&expected, &Value::List(reversed.clone()), None), items == reversed);
                prop_assert!(same_value(&expected, &Value::Set(reversed), None));
            }
        }
}
