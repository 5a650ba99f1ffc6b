use proptest::prelude::*;

use super::*;
use crate::model::{Comparison, Pattern};

fn differs(
    mode: Compare,
    tolerance: Option<f64>,
    expected: impl AsRef<[u8]>,
    actual: impl AsRef<[u8]>,
) -> Option<Finding> {
    let comparison = Comparison {
        mode,
        tolerance: tolerance.map(crate::model::Tolerance::both),
        ..Comparison::default()
    };
    let expectation = Expectation {
        stdout: Some(expected.as_ref().to_vec()),
        comparison,
        ..Expectation::default()
    };
    check(&expectation, actual.as_ref())
}

fn close(expected: &str, actual: &str, tolerance: f64) -> bool {
    differs(Compare::Tokens, Some(tolerance), expected, actual).is_none()
}

#[test]
fn leading_blanks_and_inner_empty_lines_count() {
    assert!(differs(Compare::Lines, None, "a\n", " a\n").is_some());
    assert!(differs(Compare::Lines, None, "a\nb\n", "a\n\nb\n").is_some());
}

#[test]
fn a_tolerance_is_absolute_or_relative_and_includes_its_edge() {
    assert!(close("1.0", "1.1", 0.1));
    assert!(close("0.0", "-0.0001", 1e-4));
    assert!(close("1000000.0", "1000050", 1e-4));
    assert!(!close("1.0", "1.1001", 0.1));
}

#[test]
fn a_tolerance_reaches_the_one_number_in_a_word() {
    assert!(close("0.3333.", "0.333333.", 1e-4));
    assert!(close("x=-0.3333,", "x=-0.333333,", 1e-4));
    for (expected, actual) in [
        ("x=0.5", "y=0.5001"),
        ("x=0.5", "x=-0.5"),
        ("0.5m", "0.5001"),
        ("n=1000000,", "n=1000001,"),
        ("1.2.3", "1.20.3"),
    ] {
        assert!(!close(expected, actual, 1e-3), "{expected} {actual}");
    }
}

#[test]
fn what_is_not_a_finite_decimal_is_never_close() {
    for (expected, actual) in [
        ("1.5", "nan"),
        ("inf", "0"),
        ("1.5", "inf"),
        ("1e999", "2e999"),
        ("1000000", "1000001"),
    ] {
        assert!(!close(expected, actual, 0.5), "{expected} {actual}");
    }
}

#[test]
fn a_byte_and_its_spelling_are_different() {
    assert!(differs(Compare::Lines, None, "\\xE4", b"\xe4").is_some());
}

#[test]
fn a_late_difference_in_a_long_line_is_quoted() {
    let line = "x".repeat(5000);
    let Some(Finding::LineDiffers {
        expected, actual, ..
    }) = differs(Compare::Lines, None, format!("{line}a"), format!("{line}b"))
    else {
        panic!("the lines differ");
    };
    assert!(expected.ends_with("xa") && actual.ends_with("xb") && actual.len() < 100);
}

#[test]
fn patterns_and_texts_overlook_line_ends() {
    let expectation = Expectation {
        contains: vec!["Size: ".to_owned(), "3 2\n".to_owned()],
        matches: vec![Pattern::new(r"^\d+ \d+$", false).unwrap()],
        ..Expectation::default()
    };
    assert_eq!(check(&expectation, b"Size: \r\n3 2 \r\n"), None);
}

proptest! {
    #![proptest_config(crate::seeded_properties())]

    #[test]
    fn exact_means_equal_bytes(one in prop::collection::vec(9u8..14, 0..5), other in prop::collection::vec(9u8..14, 0..5)) {
        prop_assert_eq!(differs(Compare::Exact, None, &one, &other).is_none(), one == other);
    }

    #[test]
    fn lines_overlooks_exactly_what_it_promises(lines in prop::collection::vec("[ a-c]{0,4}", 0..5), end in "[ \t]{0,2}\r?\n", extra in "[a-c]") {
        let expected = lines.join("\n");
        let padded = lines.join(&end) + &end + &end;
        prop_assert_eq!(differs(Compare::Lines, None, &expected, &padded), None);
        prop_assert!(differs(Compare::Lines, None, &expected, padded + &extra).is_some());
    }

    #[test]
    fn a_stricter_mode_never_accepts_more(one in "[ab \r\n]{0,5}", other in "[ab \r\n]{0,5}") {
        let accepts = |mode| differs(mode, None, &one, &other).is_none();
        prop_assert!(!accepts(Compare::Exact) || accepts(Compare::Lines));
        prop_assert!(!accepts(Compare::Lines) || accepts(Compare::Tokens));
    }
}
