//! The program makes do with a few draws, even if they all give the same.

use crate::judge::chance::Luck;
use crate::judge::mastermind::study::{SHORTEST_GAME, Study};
use crate::judge::mastermind::table::{Rulebook, Table};
use crate::judge::talk::shown_by;
use crate::model::{GameDoubt, Judgement, MastermindFinding, Run};
use crate::runtime::Stop;

/// A program that draws again gets the seeded stream after these, and so comes to an end.
const EQUAL_DRAWS: usize = 40;
/// If these differ, the program has a generator that testat can't stop.
const STUCK_GAMES: usize = 4;

/// The failure, if games with equal draws or the study's own show one.
pub fn check(study: &Study, table: &mut Table) -> Result<Option<Judgement>, Stop> {
    let book = table.book;
    for value in 0..book.rules.alphabet.len() as u64 {
        let luck = Luck {
            draws: vec![value; EQUAL_DRAWS],
            ..book.luck(0)
        };
        let game = table.play(&luck, &[])?;
        let no_game = || {
            game.is_over.then(|| {
                game.shows(
                    book.breakdown(&game)
                        .unwrap_or(MastermindFinding::NoGame.into()),
                )
            })
        };
        if let Some(failure) = too_many(&game.run, &luck, book).or_else(no_game) {
            return Ok(Some(failure));
        }
    }
    Ok(study
        .probes
        .iter()
        .find_map(|game| too_many(&game.run, &game.luck, book)))
}

/// A program that draws again after a repeat can't get past a generator that is stuck.
pub fn check_own_generator(table: &mut Table) -> Result<Option<Judgement>, Stop> {
    let book = table.book;
    let mut first = None;
    for number in 0..STUCK_GAMES {
        let luck = Luck {
            draws: vec![0; EQUAL_DRAWS],
            is_stuck: true,
            ..book.luck(number)
        };
        let game = table.play(&luck, &book.wrong_guesses(0, "", SHORTEST_GAME))?;
        if game.turns.is_empty() {
            return Ok(Some(game.shows(MastermindFinding::DrawsAgain)));
        }
        let turns = game.ordinary_turns(SHORTEST_GAME).to_vec();
        if *first.get_or_insert_with(|| turns.clone()) != turns {
            return Ok(Some(game.shows(GameDoubt::Generator)));
        }
    }
    Ok(None)
}

pub fn too_many(run: &Run, luck: &Luck, book: &Rulebook) -> Option<Judgement> {
    let most = book.rules.most_draws;
    let replay = luck.replay(run.draws.get(..=most)?);
    Some(shown_by(
        run,
        Some(MastermindFinding::TooManyDraws { most, replay }.into()),
    ))
}
