//! Whether a text that was found stands by itself, or is only a piece of something else.

use std::ops::Range;

use lazy_regex::{Lazy, Regex, lazy_regex, regex, regex_is_match};

use crate::model::Comparison;

/// How many bytes on either side of a text are looked at.
const CONTEXT: usize = 60;

static DENIAL: Lazy<Regex> = lazy_regex!(
    r"(?i)(\b(not|no|non|never|nicht|kein\w{0,2})|\w+n['’]t)[ -]+((an?|ein\w{0,2}) +)?$"
);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    No,
    /// Only a person can say whether it counts.
    Unclear,
    Yes,
}

pub struct Found {
    pub range: Range<usize>,
    /// What it is a part of, if that leaves unclear whether it counts.
    pub within: Option<String>,
}

/// The first place in `output` that counts, or else the first that may.
///
/// `next` gives the first place of the text at an offset or after it.
pub fn best_place(
    output: &str,
    comparison: Comparison,
    next: impl Fn(usize) -> Option<Range<usize>>,
) -> Option<Found> {
    let mut unclear = None;
    let mut offset = 0;
    while let Some(range) = next(offset) {
        // Two places may overlap, as "1 1" does in "11 1 1".
        offset = output.ceil_char_boundary(range.start + 1);
        let place = Place::of(output, &range);
        match place.fit(comparison) {
            Fit::Yes => {
                return Some(Found {
                    range,
                    within: None,
                });
            }
            Fit::Unclear if unclear.is_none() => {
                let within = Some(place.with_surroundings());
                unclear = Some(Found { range, within });
            }
            Fit::Unclear | Fit::No => {}
        }
        if place.text.is_empty() {
            break;
        }
    }
    unclear
}

/// The best place of `text`, letter for letter.
pub fn place_of(output: &str, text: &str, comparison: Comparison) -> Option<Found> {
    best_place(output, comparison, |offset| {
        let start = offset + output[offset..].find(text)?;
        Some(start..start + text.len())
    })
}

pub fn is_number(text: &str) -> bool {
    regex_is_match!(r"^-?[0-9]+([.,][0-9]+)?$", text)
}

/// Whether `text` is a denial such as "not", or has one right before `phrase`.
pub fn denies(text: &str, phrase: &str) -> bool {
    let [text, phrase] = [text, phrase].map(str::to_lowercase);
    let as_a_whole = format!("{} ", text.trim());
    let is_only_a_denial = DENIAL
        .find(&as_a_whole)
        .is_some_and(|found| found.start() == 0);
    let mut places = text.match_indices(&phrase);
    is_only_a_denial || places.any(|(start, _)| DENIAL.is_match(Place::before(&text, start)))
}

struct Place<'a> {
    before: &'a str,
    text: &'a str,
    after: &'a str,
}

impl<'a> Place<'a> {
    fn of(output: &'a str, range: &Range<usize>) -> Self {
        let end = output.ceil_char_boundary(range.end + CONTEXT);
        Self {
            before: Self::before(output, range.start),
            text: &output[range.clone()],
            after: &output[range.end..end],
        }
    }

    /// A colour code ends in a letter, which is no part of the next word.
    fn before(output: &str, start: usize) -> &str {
        let before = &output[output.floor_char_boundary(start.saturating_sub(CONTEXT))..start];
        let after_codes = regex!(r"\x1b\[[0-9;]*[A-Za-z]").split(before).last();
        after_codes.unwrap_or(before)
    }

    fn fit(&self, comparison: Comparison) -> Fit {
        let where_unclear = match comparison.whole_words {
            Some(false) => Fit::Yes,
            Some(true) | None => Fit::Unclear,
        };
        let is_strict = comparison.whole_words == Some(true);
        let is_denied = comparison.has_opposite && DENIAL.is_match(self.before);
        if self.is_in_longer_number() || (is_strict && self.touches_anything()) {
            Fit::No
        } else if self.is_in_longer_word() || self.may_be_in_longer_number() || is_denied {
            where_unclear
        } else {
            Fit::Yes
        }
    }

    /// For `whole-words = true`, under which 4 is neither in 4kg nor in 4.0.
    fn touches_anything(&self) -> bool {
        let Self {
            before,
            text,
            after,
        } = *self;
        let at_start = regex_is_match!(r"^[\p{L}\p{N}]", text) && regex_is_match!(r"\w$", before);
        let at_end = regex_is_match!(r"[\p{L}\p{N}]$", text) && regex_is_match!(r"^\w", after);
        let after_dot = starts_with_digit(text) && regex_is_match!(r"[0-9]\.$", before);
        let before_dot = ends_with_digit(text) && regex_is_match!(r"^\.[0-9]", after);
        at_start || at_end || after_dot || before_dot
    }

    fn is_in_longer_word(&self) -> bool {
        let Self {
            before,
            text,
            after,
        } = *self;
        let joins = |left: &str, right: &str| {
            let neighbours = left.chars().next_back().zip(right.chars().next());
            neighbours
                .is_some_and(|(left, right)| is_spaced_letter(left) && is_spaced_letter(right))
        };
        joins(before, text) || joins(text, after)
    }

    /// Zeros that change nothing, as in 04 and 2.50, make no other number. A date is three numbers.
    fn is_in_longer_number(&self) -> bool {
        self.number_starts_earlier() || self.number_goes_on()
    }

    fn number_starts_earlier(&self) -> bool {
        if regex_is_match!(r"^\.[0-9]", self.text) {
            return regex_is_match!(r"[1-9]0*$", self.before);
        }
        if !starts_with_digit(self.text) {
            return false;
        }
        let before = self.before.trim_end_matches('0');
        let has_sign = regex_is_match!(r"(^|[^\w)\]-])[-−]$", before);
        let is_exponent = regex_is_match!(r"[0-9][eE][-+]?$", before);
        let is_fraction = regex_is_match!(r"(^|[^\w.]|[0-9])\.$", before)
            && !is_dotted_list(&self.digits_around_start());
        ends_with_digit(before) || has_sign || is_exponent || is_fraction
    }

    fn number_goes_on(&self) -> bool {
        if regex_is_match!(r"[0-9]\.$", self.text) {
            return regex_is_match!(r"^0*[1-9]", self.after)
                && !is_dotted_list(&self.digits_around_end());
        }
        if !ends_with_digit(self.text) {
            return false;
        }
        let has_decimals = regex_is_match!(r"[0-9]\.[0-9]+$", self.text);
        let after = match has_decimals {
            true => self.after.trim_start_matches('0'),
            false => self.after,
        };
        let digits = self.digits_around_end();
        let has_only_zeros = regex_is_match!(r"^\.0+($|[^0-9.eE]|\.($|[^0-9]))", after);
        let has_fraction =
            regex_is_match!(r"^\.[0-9]", after) && !has_only_zeros && !is_dotted_list(&digits);
        starts_with_digit(after) || regex_is_match!(r"^[eE][-+]?[0-9]", after) || has_fraction
    }

    /// 4,5 and 1,400 may each be one number or two. In brackets, or with more commas, they are a list.
    fn may_be_in_longer_number(&self) -> bool {
        let may_be_one = |digits: &str| {
            regex_is_match!(
                r"^([0-9]+,[0-9]+|[0-9]{1,3}(,[0-9]{3})+(\.[0-9]+)?|[0-9]{1,3}(\.[0-9]{3})+,[0-9]+)$",
                digits
            )
        };
        let at_start = starts_with_digit(self.text)
            && regex_is_match!(r"[0-9],0*$", self.before)
            && may_be_one(&self.digits_around_start());
        let at_end = ends_with_digit(self.text)
            && regex_is_match!(r"^0*,[0-9]", self.after)
            // 70,00 has a 70 in it however it is read.
            && !regex_is_match!(r"^,00?($|[^0-9])", self.after)
            && may_be_one(&self.digits_around_end());
        let is_in_a_list = regex_is_match!(r"([(\[{][ 0-9.,-]*|[^0-9 ],[0-9.,]*)$", self.before)
            && regex_is_match!(r"^[ 0-9.,-]*[)\]}]|^[0-9.,]*($|\r?\n|,)", self.after);
        (at_start || at_end) && !is_in_a_list
    }

    fn digits_around_start(&self) -> String {
        digits_across(self.before, &format!("{}{}", self.text, self.after))
    }

    fn digits_around_end(&self) -> String {
        digits_across(&format!("{}{}", self.before, self.text), self.after)
    }

    /// The text with the rest of its words, and with a denial before it.
    fn with_surroundings(&self) -> String {
        let start = DENIAL
            .find(self.before)
            .or(regex!(r"\S*$").find(self.before));
        let end = regex!(r"^\S*").find(self.after);
        let [start, end] = [start, end].map(|found| found.map_or("", |found| found.as_str()));
        format!("{start}{}{end}", self.text)
    }
}

/// The digits, with the dots and commas between them, in which `left` and `right` meet.
fn digits_across(left: &str, right: &str) -> String {
    let start = regex!(r"([0-9]+[.,])*[0-9]*$").find(left);
    let end = regex!(r"^[0-9]*([.,][0-9]+)*").find(right);
    let halves = [start, end].into_iter().flatten();
    halves.map(|half| half.as_str()).collect()
}

/// A date or a version, but not a million as it is written in German.
fn is_dotted_list(digits: &str) -> bool {
    regex_is_match!(r"^[0-9]+(\.[0-9]+){2,}$", digits)
        && !regex_is_match!(r"^[0-9]{1,3}(\.[0-9]{3})+$", digits)
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

fn ends_with_digit(text: &str) -> bool {
    text.ends_with(|last: char| last.is_ascii_digit())
}

/// Whether it is a letter of a script that has spaces between its words.
fn is_spaced_letter(letter: char) -> bool {
    if letter.is_ascii() {
        return letter.is_ascii_alphabetic();
    }
    regex_is_match!(
        r"[[\p{L}\p{M}]--[\p{Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}\p{Variation_Selector}]]",
        letter.encode_utf8(&mut [0; 4])
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn fit_under(comparison: Comparison, text: &str, output: &str) -> Fit {
        match place_of(output, text, comparison) {
            None => Fit::No,
            Some(Found { within: None, .. }) => Fit::Yes,
            Some(_) => Fit::Unclear,
        }
    }

    #[track_caller]
    fn assert_fits(whole_words: Option<bool>, expected: Fit, text: &str, outputs: &[&str]) {
        let comparison = Comparison {
            whole_words,
            ..Comparison::default()
        };
        for output in outputs {
            let fit = fit_under(comparison, text, output);
            assert_eq!(fit, expected, "{text:?} in {output:?}");
        }
    }

    #[test]
    fn a_number_is_never_a_piece_of_another() {
        let others = [
            "164",
            "41",
            "40",
            "4.5",
            "4.05",
            "0.4",
            "0.04",
            "is .4",
            "-4",
            "x = -4",
            "−4",
            "4e5",
            "1e4",
            "1e-4",
            "104",
            "4.000.000",
            "4.0e3",
        ];
        for whole_words in [None, Some(false), Some(true)] {
            assert_fits(whole_words, Fit::No, "4", &others);
            assert_fits(whole_words, Fit::No, "Sum: 4", &["Sum: 42", "Sum: 4.5"]);
            assert_fits(
                whole_words,
                Fit::No,
                "3.14",
                &["3.14159", "13.14", "3.1401"],
            );
            assert_fits(whole_words, Fit::No, "is 4.", &["is 4.5"]);
            assert_fits(
                whole_words,
                Fit::No,
                "0",
                &["10", "100", "0.5", "1.0", "1.00"],
            );
        }
    }

    #[test]
    fn a_number_is_found_beside_any_other_text() {
        let same = [
            "4",
            "Sum:4.",
            "4. Done",
            "3-4",
            "+4",
            "->4",
            "(4)",
            "No.4",
            "...4",
            "4kg",
            "x4",
            "4.0",
            "4.00.",
            "04",
            "164 4",
            "[3,4]",
            "(4,5)",
            "3,4,5",
            "4, 5",
            "a,3,4\n",
            "4.12.2026",
            "1.4.2026",
            "\x1b[31m4",
        ];
        assert_fits(None, Fit::Yes, "4", &same);
        assert_fits(None, Fit::Yes, "2.5", &["2.50", "2.500 m"]);
        assert_fits(None, Fit::Yes, "0", &["0", "0.0", "00:00"]);
        assert_fits(None, Fit::Yes, "1 1", &["11 1 1"]);
        assert_fits(Some(true), Fit::No, "4", &["4kg", "x4", "4.0", "04"]);
    }

    #[test]
    fn a_comma_between_digits_may_be_part_of_the_number() {
        assert_fits(None, Fit::Unclear, "4", &["4,5", "Sum: 0,4.", "4,000"]);
        assert_fits(None, Fit::Unclear, "400", &["1,400", "1,400,000.50"]);
        assert_fits(None, Fit::Yes, "4", &["4,00 €", "4,0"]);
        assert_fits(Some(false), Fit::Yes, "4", &["4,5"]);
    }

    #[test]
    fn a_word_inside_another_is_unclear_unless_the_exercise_decides() {
        for (text, output) in [("gerade", "ungerade"), ("valid", "invalid"), ("да", "вода")] {
            assert_fits(None, Fit::Unclear, text, &[output]);
            assert_fits(Some(false), Fit::Yes, text, &[output]);
            assert_fits(Some(true), Fit::No, text, &[output]);
        }
        let alone = [
            "valid.",
            "invalid, valid",
            "\x1b[1mvalid",
            "is_valid",
            "valid2",
        ];
        assert_fits(None, Fit::Yes, "valid", &alone);
    }

    #[test]
    fn a_script_without_spaces_has_no_edges_of_words() {
        assert_fits(None, Fit::Yes, "偶数", &["这是偶数啊"]);
        assert_fits(None, Fit::Yes, "エラー", &["入力エラーです"]);
        assert_fits(None, Fit::Yes, "OK", &["结果OK了"]);
    }

    #[test]
    fn a_denial_only_matters_where_another_case_asks_for_it() {
        let comparison = Comparison {
            has_opposite: true,
            ..Comparison::default()
        };
        for output in ["9 is not prime", "not a prime", "isn't prime", "non-prime"] {
            assert_eq!(fit_under(comparison, "prime", output), Fit::Unclear);
            assert_fits(None, Fit::Yes, "prime", &[output]);
            assert!(denies(output, "Prime"));
        }
        assert_eq!(fit_under(comparison, "prime", "a knot prime"), Fit::Yes);
        assert!(denies("not", "prime") && !denies("not found", "prime"));
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn a_whole_number_is_found_exactly_where_it_is_printed(
            sought in -30i32..130,
            printed in prop::collection::vec(-30i32..130, 0..12),
            gap in "( |, |\n|; | and )",
        ) {
            let output = Vec::from_iter(printed.iter().map(i32::to_string)).join(&gap);
            let fit = fit_under(Comparison::default(), &sought.to_string(), &output);
            prop_assert_eq!(fit, if printed.contains(&sought) { Fit::Yes } else { Fit::No });
        }
    }

    #[test]
    fn fuzzing_finds_only_what_is_there() {
        crate::fuzz::fuzz_text(&["Sum: -1,400.50 é4 \x1b[1m4.0e3 not 偶数"], |output| {
            for text in ["4", "é", "4.", ".5"] {
                let fit = fit_under(Comparison::default(), text, output);
                assert!(fit == Fit::No || output.contains(text));
            }
        });
    }
}
