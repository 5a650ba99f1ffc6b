//! The checks that look for something anywhere in the output.

use super::lines::trimmed_lines;
use super::piece::quote;
use crate::model::{Compare, Expectation, Finding};

pub fn check(expectation: &Expectation, output: &[u8]) -> Option<Finding> {
    if expectation.contains.is_empty()
        && expectation.not_contains.is_empty()
        && expectation.matches.is_empty()
    {
        return None;
    }
    let views = views(output, expectation.comparison.mode);
    let fold = |text: &str| {
        if expectation.comparison.ignore_case {
            text.to_lowercase()
        } else {
            text.to_owned()
        }
    };
    let folded: Vec<String> = views.iter().map(|view| fold(view)).collect();
    let line_of = |text: &str| {
        let text = fold(text);
        folded.iter().find_map(|view| {
            view.find(&text)
                .map(|start| view[..start].matches('\n').count() + 1)
        })
    };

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

/// The output as printed and, unless bytes count, as `lines` sees it: a blank before `$` is no
/// mistake, and yet a prompt that ends in a blank can be looked for.
fn views(output: &[u8], mode: Compare) -> Vec<String> {
    let mut views = vec![String::from_utf8_lossy(output).into_owned()];
    if mode != Compare::Exact {
        let lines = trimmed_lines(output).into_iter();
        views.push(
            lines
                .map(|line| String::from_utf8_lossy(line) + "\n")
                .collect(),
        );
    }
    views
}
