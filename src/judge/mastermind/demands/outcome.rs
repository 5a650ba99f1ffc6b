//! Sets the end of a game against the end of one that went the other way. What differs tells the outcome.

use lazy_regex::regex_is_match;

use crate::judge::mastermind::reading::{Sentence, Vocabulary};
use crate::judge::mastermind::study::Study;
use crate::judge::mastermind::table::{Game, Rulebook, Trial};

#[derive(Default)]
pub struct Closing {
    /// Said only after this outcome.
    pub own: Vec<Sentence>,
    /// Said after both.
    pub shared: Vec<Sentence>,
    /// Said after both, but with other numbers, as "Games won: 0" is.
    pub tallies: Vec<Sentence>,
}

impl Closing {
    pub fn of(game: &Game, others: &[Trial], study: &Study, book: &Rulebook) -> Self {
        let others = others
            .iter()
            .flat_map(|other| study.closing_sentences(book, &other.game));
        let (others, mut closing): (Vec<Sentence>, _) = (others.collect(), Self::default());
        for sentence in study.closing_sentences(book, game) {
            let twins: Vec<Vec<u64>> = others
                .iter()
                .filter(|other| other.shape == sentence.shape)
                .map(Sentence::values)
                .collect();
            let is_tally = regex_is_match!(r"[:=]0|0:0", &sentence.shape)
                || twins
                    .iter()
                    .flatten()
                    .chain(&sentence.values())
                    .any(|&value| value == 0);
            match twins.is_empty() {
                true => closing.own.push(sentence),
                false if is_tally && !twins.contains(&sentence.values()) => {
                    closing.tallies.push(sentence)
                }
                false => closing.shared.push(sentence),
            }
        }
        closing
    }
}

pub fn any_says(
    sentences: &[Sentence],
    book: &Rulebook,
    meaning: fn(&Vocabulary, &str) -> bool,
) -> bool {
    sentences
        .iter()
        .any(|sentence| meaning(&book.vocabulary, &sentence.words))
}
