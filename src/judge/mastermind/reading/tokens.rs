//! Cuts a program's text into words, numbers and marks, and those into sentences.

use itertools::Itertools;

use super::vocabulary::{Vocabulary, normal};

/// Stands for two or more blanks between words, as between the columns of a table.
pub const COLUMN_GAP: char = '\t';

const ABBREVIATIONS: [&str; 7] = ["anz", "buchst", "corr", "korr", "nr", "pl", "pos"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Token {
    Word(String),
    /// With the word for it, if it was not written in digits.
    Number(u64, Option<String>),
    Mark(char),
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        match self {
            Self::Word(word) | Self::Number(_, Some(word)) => Some(word),
            _ => None,
        }
    }

    pub fn is_mark(&self, marks: &str) -> bool {
        matches!(self, Self::Mark(mark) if marks.contains(*mark))
    }
}

pub fn words_of(tokens: &[Token]) -> String {
    tokens.iter().filter_map(Token::word).join(" ")
}

pub fn sentences(text: &str, vocabulary: &Vocabulary) -> Vec<Vec<Token>> {
    let tokens = tokens(text, vocabulary);
    let mut sentences = vec![Vec::new()];
    for (index, token) in tokens.iter().enumerate() {
        let before = &tokens[..index];
        let after = &tokens[index + 1..];
        let ends_sentence = match token {
            Token::Mark('\n') => !is_beside_lone_number(before, after),
            Token::Mark('.') => is_full_stop(before.last(), after.first(), vocabulary),
            _ => token.is_mark("!?"),
        };
        match sentences.last_mut() {
            Some(sentence) if !ends_sentence => sentence.push(token.clone()),
            _ => sentences.push(Vec::new()),
        }
    }
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

/// Beginners print a label and its number with one `println` each.
fn is_beside_lone_number(before: &[Token], after: &[Token]) -> bool {
    use Token::{Mark, Number};
    let has_its_label = matches!(before, [.., Mark(':'), Mark('\n'), Number(..)]);
    matches!(after, [Number(..)] | [Number(..), Mark('\n'), ..])
        || matches!(before, [Number(..)] | [.., Mark('\n'), Number(..)]) && !has_its_label
}

/// Not in "3. Versuch", "Pos.=1", "Pos. 1" or a row of dots.
fn is_full_stop(before: Option<&Token>, after: Option<&Token>, vocabulary: &Vocabulary) -> bool {
    match (before, after) {
        (Some(Token::Number(..)), Some(Token::Word(word))) => !vocabulary.turns.occur_in(word),
        (Some(Token::Mark('.')), _) | (_, Some(Token::Mark('.' | ':' | '=' | ',' | ';'))) => false,
        (Some(Token::Word(word)), Some(next)) if !next.is_mark("\n") => {
            !ABBREVIATIONS.contains(&word.as_str())
        }
        _ => true,
    }
}

fn tokens(text: &str, vocabulary: &Vocabulary) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let belongs = |next: char| match first {
            '0'..='9' => next.is_ascii_digit(),
            ' ' | '\t' => matches!(next, ' ' | '\t'),
            _ => first.is_alphabetic() && (next.is_alphabetic() || matches!(next, '\'' | '’')),
        };
        let length = rest.find(|next| !belongs(next)).unwrap_or(rest.len());
        let (piece, after) = rest.split_at(length.max(first.len_utf8()));
        let joins_words =
            matches!(tokens.last(), Some(Token::Word(_))) && after.starts_with(char::is_alphabetic);
        match first {
            '0'..='9' => tokens.push(Token::Number(piece.parse().unwrap_or(u64::MAX), None)),
            ' ' | '\t' if piece != " " && joins_words => tokens.push(Token::Mark(COLUMN_GAP)),
            ' ' | '\t' => {}
            '-' if joins_words => {}
            _ if first.is_alphabetic() => {
                tokens.push(word_or_number(piece, tokens.last(), vocabulary))
            }
            mark => tokens.push(Token::Mark(mark)),
        }
        rest = after;
    }
    tokens
}

fn word_or_number(piece: &str, previous: Option<&Token>, vocabulary: &Vocabulary) -> Token {
    let word = normal(piece).replace(['\'', '’'], "");
    let is_article = (word == "one" || word.starts_with("ein"))
        && previous
            .and_then(Token::word)
            .is_some_and(|previous| vocabulary.before_article.occur_in(previous));
    match vocabulary.number(&word) {
        Some(value) if !is_article => Token::Number(value, Some(word)),
        _ => Token::Word(word),
    }
}
