//! Reads what a program says, in whatever words: its numbers, and what the words around them mean.

mod labels;
mod spelling;
#[cfg(test)]
mod tests;
mod tokens;
mod vocabulary;

use std::borrow::Cow;

use itertools::Itertools;
pub use labels::Number;
use lazy_regex::{Lazy, Regex, lazy_regex};
pub use spelling::{has_letters_of, spellings};
use tokens::{COLUMN_GAP, Token};
pub use vocabulary::{CLEAR, HINTED, Lean, Vocabulary};

use crate::exercise::checks::Mastermind;

/// Stands for a word of the game.
const MASK: char = '\u{fffc}';
/// Of a longer answer, only the end is read.
const LONGEST_ANSWER: usize = 8000;

static SPACED: Lazy<Regex> = lazy_regex!(r"\b\p{L}(?: \p{L}){2,}\b");
static TERMINAL_CODE: Lazy<Regex> = lazy_regex!(r"\x1b\[[0-9;?]*[A-Za-z]|\r");

/// What a program printed in one turn.
pub struct Reply {
    /// With the game's words masked, so that an echo of the guess changes nothing.
    pub text: String,
    pub sentences: Vec<Sentence>,
}

pub struct Sentence {
    /// What stays the same when only its numbers change.
    pub shape: String,
    pub words: String,
    pub numbers: Vec<Number>,
    tokens: Vec<Token>,
}

/// Output as a player sees it, without colours.
pub fn visible(output: &[u8]) -> String {
    let end = &output[output.len().saturating_sub(LONGEST_ANSWER)..];
    TERMINAL_CODE
        .replace_all(&String::from_utf8_lossy(end), "")
        .into_owned()
}

impl Reply {
    pub fn read(text: &str, rules: &Mastermind, vocabulary: &Vocabulary) -> Self {
        let text = masked(text, rules);
        let sentences = tokens::sentences(&unspaced(&text), vocabulary).into_iter();
        Self {
            sentences: sentences
                .map(|tokens| Sentence::new(tokens, vocabulary))
                .collect(),
            text,
        }
    }

    pub fn shape(&self) -> String {
        self.sentences
            .iter()
            .map(|sentence| format!("{}\n", sentence.shape))
            .collect()
    }

    pub fn numbers(&self) -> impl Iterator<Item = Number> {
        self.sentences
            .iter()
            .flat_map(|sentence| sentence.numbers.iter().copied())
    }

    /// For a legend that runs over several sentences.
    pub fn names_right_place_first(&self, vocabulary: &Vocabulary) -> Option<bool> {
        let sentences: Vec<&[Token]> = self
            .sentences
            .iter()
            .map(|sentence| &sentence.tokens[..])
            .collect();
        labels::names_right_place_first(&sentences.join(&Token::Mark('\n')), vocabulary)
    }
}

impl Sentence {
    fn new(tokens: Vec<Token>, vocabulary: &Vocabulary) -> Self {
        let mut shape = String::new();
        for token in &tokens {
            match token {
                Token::Word(word) => shape.extend([word, " "]),
                Token::Number(..) => shape.push('0'),
                Token::Mark(COLUMN_GAP) => {}
                Token::Mark(mark) => shape.push(*mark),
            }
        }
        Self {
            shape,
            words: tokens::words_of(&tokens),
            numbers: labels::numbers(&tokens, vocabulary),
            tokens,
        }
    }

    pub fn names_right_place_first(&self, vocabulary: &Vocabulary) -> Option<bool> {
        labels::names_right_place_first(&self.tokens, vocabulary)
    }

    pub fn has_code(&self) -> bool {
        self.shape.contains(MASK)
    }

    pub fn values(&self) -> Vec<u64> {
        self.numbers.iter().map(|number| number.value).collect()
    }

    pub fn holds(&self, value: u64) -> bool {
        self.numbers.iter().any(|number| number.value == value)
    }
}

/// "G A M E" is a word, and "X X O O" is a row of pegs.
fn unspaced(text: &str) -> Cow<'_, str> {
    SPACED.replace_all(text, |found: &regex::Captures| {
        let word = found[0].replace(' ', "");
        if word.chars().all_unique() || word.chars().unique().count() > 3 {
            word
        } else {
            found[0].to_owned()
        }
    })
}

fn masked(text: &str, rules: &Mastermind) -> String {
    let mut masked = String::new();
    let mut done = 0;
    for spelling in spellings(text, rules) {
        let written = &text[spelling.range.clone()];
        // "each" is English, and digits that stand apart may be the counts.
        let is_spelt_out = || {
            written
                .chars()
                .filter(char::is_ascii_alphabetic)
                .eq(spelling.word.chars())
        };
        if spelling.range.start >= done && (written == spelling.word || is_spelt_out()) {
            masked.push_str(&text[done..spelling.range.start]);
            masked.push(MASK);
            done = spelling.range.end;
        }
    }
    masked + &text[done..]
}
