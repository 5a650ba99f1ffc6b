//! The right answer, written a little differently.

use std::collections::BTreeSet;

use itertools::Itertools;
use lazy_regex::{Lazy, Regex, lazy_regex};

use crate::model::{Diagnosis, Expectation};
use crate::text::look_alike;

const PUNCTUATION: [char; 8] = ['.', ',', ':', ';', '!', '?', '\'', '"'];
/// In a shorter word, one letter more often makes another word than a typo.
const SHORTEST_TYPO: usize = 4;
const LONGEST_TYPO: usize = 40;

static COLOUR_CODE: Lazy<Regex> = lazy_regex!(r"\x1b\[[0-9;]*[A-Za-z]");

pub fn diagnose(expected: &str, printed: &str) -> Option<Diagnosis> {
    let agree = |form: fn(&str) -> String| form(expected) == form(printed);
    if expected == printed {
        Some(Diagnosis::Spacing)
    } else if agree(as_typed) {
        let mut odd = expected
            .chars()
            .chain(printed.chars())
            .filter(|letter| look_alike(*letter).is_some());
        let odd =
            odd.find(|odd| expected.matches(*odd).count() != printed.matches(*odd).count())?;
        Some(Diagnosis::LookAlike {
            character: format!("U+{:04X}", u32::from(odd)),
        })
    } else if agree(str::to_lowercase) {
        Some(Diagnosis::LetterCase)
    } else if agree(without_blanks) {
        whitespace(expected, printed)
    } else if printed.contains('\x1b')
        && COLOUR_CODE.replace_all(printed, "").trim_end() == expected
    {
        Some(Diagnosis::ColourCodes)
    } else if agree(without_umlauts) {
        Some(Diagnosis::Umlauts)
    } else if expected.contains(char::is_alphabetic) && agree(without_punctuation) {
        Some(Diagnosis::Punctuation)
    } else if expected.lines().counts() == printed.lines().counts() {
        Some(Diagnosis::LinesSwapped)
    } else {
        typo(expected, printed)
    }
}

/// For a case that only looks for some texts.
pub fn of_missing_text(expectation: &Expectation, printed: &str) -> Option<Diagnosis> {
    let missing = expectation
        .contains
        .iter()
        .find(|text| !printed.contains(*text))?;
    let is_in_other_case = printed.to_lowercase().contains(&missing.to_lowercase());
    (is_in_other_case && !expectation.comparison.ignore_case).then_some(Diagnosis::LetterCase)
}

fn whitespace(expected: &str, printed: &str) -> Option<Diagnosis> {
    let filled = |text| str::lines(text).filter(|line| !line.is_empty());
    let [expected_words, printed_words] =
        [expected, printed].map(|text| Vec::from_iter(text.split_whitespace()));
    // "1 23" for "12 3" is another answer.
    if expected_words.len() == printed_words.len() && expected_words != printed_words {
        None
    } else if filled(expected).eq(filled(printed)) {
        Some(Diagnosis::EmptyLines)
    } else if filled(expected)
        .map(without_blanks)
        .eq(filled(printed).map(without_blanks))
    {
        Some(Diagnosis::Spacing)
    } else {
        Some(Diagnosis::LineBreaks)
    }
}

/// One word, wrong by one letter wherever it stands.
fn typo(expected: &str, printed: &str) -> Option<Diagnosis> {
    let [expected, printed] =
        [expected, printed].map(|text| Vec::from_iter(text.split_whitespace()));
    let mut pairs: BTreeSet<_> = expected
        .iter()
        .zip(&printed)
        .filter(|(one, other)| one != other)
        .collect();
    let (right, wrong) = pairs
        .pop_first()
        .filter(|_| pairs.is_empty() && expected.len() == printed.len())?;
    let [right, wrong] = [right, wrong].map(|word| word.trim_matches(PUNCTUATION));
    let is_word = |word: &str| word.len() <= LONGEST_TYPO && word.chars().all(char::is_alphabetic);
    // A row of one letter is a drawing.
    let is_long = BTreeSet::from_iter(right.chars()).len() >= SHORTEST_TYPO;
    (is_long && is_word(right) && is_word(wrong) && strsim::osa_distance(right, wrong) == 1).then(
        || Diagnosis::Typo {
            expected: right.to_owned(),
            actual: wrong.to_owned(),
        },
    )
}

fn as_typed(text: &str) -> String {
    text.chars()
        .map(|letter| look_alike(letter).map_or(letter.to_string(), str::to_owned))
        .collect()
}

fn without_blanks(text: &str) -> String {
    text.split_whitespace().collect()
}

fn without_umlauts(text: &str) -> String {
    let spellings = [
        ("ä", "ae"),
        ("ö", "oe"),
        ("ü", "ue"),
        ("Ä", "Ae"),
        ("Ö", "Oe"),
        ("Ü", "Ue"),
        ("ß", "ss"),
    ];
    spellings
        .iter()
        .fold(text.to_owned(), |text, (umlaut, plain)| {
            text.replace(umlaut, plain)
        })
}

/// Only at the ends of words: inside a number, a point or comma means something.
fn without_punctuation(text: &str) -> String {
    let words = text
        .split_whitespace()
        .map(|word| word.trim_matches(PUNCTUATION));
    words.filter(|word| !word.is_empty()).join(" ")
}
