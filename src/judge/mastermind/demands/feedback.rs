//! Both counts are right after every wrong guess.

use super::{miscount, sign, which_count};
use crate::exercise::checks::Scoring;
use crate::judge::mastermind::code::{Score, has_repeats};
use crate::judge::mastermind::counts::{Address, Counts, Turn};
use crate::judge::mastermind::study::{SHORTEST_GAME, Study};
use crate::judge::mastermind::table::{Rulebook, Table, Trial};
use crate::model::{GameDoubt, Judgement, MastermindFinding};
use crate::runtime::Stop;

const GAMES_WITH_REPEATS: usize = 4;

pub fn judge(study: &Study, table: &mut Table) -> Result<Judgement, Stop> {
    let book = table.book;
    let longest = study.longest();
    if study.span < SHORTEST_GAME {
        return Ok(longest.shows(
            book.breakdown(longest)
                .unwrap_or(GameDoubt::GameTooShort.into()),
        ));
    }
    if let Some(broken) = study
        .near
        .iter()
        .find_map(|trial| Some(trial.game.shows(book.breakdown(&trial.game)?)))
    {
        return Ok(broken);
    }
    let turns = study.turns(book);
    let Some(counts) = &study.counts else {
        return Ok(miscount::explain(&turns).unwrap_or_else(|| longest.shows(GameDoubt::Counts)));
    };
    let failure = which_count::check(counts, &turns, book)
        .or_else(|| sign::check(counts, &turns))
        .or_else(|| check_last_guess(study, counts, book));
    if let Some(failure) = failure {
        return Ok(failure);
    }
    Ok(check_repeats(study, counts, table)?.unwrap_or_else(|| longest.passes()))
}

/// The counts are hard to find among the closing words, so they only have to be there somewhere, in most games.
fn check_last_guess<'s>(study: &'s Study, counts: &Counts, book: &Rulebook) -> Option<Judgement> {
    let last_turn = |trial: &'s Trial| {
        let Trial { secret, game, .. } = trial;
        let last = game
            .turns
            .last()
            .filter(|_| game.is_over && book.breakdown(game).is_none())?;
        let turn = Turn {
            trial,
            index: game.turns.len() - 1,
            score: Score::plain(secret, &last.line),
            reply: book.read(&last.answer),
        };
        (game.turns.len() == book.rules.tries && turn.score != Score::default()).then_some(turn)
    };
    let has_counts = |Turn { score, reply, .. }: &Turn| {
        let is_there = |count| count == 0 || reply.numbers().any(|number| number.value == count);
        let has_pegs = matches!(counts.right[0], Address::Tally { .. })
            && study.familiar(reply).next().is_some();
        counts.gives(reply, *score)
            || is_there(score.right) && is_there(score.elsewhere)
            || has_pegs
    };
    let (with, without): (Vec<Turn>, _) = study
        .lost
        .iter()
        .filter_map(last_turn)
        .partition(has_counts);
    without
        .first()
        .filter(|_| without.len() > with.len())
        .map(miscount::missing)
}

/// A program may refuse guesses that repeat a letter, or keep to one rule for them.
fn check_repeats(
    study: &Study,
    counts: &Counts,
    table: &mut Table,
) -> Result<Option<Judgement>, Stop> {
    let book = table.book;
    // If plain guesses end the game too, that mistake is charged to the win.
    let ends_early = |trial: &&Trial| trial.game.is_over && !study.ends_on_wrong_guesses();
    let mut trials = Vec::new();
    for number in 0..GAMES_WITH_REPEATS {
        let plan = |secret: &str, used: usize| {
            with_repeats(book, secret, number)
                .take(study.span - 1 - used)
                .collect()
        };
        trials.extend(study.stage(table, number, plan)?);
        if let Some(Trial { secret, game, .. }) = trials.last().filter(ends_early) {
            let guess = game
                .turns
                .last()
                .map(|turn| turn.line.clone())
                .unwrap_or_default();
            let ended = MastermindFinding::WrongGuessEnds {
                secret: secret.clone(),
                guess,
            };
            return Ok(Some(
                game.shows(book.breakdown(game).unwrap_or(ended.into())),
            ));
        }
    }
    let miscounted = |scoring| {
        let mut turns: Vec<Turn> = trials
            .iter()
            .flat_map(|trial| study.turns_of(trial, book))
            .collect();
        for turn in &mut turns {
            turn.score = Score::of(&turn.trial.secret, turn.guess(), scoring);
        }
        let scores_any = turns.iter().any(|turn| study.is_feedback(&turn.reply));
        turns.retain(|turn| {
            !counts.gives(&turn.reply, turn.score) && (scores_any || book.rules.repeats)
        });
        turns
    };
    let allowed = [Scoring::EachLetter, Scoring::BoardGame]
        .into_iter()
        .filter(|&rule| book.rules.scoring.is_none_or(|pinned| pinned == rule));
    let wrong = allowed
        .map(miscounted)
        .min_by_key(Vec::len)
        .unwrap_or_default();
    let mut surely_wrong = wrong.iter().filter(|turn| study.is_feedback(&turn.reply));
    let failure =
        surely_wrong.find_map(|turn| Some(miscount::wrong(turn, counts.read(&turn.reply)?)));
    Ok(failure.or_else(|| Some(wrong.first()?.trial.game.shows(GameDoubt::Counts))))
}

/// One letter of the secret in every place, and then guesses on most of which the two rules differ.
fn with_repeats(book: &Rulebook, secret: &str, number: usize) -> impl Iterator<Item = String> {
    let place = number % secret.len();
    let uniform = secret[place..=place].repeat(secret.len());
    let tells_apart =
        |word: &String| Score::plain(secret, word) != Score::of(secret, word, Scoring::BoardGame);
    let others = book
        .shuffled(&book.words, number)
        .filter(|word| has_repeats(word))
        .enumerate();
    let others = others
        .filter(move |(index, word)| index % 4 == 0 || tells_apart(word))
        .map(|(_, word)| word.clone());
    [uniform.clone()]
        .into_iter()
        .chain(others.filter(move |word| *word != uniform))
        .filter(move |word| word != secret)
}
