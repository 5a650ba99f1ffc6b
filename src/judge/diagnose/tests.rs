//! Each guess about output: where it fires, and a near miss where it must not.

use proptest::prelude::*;

use super::difference;

fn guess(expected: &str, printed: &str) -> String {
    let diagnosis = serde_json::to_value(difference(expected, printed, "ab\ncd\n")).unwrap();
    diagnosis["kind"].as_str().unwrap_or("none").to_owned()
}

/// `NAME: EXPECTED, FIRING OUTPUT, QUIET OUTPUT;` tests the diagnosis that NAME spells.
macro_rules! guesses {
    ($($kind:ident: $expected:literal, $firing:literal, $quiet:literal;)*) => {$(
        mod $kind {
            #[test]
            fn is_diagnosed() {
                assert_eq!(super::guess($expected, $firing), stringify!($kind).replace('_', "-"));
            }

            #[test]
            fn is_not_diagnosed_for_a_near_miss() {
                assert_eq!(super::guess($expected, $quiet), "none");
            }
        }
    )*};
}

guesses! {
    letter_case: "INPUT MISMATCH", "Input mismatch", "Input is wrong";
    spacing: "12 3", "12\t3", "1 23";
    empty_lines: "a\nb", "a\n\nb", "a\n\nc";
    line_breaks: "4 3", "4\n3", "4\n7";
    final_line_break: "4 3\n", "4 3", "4 7";
    colour_codes: "ok", "\x1b[32mok\x1b[0m", "\x1b[31mno\x1b[0m";
    umlauts: "Größe: 3", "Groesse: 3", "Groesse: 7";
    punctuation: "Sum: 1.5!", "Sum 1.5", "Sum 15";
    typo: "INPUT MISMATCH", "INPUT MISSMATCH", "INPUT MATCH";
    printed_twice: "error", "error\nerror", "fine\nfine";
    echoed_input: "2 2", "ab\ncd\n2 2", "ab\ncd\n2 9";
    prompt: "42", "Enter a number: 42", "Enter a number: 142";
    extra_line: "a\nb", "a\ndebug i=1\nb", "a\ndebug i=1\nc";
    missing_line: "a\nb\nc", "a\nc", "a\nd";
    look_alike: "7\u{a0}EUR", "7 EUR", "9 EUR";
    sample_run: "A: ab\nB: cd\nok", "A: B: ok", "A: B: no";
    extra_words: "4 3", "width 4, height 3", "width 4, height 7";
    lines_swapped: "a\nb", "b\na", "b\nc";
    object_printed: "[1, 2]", "[I@1b6d3586", "Anna@abcdef.example";
    numbers_swapped: "41 20", "20 41", "20 47";
    decimal_comma: "x = 1.5", "x = 1,5", "x = 1,7";
    decimal_places: "3.14", "3.14159", "3.1499";
    integer_division: "2.5", "2.0", "4.0";
    overflow: "6227020800", "1932053504", "1932053505";
    off_by_one: "4 8", "4 7", "5 7";
}

#[test]
fn a_word_that_turns_the_answer_round_is_no_extra() {
    assert_eq!(guess("prime", "not prime"), "none");
    assert_eq!(guess("valid", "invalid"), "none");
    assert_eq!(guess("42", "-42"), "none");
}

#[test]
fn a_drawing_has_no_typos_or_punctuation() {
    assert_eq!(guess("xxxxx", "xxxx"), "none");
    assert_eq!(guess("..#..", ".#."), "none");
}

proptest! {
    #![proptest_config(crate::seeded_properties())]

    #[test]
    fn any_two_texts_can_be_compared(expected in "[-0-9.,:aä@ \n]{0,30}", printed in "[-0-9.,:aä@ \n]{0,30}") {
        let diagnosis = difference(&expected, &printed, &expected);
        for lang in [crate::words::Lang::En, crate::words::Lang::De] {
            prop_assert!(diagnosis.as_ref().is_none_or(|diagnosis| lang.describe("diagnosis", diagnosis).ends_with('.')));
        }
    }
}
