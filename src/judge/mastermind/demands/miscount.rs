//! Tells wrong counts from counts that the judge only can't read.

use std::collections::BTreeSet;

use crate::judge::mastermind::code::Score;
use crate::judge::mastermind::counts::{Address, Turn, by_shape};
use crate::judge::mastermind::reading::Lean;
use crate::model::{Judgement, MastermindFinding};

type Count = fn(Score) -> u64;

const RIGHT: Count = |score| score.right;
const ELSEWHERE: Count = |score| score.elsewhere;

/// For answers in which nothing tracks the counts. `None` unless they are wrong in any language.
///
/// Answers of one shape differ only in their numbers. So if a count varies among them and none of
/// those numbers follows it, no player could tell it either.
pub fn explain(turns: &[Turn]) -> Option<Judgement> {
    let groups = by_shape(turns)
        .into_values()
        .filter(|group| !can_tell(group, RIGHT) || !can_tell(group, ELSEWHERE));
    let mut suspects: Vec<&Turn> = groups.flatten().collect();
    // The earlier the guess, the shorter the story.
    suspects.sort_by_key(|turn| turn.index);
    let right = meant_for(turns, RIGHT, 1, None);
    let Some((right, elsewhere)) = right.zip(meant_for(turns, ELSEWHERE, -1, right)) else {
        // The counts may have gone to standard error, where they can't be matched with the guesses, or lie in colours.
        let is_clear = |turn: &&&Turn| {
            turn.score.right > 0
                && turn.score.elsewhere > 0
                && turn.trial.game.run.stderr.is_empty()
                && !turn.trial.game.run.stdout.contains(&0x1b)
        };
        return suspects.iter().find(is_clear).map(|turn| missing(turn));
    };
    suspects.iter().find_map(|turn| {
        let printed = Score {
            right: right.read(&turn.reply)?,
            elsewhere: elsewhere.read(&turn.reply)?,
        };
        (printed != turn.score).then(|| wrong(turn, printed))
    })
}

pub fn wrong(turn: &Turn, printed: Score) -> Judgement {
    turn.trial.game.shows(MastermindFinding::WrongCounts {
        secret: turn.trial.secret.clone(),
        guess: turn.guess().to_owned(),
        right: turn.score.right,
        elsewhere: turn.score.elsewhere,
        printed_right: printed.right,
        printed_elsewhere: printed.elsewhere,
    })
}

pub fn missing(turn: &Turn) -> Judgement {
    turn.trial.game.shows(MastermindFinding::CountsMissing {
        secret: turn.trial.secret.clone(),
        guess: turn.guess().to_owned(),
        right: turn.score.right,
        elsewhere: turn.score.elsewhere,
    })
}

fn can_tell(group: &[&Turn], count: Count) -> bool {
    let is_constant = group
        .iter()
        .all(|turn| count(turn.score) == count(group[0].score));
    let follows = |slot| {
        group
            .iter()
            .all(|turn| Address::Nth(slot).read(&turn.reply) == Some(count(turn.score)))
    };
    is_constant || (0..group[0].reply.numbers().count()).any(follows)
}

/// Where the program seems to put a count: beside words of that `sign`, or else in the number that is most often right.
fn meant_for(turns: &[Turn], count: Count, sign: Lean, taken: Option<Address>) -> Option<Address> {
    let place = |address: Address, turn: &Turn| address.locate(&turn.reply).map(|(index, _)| index);
    let is_free = |address| {
        taken.is_none_or(|taken| {
            turns
                .iter()
                .any(|turn| place(address, turn).is_some_and(|own| Some(own) != place(taken, turn)))
        })
    };
    let is_written = |address| turns.iter().any(|turn| place(address, turn).is_some());
    let is_named =
        |address| matches!(address, Address::Labelled { least, .. } if least.signum() == sign);
    let depends_on_the_guess = |address: Address| {
        let readings: BTreeSet<_> = turns
            .iter()
            .map(|turn| (turn.index, address.read(&turn.reply)))
            .collect();
        readings.len()
            > turns
                .iter()
                .map(|turn| turn.index)
                .collect::<BTreeSet<_>>()
                .len()
    };
    let agreement = |address: Address| {
        turns
            .iter()
            .filter(|turn| address.read(&turn.reply) == Some(count(turn.score)))
            .count()
    };
    Address::all(&[])
        .into_iter()
        .filter(|&address| {
            is_written(address)
                && is_free(address)
                && (is_named(address) || depends_on_the_guess(address))
        })
        .rev()
        .max_by_key(|&address| (is_named(address), agreement(address)))
}
