//! Expectations that are valid, and yet seldom what their author means.

use itertools::Itertools;
use lazy_regex::{regex, regex_is_match};

use crate::exercise::checks::Step;
use crate::exercise::{Case, Exercise};
use crate::model::{Compare, Expectation};
use crate::text::{look_alike, quoted};

/// One of each kind, as a mistake tends to be in many cases.
pub fn warnings(exercise: &Exercise) -> Vec<String> {
    let kinds: [fn(&Case) -> Option<String>; 3] = [odd_character, part_of_a_word, wide_tolerance];
    let found = kinds.into_iter().filter_map(|kind| {
        let mut all = exercise.cases.iter().filter_map(kind);
        let first = all.next()?;
        Some(match all.count() {
            0 => first,
            more => format!("{first} (and the like in {more} more)"),
        })
    });
    found.chain(prints_nothing(exercise)).collect()
}

/// For a case that no reference is known to pass.
pub fn typed_input(case: &Case) -> Option<String> {
    let expectation = case
        .check
        .expectation()
        .filter(|own| !own.comparison.echo)?;
    let [expected, input] = [expectation.stdout.as_ref()?, &case.setup.stdin]
        .map(|bytes| String::from_utf8_lossy(bytes));
    let mut lines = expected.lines();
    let prompts: Option<Vec<&str>> = input
        .lines()
        .map(|typed| lines.find_map(|line| line.strip_suffix(typed)))
        .collect();
    prompts?.iter().any(|prompt| regex_is_match!(r"[:?>] ?$", prompt)).then(|| {
        format!("{}: the expected output seems to hold the typed input, which a program does not print; for a sample run, set `echo = true`", case.name)
    })
}

fn odd_character(case: &Case) -> Option<String> {
    let files = case.check.writes().iter().map(|file| &file.bytes[..]);
    let texts = case
        .check
        .answer()
        .into_iter()
        .chain(files)
        .map(String::from_utf8_lossy);
    let text = texts
        .chain(sought(case).into_iter().map(Into::into))
        .join("");
    let (odd, plain) = text
        .chars()
        .find_map(|letter| Some((letter, look_alike(letter)?)))?;
    Some(format!(
        "{}: the expected text has the character U+{:04X}, which looks like {} and which students can hardly type",
        case.name,
        u32::from(odd),
        if plain.is_empty() {
            "nothing".to_owned()
        } else {
            quoted(plain)
        }
    ))
}

fn part_of_a_word(case: &Case) -> Option<String> {
    let dialogue = case.check.try_as_dialogue_ref().map(|own| own.whole_words);
    let is_whole = dialogue.or(case
        .check
        .expectation()
        .map(|own| own.comparison.whole_words || own.stdout.is_some()))?;
    let text = sought(case)
        .into_iter()
        .find(|text| !is_whole && regex_is_match!(r"^\d|\d$|^\w+$", text))?;
    Some(format!(
        "{}: {} is also found inside a longer number or word; set `whole-words = true` unless you want that",
        case.name,
        quoted(text)
    ))
}

fn wide_tolerance(case: &Case) -> Option<String> {
    let Expectation {
        stdout, comparison, ..
    } = case.check.expectation()?;
    let tolerance = comparison
        .tolerance
        .filter(|own| comparison.mode == Compare::Tokens && own.absolute == own.relative)?;
    let expected = String::from_utf8_lossy(stdout.as_ref()?);
    let mut numbers = regex!(r"\d+\.\d+")
        .find_iter(&expected)
        .flat_map(|found| found.as_str().parse::<f64>());
    let number = numbers
        .find(|number| tolerance.absolute < 1.0 && tolerance.allows(*number, number + 1.0))?;
    Some(format!(
        "{}: the tolerance is relative too, and so accepts {} for {number}; write `tolerance = {{ absolute = {} }}` unless you want that",
        case.name,
        number + 1.0,
        tolerance.absolute
    ))
}

fn prints_nothing(exercise: &Exercise) -> Option<String> {
    let mut answers = exercise
        .cases
        .iter()
        .filter(|case| case.check.writes().is_empty())
        .filter_map(|case| case.check.answer())
        .peekable();
    let is_silent =
        answers.peek().is_some() && answers.all(|answer| answer.trim_ascii().is_empty());
    let has_checker = exercise
        .cases
        .iter()
        .any(|case| case.check.checker_call().is_some());
    (is_silent && !has_checker).then(|| {
        "the reference printed nothing in any case, so a program that does nothing passes them"
            .to_owned()
    })
}

/// The texts that the output has to have somewhere.
fn sought(case: &Case) -> Vec<&str> {
    let plain = case
        .check
        .expectation()
        .into_iter()
        .flat_map(|own| own.contains.iter().chain(&own.stderr_contains));
    let steps = case
        .check
        .try_as_dialogue_ref()
        .into_iter()
        .flat_map(|own| &own.steps);
    let expected = steps.filter_map(|step| match step {
        Step::Expect(text) => Some(&text.0),
        _ => None,
    });
    plain.chain(expected).map(String::as_str).collect()
}
