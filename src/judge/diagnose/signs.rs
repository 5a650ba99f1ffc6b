//! What the usual words of compilers and runtimes mean in a beginner's program.

use crate::model::Diagnosis::{self, *};

/// Each diagnosis with the texts that give it away, parted by `|`. The first that fits counts.
type Signs = [(Diagnosis, &'static str)];

pub const OF_COMPILERS: &Signs = &[
    (
        MissingSemicolon,
        "';' expected|expected ';'|expected ‘;’|expected `;`",
    ),
    (
        MissingBrace,
        "reached end of file while parsing|statement at end of input",
    ),
    (NotStatic, "cannot be referenced from a static context"),
    (
        TypographicQuotes,
        "character: '\\u201|invalid character '“'|invalid character '„'",
    ),
    (Unassigned, "might not have been initialized"),
    (Indentation, "IndentationError|TabError"),
];

pub const OF_CRASHES: &Signs = &[
    (ClosedScanner, "Scanner closed|IOException: Stream closed"),
    (ReadPastEnd, "No line found|EOFError"),
    (
        NotANumber,
        "InputMismatchException|NumberFormatException|invalid literal for int|convert string to float|InvalidDigit",
    ),
    (
        IndexOutOfRange,
        "IndexOutOfBoundsException|IndexError|index out of bounds",
    ),
    (NullValue, "NullPointerException|'NoneType' object"),
    (
        DivisionByZero,
        "/ by zero|ZeroDivisionError|divide by zero|divisor of zero",
    ),
    (EndlessRecursion, "StackOverflowError|RecursionError"),
];

pub fn read(signs: &Signs, message: &str) -> Option<Diagnosis> {
    let mut signs = signs.iter();
    let (diagnosis, _) =
        signs.find(|(_, texts)| texts.split('|').any(|text| message.contains(text)))?;
    Some(diagnosis.clone())
}
