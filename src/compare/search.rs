//! The checks that look for something anywhere in the output.

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::lines::trimmed_lines;
use super::piece::quote;
use crate::model::{Compare, Comparison, Expectation, Finding};

pub fn check(expectation: &Expectation, output: &[u8]) -> Option<Finding> {
    if expectation.contains.is_empty()
        && expectation.not_contains.is_empty()
        && expectation.matches.is_empty()
    {
        return None;
    }
    let views = views(output, expectation.comparison.mode);
    let line_of = |text: &str| line_with(text, &views, expectation.comparison);
    if let Some(text) = expectation
        .contains
        .iter()
        .find(|text| line_of(text).is_none())
    {
        return Some(Finding::TextMissing {
            text: quote(text.as_bytes()),
        });
    }
    if let Some((line, text)) = expectation
        .not_contains
        .iter()
        .find_map(|text| Some((line_of(text)?, text)))
    {
        return Some(Finding::TextForbidden {
            line,
            text: quote(text.as_bytes()),
        });
    }
    let unmatched = expectation
        .matches
        .iter()
        .find(|pattern| !views.iter().any(|view| pattern.is_match(view)));
    unmatched.map(|pattern| Finding::PatternMissing {
        pattern: pattern.as_str().to_owned(),
    })
}

/// The first of `texts` that `stderr` lacks.
pub fn missing<'a>(
    texts: &'a [String],
    stderr: &str,
    comparison: Comparison,
) -> Option<&'a String> {
    texts.iter().find(|text| {
        line_with(text, &views(stderr.as_bytes(), comparison.mode), comparison).is_none()
    })
}

/// The group of [`sought`] that holds the text itself.
pub const SOUGHT: &str = "__sought";

/// A pattern for `text`. As a whole word, 4 is not found in 14, -4 or 4.5, but it is in 3-4 and at the end of a sentence.
pub fn sought(text: &str, whole_words: bool) -> String {
    let edge = |letter: Option<char>, of_number, of_word| match letter.filter(|_| whole_words) {
        Some('0'..='9') => of_number,
        Some(letter) if letter.is_alphanumeric() => of_word,
        _ => "",
    };
    let before = edge(
        text.chars().next(),
        r"(?:^|[^\w.-]|(?:^|\D)\.\.|[^\W\d]\.|[\w-]-)",
        r"\b",
    );
    let after = edge(text.chars().last(), r"(?:$|[^\w.]|\.(?:\D|$))", r"\b");
    format!(
        "{before}(?<{SOUGHT}>{}){after}",
        regex::escape(&text.nfc().collect::<String>())
    )
}

fn line_with(text: &str, views: &[String], comparison: Comparison) -> Option<usize> {
    let fold = |text: &str| {
        let text = if comparison.mode == Compare::Exact {
            text.to_owned()
        } else {
            text.nfc().collect()
        };
        if comparison.ignore_case {
            text.to_lowercase()
        } else {
            text
        }
    };
    let text = fold(text);
    let whole = comparison
        .whole_words
        .then(|| Regex::new(&sought(&text, true)).ok())
        .flatten();
    views.iter().map(|view| fold(view)).find_map(|view| {
        let start = match &whole {
            Some(pattern) => pattern.captures(&view)?.name(SOUGHT)?.start(),
            None => view.find(&text)?,
        };
        Some(view[..start].matches('\n').count() + 1)
    })
}

/// The output as printed and, unless bytes count, as `lines` sees it: a blank before `$` is no
/// mistake, and yet a prompt that ends in a blank can be looked for.
fn views(output: &[u8], mode: Compare) -> Vec<String> {
    let mut views = vec![String::from_utf8_lossy(output).into_owned()];
    if mode != Compare::Exact {
        let lines = trimmed_lines(output).into_iter();
        views.push(
            lines
                .map(|line| String::from_utf8_lossy(line).nfc().collect::<String>() + "\n")
                .collect(),
        );
    }
    views
}
