//! Mistakes that only show in Java: in its source, its compiler's words and its exceptions.

use lazy_regex::{Captures, Lazy, Regex, lazy_regex};

use super::reach::lists;
use crate::model::{Diagnosis, Finding, SourceText};
use crate::runtime::comments::with_empty_strings;

/// The classes that a first course uses.
const PACKAGES: [(&str, &str); 2] = [
    (
        "java.util",
        "Scanner Random Arrays List ArrayList Map HashMap Set HashSet Collections Locale",
    ),
    (
        "java.io",
        "BufferedReader InputStreamReader IOException File",
    ),
];

static SYMBOL: Lazy<Regex> = lazy_regex!(
    r"symbol: +(?<what>[a-z]+) (?<name>[^ (\n]{1,80})(?<on_string>\n +location: .* String\n)?"
);

static COMPARED_LITERAL: Lazy<Regex> = lazy_regex!(r#"[=!]= *""|"" *[=!]="#);

pub fn diagnose(finding: &Finding, log: &str, sources: &[SourceText]) -> Option<Diagnosis> {
    let sources = sources
        .iter()
        .filter(|source| source.path.ends_with(".java"));
    let mut code = sources.map(|source| with_empty_strings(&source.text));
    match finding {
        Finding::CompileError { error } if error.contains(": cannot find symbol") => {
            Some(unknown(&SYMBOL.captures(log)?, log))
        }
        Finding::CompileError { error } if error.contains(": package system does not exist") => {
            let name = "system".to_owned();
            Some(Diagnosis::UnknownName { name })
        }
        Finding::NoMain => code
            .any(|code| code.to_lowercase().replace(' ', "").contains("main("))
            .then_some(Diagnosis::MainSignature),
        Finding::Crashed { error, .. } => of_crash(error, log, &Vec::from_iter(code)),
        // A suspect for wrong output that nothing else explains.
        Finding::LineDiffers { .. } | Finding::WordDiffers { .. } => code
            .any(|code| COMPARED_LITERAL.is_match(&code))
            .then_some(Diagnosis::StringIdentity),
        _ => None,
    }
}

fn unknown(symbol: &Captures, log: &str) -> Diagnosis {
    let name = symbol["name"].to_owned();
    // javac calls the `Picture` of `Picture.show()` a variable.
    let is_class = &symbol["what"] == "class"
        || name.starts_with(char::is_uppercase) && log.contains(&format!("{name}."));
    match PACKAGES.iter().find(|(_, classes)| lists(classes, &name)) {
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

fn of_crash(error: &str, trace: &str, code: &[String]) -> Option<Diagnosis> {
    let code_has = |parts: &[&str]| {
        code.iter()
            .any(|code| parts.iter().all(|part| code.contains(part)))
    };
    let got_empty_text =
        error.ends_with("For input string: \"\"") || error.ends_with("empty String");
    if error.contains("NoSuchElementException") && trace.contains("java.util.Scanner") {
        Some(match code.iter().any(|code| is_read_after_close(code)) {
            true => Diagnosis::ClosedScanner,
            false => Diagnosis::ReadPastEnd,
        })
    } else if got_empty_text && code_has(&[".nextInt(", ".nextLine("]) {
        Some(Diagnosis::LeftoverLineBreak)
    } else {
        let has_no_argument = error.ends_with("Index 0 out of bounds for length 0");
        (has_no_argument && trace.contains(".main(") && code_has(&["args[0]"]))
            .then_some(Diagnosis::ArgumentsForInput)
    }
}

/// A Scanner that is made after another was closed finds the input at its end.
fn is_read_after_close(code: &str) -> bool {
    code.split_once(".close()").is_some_and(|(before, after)| {
        before.contains("(System.in)") && after.contains("(System.in)")
    })
}

/// One reader is safe as a static field, or at the top level of `main`.
pub fn may_open_input_twice(code: &str) -> bool {
    let mut uses = code
        .match_indices("System.in")
        .map(|(start, _)| &code[..start]);
    let (Some(before), None) = (uses.next(), uses.next()) else {
        return code.contains("System.in");
    };
    let statement = before.rsplit([';', '{', '}']).next().unwrap_or_default();
    let is_in_main = before
        .rsplit_once(" main")
        .is_some_and(|(_, body)| body.matches('{').count() == body.matches('}').count() + 1);
    let is_made_once = statement.contains("static ") || (is_in_main && statement.contains('='));
    !is_made_once
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_reader_for_the_whole_run_raises_no_suspicion() {
        for (code, is_suspect) in [
            (
                "class A { void main() { var in = new Scanner(System.in); } }",
                false,
            ),
            (
                "class A { static Scanner in = new Scanner(System.in); }",
                false,
            ),
            ("class A { void main() { } }", false),
            (
                "class A { void main() { for (;;) { var in = new Scanner(System.in); } } }",
                true,
            ),
            (
                "class A { static int read() { return new Scanner(System.in).nextInt(); } }",
                true,
            ),
            (
                "class A { void main() { a = new Scanner(System.in); b = new Scanner(System.in); } }",
                true,
            ),
        ] {
            assert_eq!(may_open_input_twice(code), is_suspect, "{code}");
        }
    }
}
