//! After the last wrong guess the game ends, says so, and shows the secret.

use std::collections::BTreeSet;

use crate::judge::mastermind::reading::{Sentence, has_letters_of, spellings};
use crate::judge::mastermind::study::{SHORTEST_GAME, Study};
use crate::judge::mastermind::table::{Game, Rulebook, Trial};
use crate::model::{GameDoubt, Judgement, MastermindFinding};

pub fn judge(study: &Study, book: &Rulebook) -> Judgement {
    let (longest, tries) = (study.longest(), book.rules.tries);
    let guesses = longest.is_over.then_some(longest.turns.len());
    if guesses != Some(tries) {
        return longest.shows(
            book.breakdown(longest)
                .unwrap_or(MastermindFinding::LossMistimed { tries, guesses }.into()),
        );
    }
    // A game whose secret is unknown may have been won with its last guess, so a single one proves little.
    let lost: Vec<&Game> = match &study.lost[..] {
        [] => study
            .probes
            .iter()
            .filter(|game| game.turns.len() == tries)
            .collect(),
        trials => trials.iter().map(|trial| &trial.game).collect(),
    };
    let broken = study
        .lost
        .iter()
        .find_map(|trial| Some(trial.game.shows(book.breakdown(&trial.game)?)));
    let mut judgements: Vec<Judgement> = lost
        .iter()
        .map(|game| judge_words(game, study, book))
        .collect();
    let best = judgements
        .iter()
        .position(|judgement| judgement.finding.is_none());
    broken.unwrap_or_else(|| judgements.swap_remove(best.unwrap_or(0)))
}

fn judge_words(game: &Game, study: &Study, book: &Rulebook) -> Judgement {
    let (vocabulary, tries) = (&book.vocabulary, book.rules.tries);
    let after_win = study
        .won
        .iter()
        .take(1)
        .flat_map(|won| study.closing_sentences(book, &won.game));
    let after_win: BTreeSet<String> = after_win.map(|sentence| sentence.shape).collect();
    let said = study.closing_sentences(book, game);
    let is_as_after_win = |sentence: &Sentence| after_win.contains(&sentence.shape);
    let says =
        |meaning: &dyn Fn(&str) -> bool| said.iter().any(|sentence| meaning(&sentence.words));
    let congratulates = said
        .iter()
        .any(|sentence| is_as_after_win(sentence) && vocabulary.says_won(&sentence.words));
    let has_words_of_its_own = said
        .iter()
        .any(|sentence| !is_as_after_win(sentence) && !sentence.words.is_empty());
    // What sounds like a win beside "Game over" may be a tally: "Games won: 0".
    let ends_in_own_words = said
        .iter()
        .any(|sentence| !is_as_after_win(sentence) && vocabulary.over.occur_in(&sentence.words));
    if let Some(breakdown) = book.breakdown(game) {
        game.shows(breakdown)
    } else if congratulates && (ends_in_own_words || says(&|words| vocabulary.says_lost(words))) {
        game.shows(GameDoubt::LossWords)
    } else if congratulates {
        game.shows(MastermindFinding::LossCalledWin { tries })
    } else if says(&|words| vocabulary.says_lost(words) || vocabulary.over.occur_in(words)) {
        game.passes()
    } else if has_words_of_its_own {
        game.shows(GameDoubt::LossWords)
    } else {
        game.shows(MastermindFinding::LossNotSaid { tries })
    }
}

pub fn judge_reveal(study: &Study, book: &Rulebook) -> Judgement {
    let longest = study.longest();
    if study.lost.is_empty() {
        return longest.shows(if study.span < SHORTEST_GAME {
            GameDoubt::GameTooShort
        } else {
            GameDoubt::Secret
        });
    }
    let Some(Trial { secret, game, .. }) = study
        .lost
        .iter()
        .find(|trial| !reveals(trial, study.span, book))
    else {
        return study.lost[0].game.passes();
    };
    if !game.is_over {
        return game.shows(GameDoubt::GameNeverLost);
    }
    if book.breakdown(game).is_some() {
        return game.shows(GameDoubt::GameBreaksOff);
    }
    let answer = game.last_answer();
    let shown = spellings(answer, &book.rules)
        .into_iter()
        .rfind(|found| answer[found.range.clone()].starts_with(&found.word[..1]));
    game.shows(MastermindFinding::NotRevealed {
        secret: secret.clone(),
        shown: shown.map(|found| found.word),
    })
}

/// A game that goes on for too long may still show the secret at the right time.
fn reveals(Trial { secret, game, .. }: &Trial, span: usize, book: &Rulebook) -> bool {
    let texts = [game.closing_words(), game.turns[span - 1].answer.clone()];
    let is_digits = secret.contains(|letter: char| letter.is_ascii_digit());
    texts.iter().any(|text| {
        spellings(text, &book.rules)
            .iter()
            .any(|found| found.word == *secret)
            || !is_digits && has_letters_of(secret, text)
    })
}
