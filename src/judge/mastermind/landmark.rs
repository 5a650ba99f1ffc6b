//! The words that a program always prints before it shows the secret. With them, thousands of secrets
//! can be read quickly, and so can one that is no word of the game.

use super::code::{in_own_case, is_word};
use super::reading::{spellings, visible};
use super::table::Trial;
use crate::exercise::checks::Mastermind;
use crate::model::Run;

const LONGEST: usize = 40;
/// Fewer letters could be found anywhere.
const FEWEST_LETTERS: usize = 3;

pub struct Landmark {
    text: String,
    /// The characters that the secret takes, with whatever stands between its letters.
    width: usize,
}

impl Landmark {
    pub fn learn(lost: &[Trial], rules: &Mastermind) -> Option<Self> {
        let mut sightings = lost.iter().map(|trial| Self::before_secret(trial, rules));
        let mut landmark = sightings.next()??;
        for other in sightings {
            let other = other?;
            let shared = landmark
                .text
                .char_indices()
                .find(|&(start, _)| other.text.ends_with(&landmark.text[start..]))?;
            landmark.text.drain(..shared.0);
        }
        let is_distinct = landmark
            .text
            .chars()
            .filter(|letter| letter.is_alphabetic())
            .count()
            >= FEWEST_LETTERS;
        let is_reliable = lost
            .iter()
            .all(|trial| landmark.read(&trial.game.run, rules).as_ref() == Some(&trial.secret));
        (is_distinct && is_reliable).then_some(landmark)
    }

    /// The word after the landmark. What is no word of the game is returned as it stands.
    pub fn read(&self, run: &Run, rules: &Mastermind) -> Option<String> {
        let output = visible(&run.stdout);
        let (_, rest) = output.rsplit_once(&self.text)?;
        let mut previous = ' ';
        let belongs = |&(index, letter): &(usize, char)| {
            let goes_on = previous.is_alphanumeric() && letter.is_alphanumeric();
            previous = letter;
            index < self.width || goes_on && index < LONGEST
        };
        let shown: String = rest
            .chars()
            .enumerate()
            .take_while(belongs)
            .map(|(_, letter)| letter)
            .collect();
        let word = in_own_case(
            rules,
            &shown.replace(|letter: char| !letter.is_alphanumeric(), ""),
        );
        Some(if is_word(rules, &word) {
            word
        } else {
            shown.trim().to_owned()
        })
    }

    fn before_secret(trial: &Trial, rules: &Mastermind) -> Option<Self> {
        let answer = trial.game.last_answer();
        let found = spellings(answer, rules)
            .into_iter()
            .rfind(|found| found.word == trial.secret)?;
        let before = &answer[..found.range.start];
        // Numbers change from game to game, even if they happen to agree in a few.
        let before = before
            .rsplit(|letter: char| letter.is_ascii_digit())
            .next()?;
        Some(Self {
            text: before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST))..]
                .to_owned(),
            width: answer[found.range].chars().count(),
        })
    }
}
