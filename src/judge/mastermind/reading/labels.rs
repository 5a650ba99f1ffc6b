//! Works out which words of a sentence belong to which of its numbers.

use std::ops::Range;

use super::tokens::{Token, words_of};
use super::vocabulary::{Lean, Vocabulary};

#[derive(Debug, Clone, Copy)]
pub struct Number {
    pub value: u64,
    pub lean: Lean,
    /// It is the 4 of "2 of 4".
    pub is_total: bool,
    /// Whether a dash stands before it. `None` for a number that is written as a word.
    pub has_dash: Option<bool>,
}

pub fn numbers(sentence: &[Token], vocabulary: &Vocabulary) -> Vec<Number> {
    let counts = counts(sentence, vocabulary);
    let first = counts.first().map_or(0, |count| count.start);
    let last = counts.last().map_or(0, |count| count.end);
    let labels_come_first =
        lean(&sentence[..first], vocabulary) != 0 && lean(&sentence[last..], vocabulary) == 0;
    let border = |pair: &[Range<usize>]| {
        pair[0].end + share_of_earlier(&sentence[pair[0].end..pair[1].start], labels_come_first)
    };
    let borders: Vec<usize> = [0]
        .into_iter()
        .chain(counts.windows(2).map(border))
        .chain([sentence.len()])
        .collect();
    let number = |(index, token): (usize, &Token)| {
        let Token::Number(value, word) = token else {
            return None;
        };
        let own = counts.iter().position(|count| count.contains(&index));
        let previous = sentence[..index].last();
        Some(Number {
            value: *value,
            has_dash: word
                .is_none()
                .then(|| previous.is_some_and(|mark| mark.is_mark("-"))),
            lean: own.map_or(0, |own| {
                lean(&sentence[borders[own]..borders[own + 1]], vocabulary)
            }),
            is_total: own.is_some_and(|own| counts[own].start != index),
        })
    };
    sentence.iter().enumerate().filter_map(number).collect()
}

/// Whether the right place is named before the other, as in the heading of a table.
pub fn names_right_place_first(tokens: &[Token], vocabulary: &Vocabulary) -> Option<bool> {
    let order = |leans: Vec<Lean>| {
        let right = leans
            .iter()
            .enumerate()
            .filter(|(_, lean)| **lean > 0)
            .max_by_key(|(_, lean)| **lean)?;
        let wrong = leans
            .iter()
            .enumerate()
            .filter(|(_, lean)| **lean < 0)
            .max_by_key(|(_, lean)| -**lean)?;
        Some(right.0 < wrong.0)
    };
    let word_by_word = || {
        tokens
            .iter()
            .filter_map(Token::word)
            .map(|word| vocabulary.lean(word))
            .collect()
    };
    order(part_leans(tokens, vocabulary).collect()).or_else(|| order(word_by_word()))
}

/// Where the numbers stand that may count letters. "2 of 4" is one of them.
fn counts(sentence: &[Token], vocabulary: &Vocabulary) -> Vec<Range<usize>> {
    let mut groups: Vec<Range<usize>> = Vec::new();
    for index in (0..sentence.len()).filter(|&index| matches!(sentence[index], Token::Number(..))) {
        match groups.last_mut() {
            Some(group) if means_out_of(&sentence[group.end..index]) => group.end = index + 1,
            _ => groups.push(index..index + 1),
        }
    }
    let is_about_turns = |token: Option<&Token>| {
        token
            .and_then(Token::word)
            .is_some_and(|word| vocabulary.turns.occur_in(word))
    };
    groups.retain(|group| {
        let before = sentence[..group.start].last();
        let after = sentence.get(group.end);
        // In "misplaced=2 attempts=5", the word after the 2 is the next number's label.
        let is_assigned = before.is_some_and(|before| before.is_mark("="));
        !is_about_turns(before) && (is_assigned || !is_about_turns(after))
    });
    groups
}

fn means_out_of(gap: &[Token]) -> bool {
    gap == [Token::Mark('/')]
        || matches!(
            words_of(gap).as_str(),
            "of" | "out of" | "of the" | "von" | "der" | "aus"
        )
}

/// How many of the tokens between two numbers belong to the earlier one.
fn share_of_earlier(gap: &[Token], labels_come_first: bool) -> usize {
    match gap.iter().rposition(separates) {
        _ if gap.first().is_some_and(separates) => 0,
        Some(last) => last,
        None if labels_come_first || gap.last().is_some_and(|last| last.is_mark(":=>")) => 0,
        None => gap.len(),
    }
}

fn separates(token: &Token) -> bool {
    token.is_mark(",;|/&\t") || matches!(token.word(), Some("and" | "und" | "sowie"))
}

/// The clearest part decides, and of equals the last: "2 correct, but in the wrong place".
fn lean(tokens: &[Token], vocabulary: &Vocabulary) -> Lean {
    part_leans(tokens, vocabulary)
        .max_by_key(|lean| lean.abs())
        .unwrap_or(0)
}

fn part_leans(tokens: &[Token], vocabulary: &Vocabulary) -> impl Iterator<Item = Lean> {
    let parts = tokens.split(|token| {
        separates(token) || token.is_mark(":-\n│║") || matches!(token, Token::Number(..))
    });
    parts.map(|part| vocabulary.lean(&words_of(part)))
}
