//! What the usual errors of Java, Python and Rust mean in a beginner's program.

use super::code::java_code;
use crate::model::{Diagnosis, SourceText};

/// Each diagnosis with the texts that give it away. The first that fits counts.
const SIGNS: [(Diagnosis, &[&str]); 7] = [
    (
        Diagnosis::ClosedScanner,
        &["Scanner closed", "IOException: Stream closed"],
    ),
    (Diagnosis::ReadPastEnd, &["No line found", "EOFError"]),
    (
        Diagnosis::NotANumber,
        &[
            "InputMismatchException",
            "NumberFormatException",
            "invalid literal for int",
            "convert string to float",
            "InvalidDigit",
        ],
    ),
    (
        Diagnosis::IndexOutOfRange,
        &[
            "IndexOutOfBoundsException",
            "IndexError",
            "index out of bounds",
        ],
    ),
    (
        Diagnosis::NullValue,
        &["NullPointerException", "'NoneType' object"],
    ),
    (
        Diagnosis::DivisionByZero,
        &[
            "/ by zero",
            "ZeroDivisionError",
            "divide by zero",
            "divisor of zero",
        ],
    ),
    (
        Diagnosis::EndlessRecursion,
        &["StackOverflowError", "RecursionError"],
    ),
];

/// `error` is the cause that the runtime named, and `trace` all that it printed.
pub fn diagnose(error: &str, trace: &str, sources: &[SourceText]) -> Option<Diagnosis> {
    let code_has = |parts: &[&str]| {
        java_code(sources).any(|code| parts.iter().all(|part| code.contains(part)))
    };
    if error.contains("NoSuchElementException") && trace.contains("java.util.Scanner") {
        let closes_one_of_several = java_code(sources).any(|code| is_read_after_close(&code));
        return Some(if closes_one_of_several {
            Diagnosis::ClosedScanner
        } else {
            Diagnosis::ReadPastEnd
        });
    }
    let got_empty_text =
        error.ends_with("For input string: \"\"") || error.ends_with("empty String");
    if got_empty_text && code_has(&[".nextInt(", ".nextLine("]) {
        return Some(Diagnosis::LeftoverLineBreak);
    }
    if error.ends_with("Index 0 out of bounds for length 0")
        && trace.contains(".main(")
        && code_has(&["args[0]"])
    {
        return Some(Diagnosis::ArgumentsForInput);
    }
    let is_shown = |signs: &[&str]| signs.iter().any(|sign| error.contains(sign));
    SIGNS
        .into_iter()
        .find_map(|(diagnosis, signs)| is_shown(signs).then_some(diagnosis))
}

/// A Scanner that is made after another was closed finds the input at its end.
fn is_read_after_close(code: &str) -> bool {
    code.split_once(".close()").is_some_and(|(before, after)| {
        before.contains("(System.in)") && after.contains("(System.in)")
    })
}
