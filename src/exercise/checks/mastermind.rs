//! The `[mastermind]` table: the rules of the game that the Mastermind judges play.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::distribution::{Budget, read_budget};
use crate::document::Table;

#[derive(Debug, Clone, Hash)]
pub struct Mastermind {
    /// ASCII letters or digits, each once.
    pub alphabet: String,
    pub length: usize,
    /// Whether a secret may hold a letter twice.
    pub repeats: bool,
    pub tries: usize,
    /// `None` leaves it to the program.
    pub scoring: Option<Scoring>,
    pub most_draws: usize,
    pub budget: Budget,
    pub words: ExtraWords,
}

/// How a guess that repeats a letter is counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scoring {
    EachLetter,
    /// Each letter of the secret counts once.
    BoardGame,
}

/// What the judge understands on top of its English and German.
#[derive(Debug, Clone, Default, Hash)]
pub struct ExtraWords {
    pub right_place: Vec<String>,
    pub wrong_place: Vec<String>,
    pub won: Vec<String>,
    pub lost: Vec<String>,
    /// The words for 0, 1, 2 and so on.
    pub numbers: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameDemand {
    Feedback,
    Win,
    Loss,
    Reveal,
    BadLength,
    ValidSecret,
    Uniform,
    Draws,
}

/// The judges go through all words of the alphabet.
const MOST_WORDS: usize = 50_000;
/// With fewer, the judge would win by accident where it means to lose.
const PLAIN_WORDS_FOR_EACH_TRY: usize = 10;

#[derive(Debug, Clone, Hash)]
pub struct MastermindCase {
    pub rules: Mastermind,
    /// `None` if the program breaks the code, and the judge holds it.
    pub demand: Option<GameDemand>,
}

impl Mastermind {
    pub(super) fn case(&self, name: String) -> Result<MastermindCase, String> {
        let demand = (name != "solver").then(|| toml::Value::String(name).try_into());
        let explain = |error: toml::de::Error| {
            format!("{}, `solver`", error.message().replace("variant", "value"))
        };
        Ok(MastermindCase {
            rules: self.clone(),
            demand: demand.transpose().map_err(explain)?,
        })
    }
}

impl MastermindCase {
    pub(super) fn shared_seed(&self) -> Option<&'static str> {
        self.demand.map(|_| "mastermind")
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum ScoringName {
    Either,
    EachLetter,
    BoardGame,
}

pub fn read(exercise: &Table) -> Mastermind {
    let usual = Mastermind {
        alphabet: "ABCDEFGH".to_owned(),
        length: 4,
        repeats: false,
        tries: 12,
        scoring: None,
        most_draws: 4,
        budget: Budget::default(),
        words: ExtraWords::default(),
    };
    exercise
        .table("mastermind", |table| read_over(table, &usual))
        .unwrap_or(usual)
}

fn read_over(table: &Table, usual: &Mastermind) -> Mastermind {
    let length = table
        .convert("length", within(2..=8))
        .unwrap_or(usual.length);
    let rules = Mastermind {
        alphabet: table
            .convert("alphabet", read_alphabet)
            .unwrap_or(usual.alphabet.clone()),
        length,
        repeats: table.get("repeats").unwrap_or(usual.repeats),
        tries: table
            .convert("tries", within(4..=40))
            .unwrap_or(usual.tries),
        scoring: table.get("scoring").and_then(|name| match name {
            ScoringName::Either => None,
            ScoringName::EachLetter => Some(Scoring::EachLetter),
            ScoringName::BoardGame => Some(Scoring::BoardGame),
        }),
        most_draws: table
            .convert("most-draws", within(1..=30))
            .unwrap_or(length),
        budget: read_budget(table),
        words: table.table("words", read_words).unwrap_or_default(),
    };
    check_size(table, &rules);
    rules
}

fn check_size(table: &Table, rules: &Mastermind) {
    let letters = rules.alphabet.len();
    let plain: usize = (0..rules.length)
        .map(|taken| letters.saturating_sub(taken))
        .product();
    let needed = PLAIN_WORDS_FOR_EACH_TRY * rules.tries;
    if letters.saturating_pow(rules.length as u32) > MOST_WORDS {
        table.mistake(&format!(
            "this game is too large: `alphabet` and `length` may give at most {MOST_WORDS} words"
        ));
    } else if plain < needed {
        table.mistake(&format!(
            "this game is too small: {} tries need {needed} words without a repeated letter, and there are {plain}",
            rules.tries
        ));
    }
}

fn within(range: RangeInclusive<usize>) -> impl Fn(usize) -> Result<usize, String> {
    move |number| {
        if range.contains(&number) {
            Ok(number)
        } else {
            Err(format!("expected {} to {}", range.start(), range.end()))
        }
    }
}

fn read_alphabet(alphabet: String) -> Result<String, String> {
    let different: BTreeSet<char> = alphabet.to_ascii_uppercase().chars().collect();
    if different.len() == alphabet.len() && different.iter().all(char::is_ascii_alphanumeric) {
        Ok(alphabet)
    } else {
        Err(r#"expected letters from A to Z or digits, each once and with nothing between them, as in "ABCDEF""#.to_owned())
    }
}

fn read_words(table: &Table) -> ExtraWords {
    let words = |key| {
        table.each(key, |word: String| {
            if word.contains(char::is_alphabetic) {
                Ok(word)
            } else {
                Err("expected a word".to_owned())
            }
        })
    };
    ExtraWords {
        right_place: words("right-place"),
        wrong_place: words("wrong-place"),
        won: words("won"),
        lost: words("lost"),
        numbers: words("numbers"),
    }
}
