//! The right guess ends the game, no other does, and the program says how many guesses it took.

use std::collections::BTreeSet;

use super::outcome::{Closing, any_says};
use crate::judge::mastermind::reading::{Sentence, Vocabulary};
use crate::judge::mastermind::study::{SHORTEST_GAME, Study};
use crate::judge::mastermind::table::{Rulebook, Trial};
use crate::model::{GameDoubt, Judgement, MastermindFinding};

struct Win<'a> {
    trial: &'a Trial,
    guesses: usize,
    said: Vec<Sentence>,
}

pub fn judge(study: &Study, book: &Rulebook) -> Judgement {
    let wins: Vec<Win> = study
        .won
        .iter()
        .map(|trial| Win::new(trial, study, book))
        .collect();
    let Some(latest) = wins.last() else {
        return study.longest().shows(if study.span < SHORTEST_GAME {
            GameDoubt::GameTooShort
        } else {
            GameDoubt::Secret
        });
    };
    let hidden = || {
        (latest.guesses < book.rules.tries).then(|| study.longest().shows(GameDoubt::GameTooShort))
    };
    wins.iter()
        .find_map(|win| check_ending(win, study, book))
        .or_else(|| check_wrong_guesses(study, book))
        .or_else(|| check_count(&wins, book))
        .or_else(|| check_words(&wins))
        .or_else(hidden)
        .unwrap_or_else(|| latest.trial.game.passes())
}

/// Whether the closing words of a won game hold `guesses`.
pub fn reports(guesses: usize, trial: &Trial, study: &Study, book: &Rulebook) -> bool {
    study
        .closing_sentences(book, &trial.game)
        .iter()
        .any(|sentence| sentence.holds(guesses as u64))
}

fn check_ending(win: &Win, study: &Study, book: &Rulebook) -> Option<Judgement> {
    let Trial { secret, game, .. } = win.trial;
    let secret = secret.clone();
    let guesses = win.guesses;
    // Only what the program also says after a loss counts, so "0 failed attempts" is no confession.
    let Closing {
        own,
        shared,
        tallies,
    } = Closing::of(game, &study.lost, study, book);
    let says = |sentences, meaning| any_says(sentences, book, meaning);
    let is_just_like_a_loss =
        own.is_empty() && tallies.is_empty() && !says(&shared, Vocabulary::says_won);
    let has_numbers = shared.iter().all(|sentence| {
        !sentence.numbers.is_empty() || !book.vocabulary.says_lost(&sentence.words)
    });
    let finding = if !game.is_over {
        MastermindFinding::WinIgnored { secret, guesses }.into()
    } else if let Some(breakdown) = book.breakdown(game) {
        breakdown
    } else if says(&shared, Vocabulary::says_lost)
        && says(&own, Vocabulary::says_won)
        && guesses < book.rules.tries
        && has_numbers
    {
        // As in "You win, with 3 failed guesses".
        GameDoubt::WinWords.into()
    } else if says(&shared, Vocabulary::says_lost)
        || is_just_like_a_loss && says(&shared, Vocabulary::says_over)
    {
        MastermindFinding::WinCalledLoss { secret, guesses }.into()
    } else {
        return None;
    };
    Some(game.shows(finding))
}

fn check_wrong_guesses(study: &Study, book: &Rulebook) -> Option<Judgement> {
    let Trial { secret, game, .. } = study
        .near
        .iter()
        .find(|trial| trial.game.is_over && book.breakdown(&trial.game).is_none())?;
    let guess = game.turns.last()?.line.clone();
    Some(game.shows(MastermindFinding::WrongGuessEnds {
        secret: secret.clone(),
        guess,
    }))
}

fn check_count(wins: &[Win], book: &Rulebook) -> Option<Judgement> {
    let last = wins.last()?;
    // "At once!" needs no number.
    let has_own_words =
        |win: &Win| win.guesses == 1 && win.numbers().is_empty() && !last.numbers().is_empty();
    let silent: Vec<&Win> = wins
        .iter()
        .filter(|win| !win.numbers().contains(&(win.guesses as u64)) && !has_own_words(win))
        .collect();
    let example = silent.get(silent.len() / 2)?;
    let is_in_the_answer = |win: &&Win| {
        book.read(win.trial.game.last_answer())
            .numbers()
            .any(|number| number.value == win.guesses as u64)
    };
    let wordings: BTreeSet<Vec<&str>> = silent
        .iter()
        .map(|win| win.said.iter().map(|sentence| &*sentence.shape).collect())
        .collect();
    // The count may be the number of a row, or a word that the judge does not know.
    if silent.iter().all(is_in_the_answer) || silent.len() > 2 && wordings.len() == silent.len() {
        return Some(example.trial.game.shows(GameDoubt::WinCount));
    }
    let printed = example
        .numbers()
        .into_iter()
        .find(|number| !wins.iter().all(|win| win.numbers().contains(number)));
    Some(example.trial.game.shows(MastermindFinding::WinCount {
        guesses: example.guesses,
        printed,
    }))
}

/// A bare number tells a player neither that the game is won, nor what the number counts.
fn check_words(wins: &[Win]) -> Option<Judgement> {
    let has_words = |win: &Win| win.said.iter().any(|sentence| !sentence.words.is_empty());
    if wins.iter().any(has_words) {
        return None;
    }
    let Win { trial, guesses, .. } = wins.get(wins.len() / 2)?;
    let Trial { secret, game, .. } = trial;
    // Anything else, such as a row of pegs or an emoji, may speak for itself.
    Some(if game.closing_words().trim() == guesses.to_string() {
        game.shows(MastermindFinding::WinNotSaid {
            secret: secret.clone(),
            guesses: *guesses,
        })
    } else {
        game.shows(GameDoubt::WinCount)
    })
}

impl<'a> Win<'a> {
    fn new(trial: &'a Trial, study: &Study, book: &Rulebook) -> Self {
        Self {
            trial,
            guesses: trial.game.turns.len(),
            said: study.closing_sentences(book, &trial.game),
        }
    }

    fn numbers(&self) -> Vec<u64> {
        self.said.iter().flat_map(Sentence::values).collect()
    }
}
