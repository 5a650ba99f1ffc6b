//! Works out the secrets of lost games.
//!
//! There are three witnesses: the guess that wins a replay, the word that fits all counts, and the
//! word that is shown at the end. Any of them may be the student's mistake, so they are heard in that order.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::code::{Score, is_secret};
use super::counts::Address;
use super::reading::{Reply, spellings};
use super::table::{Game, Rulebook, Table, Trial};
use crate::runtime::Stop;

/// Games for which every word is tried, if nothing else helps. Each takes over a hundred runs.
const EXHAUSTIVE_SEARCHES: usize = 3;

/// A game lasts `span` guesses, and `repeats` if the same luck gives the same secret.
pub fn trials(
    table: &mut Table,
    lost: &[Game],
    span: usize,
    repeats: bool,
) -> Result<Vec<Trial>, Stop> {
    let book = table.book;
    let mut secrets = Vec::new();
    let is_open = |secrets: &[Option<String>]| secrets.iter().all(Option::is_none);
    for game in lost.iter().filter(|_| repeats) {
        secrets.push(match winner(table, game, &shown(book, game), span)? {
            None => winner(table, game, &by_fit(book, game, span).0[..span - 1], span)?,
            found => found,
        });
    }
    if is_open(&secrets) {
        secrets = lost.iter().map(|game| sole_fit(book, game, span)).collect();
    }
    if is_open(&secrets) && repeats {
        secrets = search_all(table, lost, span)?;
    }
    if is_open(&secrets) {
        secrets = lost
            .iter()
            .map(|game| sole_shown(book, game, lost))
            .collect();
    }
    let trial = |(game, secret): (&Game, Option<String>)| {
        let secret = secret.filter(|secret| !game.has_guess(secret))?;
        Some(Trial {
            secret,
            game: game.clone(),
            lead_in: 0,
        })
    };
    Ok(lost.iter().zip(secrets).filter_map(trial).collect())
}

/// The words at the end of a game that are not its guesses, the last first.
pub fn shown(book: &Rulebook, game: &Game) -> Vec<String> {
    let words = spellings(&game.closing_words(), &book.rules)
        .into_iter()
        .rev()
        .map(|spelling| spelling.word);
    words
        .filter(|word| !game.has_guess(word))
        .take(book.rules.tries)
        .collect()
}

/// The candidate that ends a replay of `game` at once.
fn winner(
    table: &mut Table,
    game: &Game,
    candidates: &[String],
    span: usize,
) -> Result<Option<String>, Stop> {
    for guesses in candidates.chunks(span - 1) {
        let replay = table.play(&game.luck, guesses)?;
        let Some(last) = replay.turns.last().filter(|_| replay.is_over) else {
            continue;
        };
        if replay.turns.len() == 1
            || table
                .play(&game.luck, std::slice::from_ref(&last.line))?
                .is_over
        {
            return Ok(Some(last.line.clone()));
        }
    }
    Ok(None)
}

fn search_all(table: &mut Table, lost: &[Game], span: usize) -> Result<Vec<Option<String>>, Stop> {
    let mut secrets = Vec::new();
    for game in lost.iter().take(EXHAUSTIVE_SEARCHES) {
        let mut candidates = by_fit(table.book, game, span).0;
        candidates.retain(|word| is_secret(&table.book.rules, word));
        let Some(secret) = winner(table, game, &candidates, span)? else {
            break;
        };
        secrets.push(Some(secret));
    }
    Ok(secrets)
}

fn sole_fit(book: &Rulebook, game: &Game, span: usize) -> Option<String> {
    let (words, perfect) = by_fit(book, game, span);
    let shown = shown(book, game);
    let fitting = &words[..perfect];
    fitting
        .iter()
        .find(|word| perfect == 1 || shown.contains(word))
        .cloned()
}

/// A word that every game shows is an example.
fn sole_shown(book: &Rulebook, game: &Game, all: &[Game]) -> Option<String> {
    let is_example = |word: &String| all.iter().all(|other| shown(book, other).contains(word));
    let mut words: BTreeSet<String> = shown(book, game)
        .into_iter()
        .filter(|word| !is_example(word))
        .collect();
    words.pop_first().filter(|_| words.is_empty())
}

/// All words, first those that explain the answers best, and how many of them explain every answer.
fn by_fit(book: &Rulebook, game: &Game, span: usize) -> (Vec<String>, usize) {
    let turns = game.ordinary_turns(span - 1);
    let replies: Vec<Reply> = turns.iter().map(|turn| book.read(&turn.answer)).collect();
    let columns = columns(&replies, book.rules.length as u64);
    let fit = |word: &String| {
        let scores: Vec<Score> = turns
            .iter()
            .map(|turn| Score::plain(word, &turn.line))
            .collect();
        let best = |count: fn(&Score) -> u64| {
            let agreement = |column: &Vec<u64>| {
                column
                    .iter()
                    .zip(&scores)
                    .filter(|(read, score)| **read == count(score))
                    .count()
            };
            columns.iter().map(agreement).max().unwrap_or(0)
        };
        best(|score| score.right) + best(|score| score.elsewhere)
    };
    let mut fits: Vec<(usize, &String)> = book.words.iter().map(|word| (fit(word), word)).collect();
    fits.sort_by_cached_key(|&(fit, word)| (Reverse(fit), !is_secret(&book.rules, word)));
    let perfect = fits
        .iter()
        .take_while(|(fit, _)| *fit == 2 * turns.len())
        .count();
    (
        fits.into_iter().map(|(_, word)| word.clone()).collect(),
        perfect,
    )
}

/// What each address reads in turn, as far as that could be a count.
fn columns(replies: &[Reply], length: u64) -> BTreeSet<Vec<u64>> {
    let column = |address: Address| {
        replies
            .iter()
            .map(|reply| address.read(reply).unwrap_or(u64::MAX))
            .collect::<Vec<_>>()
    };
    let could_count = |column: &Vec<u64>| {
        2 * column.iter().filter(|&&value| value <= length).count() > column.len()
    };
    Address::all(&replies.iter().collect::<Vec<_>>())
        .into_iter()
        .map(column)
        .filter(could_count)
        .collect()
}
