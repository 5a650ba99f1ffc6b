//! Mistakes that show in the source, or in what the compiler said about it.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::model::{CompilerReport, Diagnosis, Finding, SourceText, SubmissionResult};
use crate::toolchain::{code_only, with_empty_strings};

/// Each diagnosis with the compilers' words for it.
const SIGNS: [(Diagnosis, &[&str]); 6] = [
    (
        Diagnosis::MissingSemicolon,
        &[
            "';' expected",
            "expected ';'",
            "expected ‘;’",
            "expected `;`",
        ],
    ),
    (
        Diagnosis::MissingBrace,
        &[
            "reached end of file while parsing",
            "statement at end of input",
        ],
    ),
    (
        Diagnosis::NotStatic,
        &["cannot be referenced from a static context"],
    ),
    (
        Diagnosis::TypographicQuotes,
        &[
            "character: '\\u201",
            "invalid character '“'",
            "invalid character '„'",
        ],
    ),
    (Diagnosis::Unassigned, &["might not have been initialized"]),
    (Diagnosis::Indentation, &["IndentationError", "TabError"]),
];

/// The classes that a first course uses.
const PACKAGES: [(&str, &[&str]); 2] = [
    (
        "java.util",
        &[
            "Scanner",
            "Random",
            "Arrays",
            "List",
            "ArrayList",
            "Map",
            "HashMap",
            "Set",
            "HashSet",
            "Collections",
            "Locale",
        ],
    ),
    (
        "java.io",
        &["BufferedReader", "InputStreamReader", "IOException", "File"],
    ),
];

static SYMBOL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"symbol: +(?<what>[a-z]+) (?<name>[^ (\n]{1,80})(?<on_string>\n +location: .* String\n)?",
    )
    .expect("it is valid")
});
static COMPARED_LITERAL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"[=!]= *""|"" *[=!]="#).expect("it is valid"));

/// Why there is no program to run.
pub fn of_build(submission: &SubmissionResult) -> Option<Diagnosis> {
    match &submission.compiler {
        Some(report) => of_first_error(report),
        None if submission.cases.first()?.finding == Some(Finding::NoMain) => {
            let has_main = |code: String| code.to_lowercase().replace(' ', "").contains("main(");
            java_code(&submission.sources)
                .any(has_main)
                .then_some(Diagnosis::MainSignature)
        }
        None => None,
    }
}

/// A suspect for wrong output that nothing else explains.
pub fn of_sources(sources: &[SourceText]) -> Option<Diagnosis> {
    let compares =
        |source: &SourceText| COMPARED_LITERAL.is_match(&with_empty_strings(&source.text));
    sources
        .iter()
        .filter(is_java)
        .any(compares)
        .then_some(Diagnosis::StringIdentity)
}

/// Each Java file, without its comments and literals.
pub fn java_code(sources: &[SourceText]) -> impl Iterator<Item = String> {
    sources
        .iter()
        .filter(is_java)
        .map(|source| code_only(&source.text))
}

fn is_java(source: &&SourceText) -> bool {
    source.path.ends_with(".java")
}

fn of_first_error(report: &CompilerReport) -> Option<Diagnosis> {
    let message = report
        .errors
        .first()
        .map_or(&report.log, |error| &error.message);
    if message.starts_with("cannot find symbol") {
        return Some(unknown(&SYMBOL.captures(&report.log)?, &report.log));
    }
    if message.starts_with("package system does not exist") {
        return Some(Diagnosis::UnknownName {
            name: "system".to_owned(),
        });
    }
    let is_shown = |signs: &[&str]| signs.iter().any(|sign| message.contains(sign));
    SIGNS
        .into_iter()
        .find_map(|(diagnosis, signs)| is_shown(signs).then_some(diagnosis))
}

fn unknown(symbol: &Captures, log: &str) -> Diagnosis {
    let name = symbol["name"].to_owned();
    // javac calls the `Picture` of `Picture.show()` a variable.
    let is_class = &symbol["what"] == "class"
        || name.starts_with(char::is_uppercase) && log.contains(&format!("{name}."));
    match PACKAGES
        .iter()
        .find(|(_, classes)| classes.contains(&&*name))
    {
        Some((package, _)) => Diagnosis::MissingImport {
            class: name,
            package: (*package).to_owned(),
        },
        None if name == "length" && symbol.name("on_string").is_some() => {
            Diagnosis::MissingParentheses
        }
        None if is_class => Diagnosis::UnknownClass { name },
        None => Diagnosis::UnknownName { name },
    }
}
