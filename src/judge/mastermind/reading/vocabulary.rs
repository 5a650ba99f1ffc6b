//! What words mean to the judge.

use std::collections::HashMap;

use itertools::Itertools;
use regex::Regex;
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use crate::exercise::checks::ExtraWords;

/// Which count some words speak of: above 0 the right place, below 0 another place.
pub type Lean = i8;
pub const CLEAR: Lean = 2;
pub const HINTED: Lean = 1;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Lists {
    numbers: Vec<Vec<String>>,
    #[serde(flatten)]
    terms: HashMap<String, Vec<String>>,
}

/// Words and phrases, to be looked for in text whose words are [`normal`] and have one blank between them.
pub struct Terms(Regex);

pub struct Vocabulary {
    right_place: Terms,
    wrong_place: Terms,
    place: Terms,
    right: Terms,
    wrong: Terms,
    present: Terms,
    won: Terms,
    negation: Terms,
    lost: Terms,
    over: Terms,
    pub turns: Terms,
    pub asking: Terms,
    pub guessing: Terms,

    pub before_article: Terms,
    numbers: HashMap<String, u64>,
}

/// In small letters, and with umlauts spelt out as many students spell them.
pub fn normal(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let spellings = [('ä', "ae"), ('ö', "oe"), ('ü', "ue"), ('ß', "ss")];
    spellings.iter().fold(
        word.to_lowercase().nfc().collect(),
        |word: String, (letter, spelt)| word.replace(*letter, spelt),
    )
}

impl Terms {
    fn new(terms: impl Iterator<Item = String>) -> Self {
        let pattern = |term: String| {
            let term = normal(&term).replace(['\'', '’'], "");
            let mut words = term
                .split(|letter: char| !letter.is_alphabetic() && letter != '*')
                .filter(|word| !word.is_empty());
            words.join(" ").replace('*', "[^ ]*")
        };
        let choices: Vec<String> = terms.map(pattern).collect();
        let source = format!("(?:^| )(?:{})(?: |$)", choices.join("|"));
        Self(
            regex::RegexBuilder::new(&source)
                .size_limit(usize::MAX)
                .build()
                .expect("only letters and blanks come from outside"),
        )
    }

    pub fn occur_in(&self, words: &str) -> bool {
        self.0.is_match(words)
    }
}

impl Vocabulary {
    pub fn new(extra: &ExtraWords) -> Self {
        let lists: Lists =
            toml::from_str(include_str!("vocabulary.toml")).expect("the built-in words are valid");
        let terms = |name: &str, extra: &[String]| {
            Terms::new(lists.terms[name].iter().chain(extra).cloned())
        };
        let built_in = (0..)
            .zip(&lists.numbers)
            .flat_map(|(value, words)| words.iter().map(move |word| (value, word)));
        Self {
            right_place: terms("right-place", &extra.right_place),
            wrong_place: terms("wrong-place", &extra.wrong_place),
            place: terms("place", &[]),
            right: terms("right", &[]),
            wrong: terms("wrong", &[]),
            present: terms("present", &[]),
            won: terms("won", &extra.won),
            negation: terms("negation", &[]),
            lost: terms("lost", &extra.lost),
            over: terms("over", &[]),
            turns: terms("turns", &[]),
            asking: terms("asking", &[]),
            guessing: terms("guessing", &[]),

            before_article: terms("before-article", &[]),
            numbers: built_in
                .chain((0..).zip(&extra.numbers))
                .map(|(value, word)| (normal(word), value))
                .collect(),
        }
    }

    pub fn number(&self, word: &str) -> Option<u64> {
        self.numbers.get(word).copied()
    }

    pub fn lean(&self, words: &str) -> Lean {
        let has = |terms: &Terms| terms.occur_in(words);
        match words {
            "" => 0,
            // Pegs by their initials.
            "b" | "s" => CLEAR,
            "w" => -CLEAR,
            _ if has(&self.wrong_place)
                || has(&self.wrong) && (has(&self.place) || has(&self.right_place)) =>
            {
                -CLEAR
            }
            _ if has(&self.right_place) || has(&self.right) && has(&self.place) => CLEAR,
            _ if has(&self.wrong) || has(&self.present) => -HINTED,
            _ if has(&self.right) || has(&self.place) => HINTED,
            _ => 0,
        }
    }

    pub fn says_won(&self, words: &str) -> bool {
        self.won.occur_in(words) && !self.says_lost(words)
    }

    pub fn says_over(&self, words: &str) -> bool {
        self.over.occur_in(words) || self.says_lost(words)
    }

    pub fn says_lost(&self, words: &str) -> bool {
        // As in "Won: no".
        let is_denied = [" no", " nein", " false"]
            .iter()
            .any(|no| words.ends_with(no));
        match self.lost.occur_in(words) {
            true => !is_denied,
            false => self.won.occur_in(words) && (is_denied || self.negation.occur_in(words)),
        }
    }
}
