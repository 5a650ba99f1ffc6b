//! The keys of a case that say what its output must be.

use crate::document::Table;
use crate::exercise::Folder;
use crate::model::{Compare, Comparison, Expectation, Pattern};

pub const STDOUT_KEYS: [&str; 3] = ["stdout", "stdout-file", "stdout-bytes-file"];

pub fn read(
    case: &Table,
    stdout: Option<Vec<u8>>,
    inherited: Comparison,
    folder: &Folder,
) -> Expectation {
    let comparison = read_comparison(case, inherited);
    let expectation = Expectation {
        stdout,
        comparison,
        contains: case.each("contains", not_empty),
        not_contains: case.each("not-contains", not_empty),
        matches: case.each("matches", |source| {
            Pattern::new(&not_empty(source)?, comparison.ignore_case)
        }),
        exit_code: case.get::<u8>("exit-code").unwrap_or(0).into(),
    };
    // A key with a wrong value has been reported, and does not make the case empty as well.
    let checks_something = expectation.stdout.is_some()
        || STDOUT_KEYS
            .into_iter()
            .chain(["exit-code"])
            .any(|key| case.has(key))
        || ["contains", "not-contains", "matches"]
            .into_iter()
            .any(|key| case.has_items(key));
    if !checks_something && !folder.is_draft() {
        case.mistake("this case checks nothing: give it `stdout`, `contains`, `not-contains`, `matches` or `exit-code`, or have `testat record` fill it in");
    }
    expectation
}

/// Reads the keys that both the exercise and a case may have.
pub fn read_comparison(table: &Table, inherited: Comparison) -> Comparison {
    let mode = table.get("compare");
    let tolerance = table.convert("tolerance", |tolerance: f64| match mode {
        Some(Compare::Lines | Compare::Exact) => {
            Err(r#"it only works with compare = "tokens""#.to_owned())
        }
        _ if tolerance.is_finite() && tolerance >= 0.0 => Ok(tolerance),
        _ => Err("expected a number, 0 or more".to_owned()),
    });
    // A tolerance would be ignored under any other mode.
    let implied = tolerance.map(|_| Compare::Tokens);
    Comparison {
        mode: mode.or(implied).unwrap_or(inherited.mode),
        tolerance: tolerance.or(inherited.tolerance),
        ignore_case: table.get("ignore-case").unwrap_or(inherited.ignore_case),
    }
}

fn not_empty(text: String) -> Result<String, String> {
    if text.is_empty() {
        Err("empty text is found in any output".to_owned())
    } else {
        Ok(text)
    }
}
