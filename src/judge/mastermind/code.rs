//! The words of the game, and how a guess is scored.

use crate::exercise::checks::{Mastermind, Scoring};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub right: u64,
    pub elsewhere: u64,
}

impl Score {
    pub fn of(secret: &str, guess: &str, scoring: Scoring) -> Self {
        let secret = secret.as_bytes();
        let guess = guess.as_bytes();
        let times = |word: &[u8], letter: u8| word.iter().filter(|&&own| own == letter).count();
        let mut right = 0;
        let mut found = 0;
        for (place, &letter) in guess.iter().enumerate() {
            right += u64::from(secret[place] == letter);
            let is_used_up = || {
                scoring == Scoring::BoardGame
                    && times(&guess[..place], letter) >= times(secret, letter)
            };
            found += u64::from(secret.contains(&letter) && !is_used_up());
        }
        Self {
            right,
            elsewhere: found - right,
        }
    }

    /// For a guess without repeats, on which the rules agree.
    pub fn plain(secret: &str, guess: &str) -> Self {
        Self::of(secret, guess, Scoring::EachLetter)
    }
}

/// All words of the game's length, in the order of its alphabet.
pub fn all_words(rules: &Mastermind) -> Vec<String> {
    (0..rules.length).fold(vec![String::new()], |stems, _| {
        let longer = |stem: &String| {
            rules
                .alphabet
                .chars()
                .map(|letter| format!("{stem}{letter}"))
                .collect::<Vec<_>>()
        };
        stems.iter().flat_map(longer).collect()
    })
}

pub fn has_repeats(word: &str) -> bool {
    word.char_indices()
        .any(|(place, letter)| word[..place].contains(letter))
}

pub fn is_word(rules: &Mastermind, text: &str) -> bool {
    text.len() == rules.length && text.chars().all(|letter| rules.alphabet.contains(letter))
}

pub fn is_secret(rules: &Mastermind, text: &str) -> bool {
    is_word(rules, text) && (rules.repeats || !has_repeats(text))
}

/// `text` with its letters in the case that the alphabet has them.
pub fn in_own_case(rules: &Mastermind, text: &str) -> String {
    let own = |letter: char| {
        rules
            .alphabet
            .chars()
            .find(|own| own.eq_ignore_ascii_case(&letter))
    };
    text.chars()
        .map(|letter| own(letter).unwrap_or(letter))
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_rules_differ_on_a_repeated_letter() {
        let score = |guess, scoring| {
            let Score { right, elsewhere } = Score::of("FDAC", guess, scoring);
            (right, elsewhere)
        };
        assert_eq!(score("AFHC", Scoring::EachLetter), (1, 2));
        assert_eq!(score("AAAA", Scoring::EachLetter), (1, 3));
        assert_eq!(score("AAAA", Scoring::BoardGame), (1, 0));
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn the_board_game_is_symmetric_and_agrees_on_plain_guesses(secret in "[A-F]{4}", guess in "[A-F]{4}") {
            let score = Score::of(&secret, &guess, Scoring::BoardGame);
            prop_assert_eq!(score, Score::of(&guess, &secret, Scoring::BoardGame));
            prop_assert!(has_repeats(&guess) || score == Score::plain(&secret, &guess));
        }
    }
}
