//! Expectations that are valid, and yet would send right programs to review.

use itertools::Itertools;

use crate::compare::holds_typed_input;
use crate::exercise::{Case, Exercise};
use crate::text::{look_alike, quoted};

pub fn warnings(exercise: &Exercise) -> Vec<String> {
    let silence = exercise.expects_only_silence().then(|| {
        "the reference printed nothing in any case, so every pass will need a review; \
         give it other input, or check the files that it leaves with `writes`"
            .to_owned()
    });
    odd_characters(exercise)
        .into_iter()
        .chain(silence)
        .collect()
}

/// It names only the first case, as the mistake tends to be in many.
fn odd_characters(exercise: &Exercise) -> Option<String> {
    let mut all = exercise.cases.iter().filter_map(odd_character);
    let first = all.next()?;
    Some(match all.count() {
        0 => first,
        more => format!("{first} (and the like in {more} more)"),
    })
}

/// For a case that no reference is known to pass.
pub fn typed_input(case: &Case) -> Option<String> {
    let expectation = case
        .check
        .expectation()
        .filter(|own| !own.comparison.echo)?;
    holds_typed_input(expectation.stdout.as_ref()?, &case.setup.stdin).then(|| {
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
        .chain(case.check.sought().into_iter().map(Into::into))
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
