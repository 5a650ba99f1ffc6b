//! After the last wrong guess the game ends, says so, and shows the secret.

use super::outcome::{Closing, any_says};
use crate::judge::mastermind::reading::{Vocabulary, has_letters_of, spellings};
use crate::judge::mastermind::study::{SHORTEST_GAME, Study};
use crate::judge::mastermind::table::{Game, Rulebook, Trial};
use crate::model::{GameDoubt, Judgement, MastermindFinding};

pub fn judge(study: &Study, book: &Rulebook) -> Judgement {
    let longest = study.longest();
    let tries = book.rules.tries;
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
    let tries = book.rules.tries;
    // A win with the last guess may be taken for a loss, which is the concern of another demand.
    let wins = &study.won[..study.won.len().saturating_sub(1)];
    let Closing {
        own,
        shared,
        tallies,
    } = Closing::of(game, wins, study, book);
    let says = |sentences, meaning| any_says(sentences, book, meaning);
    let says_over = says(&own, Vocabulary::says_over);
    let shows_code = |index: usize| {
        own[index].has_code()
            || own
                .get(index + 1)
                .is_some_and(|next| next.has_code() && next.words.is_empty())
    };
    let has_more_to_say = (0..own.len()).any(|index| {
        !own[index].words.is_empty() && own[index].numbers.is_empty() && !shows_code(index)
    });
    if let Some(breakdown) = book.breakdown(game) {
        game.shows(breakdown)
    } else if says(&shared, Vocabulary::says_won) {
        match says_over || says(&shared, Vocabulary::says_lost) {
            true => game.shows(GameDoubt::LossWords),
            false => game.shows(MastermindFinding::LossCalledWin { tries }),
        }
    } else if says_over
        || says(&shared, Vocabulary::says_over)
        || says(&tallies, Vocabulary::says_lost)
        || has_more_to_say && !wins.is_empty() && !says(&own, Vocabulary::says_won)
    {
        game.passes()
    } else if own
        .iter()
        .chain(&tallies)
        .any(|sentence| !sentence.words.is_empty())
    {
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
