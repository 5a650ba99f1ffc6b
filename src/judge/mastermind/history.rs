//! Takes the earlier turns out of an answer that shows them again, as a board or a list does.

use itertools::Itertools;

use super::reading::spellings;
use crate::exercise::checks::Mastermind;

#[derive(Clone, PartialEq)]
pub struct Exchange {
    pub line: String,
    pub answer: String,
}

/// What is left is about `guess` alone, and has its counts in the same place in every turn.
pub fn without_earlier_rows(
    answer: String,
    guess: &str,
    earlier: &[Exchange],
    rules: &Mastermind,
) -> String {
    if earlier.is_empty() || !answer.contains('\n') {
        return answer;
    }
    let words_in = |line: &str| {
        let found = spellings(line, rules).into_iter();
        found.map(|spelling| spelling.word).collect_vec()
    };
    let lines = answer.split_inclusive('\n');
    let lines = lines.map(|line| (line, words_in(line))).collect_vec();
    let has = |words: &[String], word: &str| words.iter().any(|own| own == word);
    let has_row_of_guess = lines.iter().any(|(_, words)| has(words, guess));
    let is_earlier_row = |line: &str, words: &[String]| {
        let mut turns = earlier.iter().filter(|turn| has(words, &turn.line));
        // A board may be drawn again after a line that was refused, and then has no new row.
        let is_old = turns.any(|turn| has_row_of_guess || turn.answer.contains(line));
        is_old && !has(words, guess)
    };
    let kept = lines
        .iter()
        .filter(|(line, words)| !is_earlier_row(line, words));
    kept.map(|(line, _)| *line).collect()
}
