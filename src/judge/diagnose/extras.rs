//! Output that holds more, or less, than was asked for.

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
        return if is_sample_run(expected, printed, input) {
            Some(Diagnosis::SampleRun)
        } else if has_extra_words(expected, printed) {
            Some(Diagnosis::ExtraWords)
        } else {
            missing_line(expected, printed)
        };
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

/// One line is left out, and all others are right.
fn missing_line(expected: &str, printed: &str) -> Option<Diagnosis> {
    let same = expected
        .lines()
        .zip(printed.lines())
        .take_while(|(one, other)| one == other)
        .count();
    let text = expected.lines().nth(same)?;
    let is_all = !printed.is_empty()
        && expected
            .lines()
            .skip(same + 1)
            .eq(printed.lines().skip(same));
    is_all.then(|| Diagnosis::MissingLine {
        line: same + 1,
        text: clip(text, QUOTED),
    })
}

/// All that is missing is what a terminal would show of the input, after prompts.
fn is_sample_run(expected: &str, printed: &str, input: &str) -> bool {
    let mut typed = input.lines().peekable();
    let mut rest = String::new();
    for line in expected.lines() {
        let prompt = typed
            .peek()
            .and_then(|typed| line.strip_suffix(typed))
            .filter(|prompt| is_prompt(prompt));
        typed.next_if(|_| prompt.is_some());
        rest += prompt.unwrap_or(line);
    }
    !input.is_empty()
        && typed.peek().is_none()
        && rest.split_whitespace().collect::<String>()
            == printed.split_whitespace().collect::<String>()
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
