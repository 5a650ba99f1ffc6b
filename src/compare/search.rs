//! The checks that look for something anywhere in the output.

use unicode_normalization::UnicodeNormalization;

use super::edges::place_of;
use super::lines::trimmed_lines;
use super::piece::quote;
use crate::model::{Compare, Comparison, Doubt, Expectation, Finding, JudgeFinding};
use crate::text::without_look_alikes;

/// All the ways in which `output` falls short, or may.
pub fn check(expectation: &Expectation, output: &[u8]) -> Vec<Finding> {
    let Expectation {
        contains,
        not_contains,
        matches,
        ..
    } = expectation;
    if contains.is_empty() && not_contains.is_empty() && matches.is_empty() {
        return Vec::new();
    }
    let output = Searched::new(output, expectation.comparison);
    let lacking = contains
        .iter()
        .filter_map(|text| output.demand(text, |text| Finding::TextMissing { text }));
    let forbidden = not_contains.iter().filter_map(|text| output.forbid(text));
    let unmatched = matches
        .iter()
        .filter(|pattern| !output.views.iter().any(|view| pattern.is_match(view)))
        .map(|pattern| Finding::PatternMissing {
            pattern: pattern.as_str().to_owned(),
        });
    lacking.chain(forbidden).chain(unmatched).collect()
}

pub fn check_stderr(expectation: &Expectation, stderr: &str) -> Vec<Finding> {
    if expectation.stderr_contains.is_empty() {
        return Vec::new();
    }
    let stderr = Searched::new(stderr.as_bytes(), expectation.comparison);
    let texts = expectation.stderr_contains.iter();
    texts
        .filter_map(|text| stderr.demand(text, |text| Finding::StderrMissing { text }))
        .collect()
}

/// Whether `output` surely has `text`.
pub fn has_text(output: &str, text: &str, comparison: Comparison) -> bool {
    let found = Searched::new(output.as_bytes(), comparison).find(text);
    found.is_some_and(|sighting| sighting.within.is_none())
}

struct Searched {
    /// The output as printed and, unless bytes count, as `lines` sees it: a blank before `$` is no
    /// mistake, and yet a prompt that ends in a blank can be looked for.
    views: Vec<String>,
    comparison: Comparison,
}

struct Sighting {
    line: usize,
    /// What the text is a part of, if that leaves unclear whether it counts.
    within: Option<String>,
}

impl Searched {
    fn new(output: &[u8], comparison: Comparison) -> Self {
        let mut views = vec![String::from_utf8_lossy(output).into_owned()];
        if comparison.mode != Compare::Exact {
            let lines = trimmed_lines(output).into_iter();
            views.push(
                lines
                    .map(|line| String::from_utf8_lossy(line).nfc().collect::<String>() + "\n")
                    .collect(),
            );
        }
        Self { views, comparison }
    }

    fn demand(&self, text: &str, missing: fn(String) -> Finding) -> Option<Finding> {
        if let Some(sighting) = self.find(text) {
            return sighting.within.map(|within| unclear(text, &within));
        }
        let is_there_as_typed = without_look_alikes(text).and_then(|plain| self.find(&plain));
        Some(match is_there_as_typed {
            Some(_) => Doubt::LookAlike.into(),
            None => missing(quote(text.as_bytes())),
        })
    }

    fn forbid(&self, text: &str) -> Option<Finding> {
        let Sighting { line, within } = self.find(text)?;
        Some(match within {
            Some(within) => unclear(text, &within),
            None => Finding::TextForbidden {
                line,
                text: quote(text.as_bytes()),
            },
        })
    }

    fn find(&self, text: &str) -> Option<Sighting> {
        let text = self.folded(text);
        let sightings = self.views.iter().filter_map(|view| {
            let view = self.folded(view);
            let found = place_of(&view, &text, self.comparison)?;
            Some(Sighting {
                line: view[..found.range.start].matches('\n').count() + 1,
                within: found.within,
            })
        });
        sightings.min_by_key(|sighting| sighting.within.is_some())
    }

    fn folded(&self, text: &str) -> String {
        let text = match self.comparison.mode {
            Compare::Exact => text.to_owned(),
            _ => text.nfc().collect(),
        };
        match self.comparison.ignore_case {
            true => text.to_lowercase(),
            false => text,
        }
    }
}

pub fn unclear(text: &str, within: &str) -> Finding {
    JudgeFinding::TextUnclear {
        text: quote(text.as_bytes()),
        within: quote(within.as_bytes()),
    }
    .into()
}
