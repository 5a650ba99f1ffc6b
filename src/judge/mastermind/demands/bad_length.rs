//! A line of another length is refused, and costs no guess.

use super::win;
use crate::judge::mastermind::study::{SHORTEST_GAME, Study};
use crate::judge::mastermind::table::{Rulebook, Table, Trial};
use crate::model::{GameDoubt, Judgement, MastermindFinding};
use crate::runtime::Stop;

/// Makes a bad line of the secret, so that a check of only its start or end shows.
type BadLine = fn(&str) -> String;

const SHORT: BadLine = |secret| secret[..secret.len() - 1].to_owned();
const LONG: BadLine = |secret| format!("{secret}{}", &secret[..1]);
const BAD_LINES: [BadLine; 5] = [
    SHORT,
    LONG,
    |secret| secret[..1].to_owned(),
    |secret| secret.repeat(2),
    |_| String::new(),
];

pub fn judge(study: &Study, table: &mut Table) -> Result<Judgement, Stop> {
    let Some(undisturbed) = lose_with(study, table, 0, &[])? else {
        return Ok(study.longest().shows(if study.span < SHORTEST_GAME {
            GameDoubt::GameTooShort
        } else {
            GameDoubt::Secret
        }));
    };
    let alone = BAD_LINES.iter().map(|line| (0, vec![*line]));
    let in_a_row = [
        (1, vec![SHORT, SHORT]),
        (2, vec![LONG, LONG, SHORT]),
        (study.span - 1, vec![SHORT]),
    ];
    let mut shown = undisturbed.game.passes();
    for (after, bad) in alone.chain(in_a_row) {
        let Some(trial) = lose_with(study, table, after, &bad)? else {
            continue;
        };
        if let Some(failure) = check_game(&trial, &undisturbed, study, table.book) {
            return Ok(failure);
        }
        shown = trial.game.passes();
    }
    Ok(match check_reported_count(study, table)? {
        Some(judgement) if judgement.finding.is_some() => judgement,
        None if !undisturbed.game.is_over => undisturbed.game.shows(GameDoubt::GameNeverLost),
        _ => shown,
    })
}

/// A lost game, with the `bad` lines `after` so many guesses, or as soon as the secret is known.
fn lose_with(
    study: &Study,
    table: &mut Table,
    after: usize,
    bad: &[BadLine],
) -> Result<Option<Trial>, Stop> {
    let book = table.book;
    study.stage(table, 0, |secret, used| {
        let mut lines = book.wrong_guesses(0, secret, 2 * book.rules.tries + 2);
        let position = after.saturating_sub(used);
        lines.splice(position..position, bad.iter().map(|line| line(secret)));
        lines
    })
}

/// The game is compared with one without bad lines, so a wrong number of tries costs nothing here.
fn check_game(
    trial: &Trial,
    undisturbed: &Trial,
    study: &Study,
    book: &Rulebook,
) -> Option<Judgement> {
    let game = &trial.game;
    let length = book.rules.length;
    let first = game.turns.iter().find(|turn| turn.line.len() != length)?;
    let text = first.line.clone();
    let last = game.turns.last()?;
    let guesses = game
        .turns
        .iter()
        .filter(|turn| turn.line.len() == length)
        .count();
    let is_miscounted =
        undisturbed.game.is_over && (!game.is_over || guesses != undisturbed.game.turns.len());
    // Later on, a refusal may come with the earlier guesses and their counts.
    let is_scored = (is_miscounted || game.turns.first() == Some(first))
        && study.is_feedback(&book.read(&first.answer));
    let finding = if game.is_over && last.line.len() != length {
        book.breakdown(game).unwrap_or(
            MastermindFinding::BadLineEnds {
                text: last.line.clone(),
            }
            .into(),
        )
    } else if is_scored {
        MastermindFinding::BadLineScored { text }.into()
    } else if is_miscounted {
        book.breakdown(game)
            .unwrap_or(MastermindFinding::BadLineCounted { text }.into())
    } else {
        return None;
    };
    Some(game.shows(finding))
}

/// `None` if the program does not report the number of guesses correctly anyway.
fn check_reported_count(study: &Study, table: &mut Table) -> Result<Option<Judgement>, Stop> {
    let book = table.book;
    let guesses = study.span - 1;
    let is_reliable = study
        .won
        .iter()
        .any(|won| won.game.turns.len() == guesses && win::reports(guesses, won, study, book));
    let plan = |secret: &str, used: usize| match (guesses - 1).checked_sub(used) {
        Some(wrong) => [
            vec![SHORT(secret)],
            book.wrong_guesses(0, secret, wrong),
            vec![secret.to_owned()],
        ]
        .concat(),
        None => Vec::new(),
    };
    let trial = if is_reliable {
        study.stage(table, 0, plan)?
    } else {
        None
    };
    Ok(
        trial.map(|trial| match win::reports(guesses, &trial, study, book) {
            true => trial.game.passes(),
            false => trial.game.shows(MastermindFinding::BadLineCounted {
                text: SHORT(&trial.secret),
            }),
        }),
    )
}
