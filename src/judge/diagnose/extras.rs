//! Output that holds more than was asked for.

use std::collections::HashSet;

use lazy_regex::{Lazy, Regex, lazy_regex};

use crate::model::Diagnosis;
use crate::text::clip;

const QUOTED: usize = 60;

/// What `Object.toString` makes of an array or of a class without its own.
static OBJECT: Lazy<Regex> = lazy_regex!(r"(?m)(\[[A-Z]|;|[A-Z][A-Za-z]*)@[0-9a-f]{6,8}($|[ ,\]])");

pub fn diagnose(expected: &str, printed: &str, input: &str) -> Option<Diagnosis> {
    if printed.contains('@') && !expected.contains('@') && OBJECT.is_match(printed) {
        return Some(Diagnosis::ObjectPrinted);
    }
    let Some(extras) = extras(expected, printed) else {
        return has_extra_words(expected, printed).then_some(Diagnosis::ExtraWords);
    };
    let are_all_from = |text: &str| {
        let lines: HashSet<&str> = text.lines().map(str::trim).collect();
        extras.iter().all(|extra| lines.contains(extra))
    };
    let first = extras.first()?;
    let text = clip(first, QUOTED);
    Some(if are_all_from(expected) {
        Diagnosis::PrintedTwice
    } else if are_all_from(input) {
        Diagnosis::EchoedInput
    } else if is_prompt(first) {
        Diagnosis::Prompt { text }
    } else {
        Diagnosis::ExtraLine { text }
    })
}

/// What is left once the expected lines are taken out, if they are all there. Each may follow a prompt.
fn extras<'a>(expected: &str, printed: &'a str) -> Option<Vec<&'a str>> {
    let mut wanted = expected.lines().peekable();
    let mut extras = Vec::new();
    for line in printed.lines() {
        let lead = wanted.peek().and_then(|wanted| line.strip_suffix(wanted));
        let lead = lead.filter(|lead| lead.is_empty() || is_prompt(lead));
        if lead.is_some() {
            wanted.next();
        }
        extras.extend(Some(lead.unwrap_or(line).trim()).filter(|extra| !extra.is_empty()));
    }
    wanted.peek().is_none().then_some(extras)
}

fn is_prompt(text: &str) -> bool {
    text.trim_end().ends_with([':', '?', '>'])
}

/// Only around numbers: next to a word, one more such as "not" changes the answer.
fn has_extra_words(expected: &str, printed: &str) -> bool {
    let words = |text| {
        str::split(text, |letter: char| letter.is_whitespace() || letter == '=')
            .map(|word| word.trim_end_matches([',', '.', ':', ';', '!']))
            .filter(|word| !word.is_empty())
    };
    let is_number = |word: &&str| word.parse::<f64>().is_ok();
    words(expected).next().is_some()
        && printed.contains(char::is_alphabetic)
        && words(expected).eq(words(printed).filter(is_number))
}
