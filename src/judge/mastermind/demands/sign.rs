//! Tells a minus sign before a count from a bullet or a dash.

use std::collections::BTreeSet;

use crate::judge::mastermind::counts::{Address, Counts, Turn};
use crate::judge::mastermind::reading::Number;
use crate::model::{GameDoubt, Judgement, MastermindFinding};

pub fn check(counts: &Counts, turns: &[Turn]) -> Option<Judgement> {
    let (turn, count) = [counts.right[0], counts.elsewhere[0]]
        .into_iter()
        .find_map(|address| first_negative(address, turns))?;
    let game = &turn.trial.game;
    // Without words beside them, "+1 -2" may be a notation that the program explains.
    Some(if count.lean == 0 {
        game.shows(GameDoubt::Counts)
    } else {
        game.shows(MastermindFinding::NegativeCount {
            secret: turn.trial.secret.clone(),
            guess: turn.guess().to_owned(),
            count: count.value,
        })
    })
}

/// A dash is a sign if every count above 0 has it, and the 0 in the same wording does not.
fn first_negative<'t, 'a>(
    address: Address,
    turns: &'t [Turn<'a>],
) -> Option<(&'t Turn<'a>, Number)> {
    let wording = |turn: &Turn| turn.reply.shape().replace('-', "");
    let (zeros, others): (Vec<(&Turn, Number)>, Vec<_>) = turns
        .iter()
        .filter_map(|turn| Some((turn, address.locate(&turn.reply)?.1)))
        .partition(|(_, count)| count.value == 0);
    if others.iter().any(|(_, count)| count.has_dash != Some(true)) {
        return None;
    }
    let with_bare_zero: BTreeSet<String> = zeros
        .into_iter()
        .filter(|(_, count)| count.has_dash == Some(false))
        .map(|(turn, _)| wording(turn))
        .collect();
    others
        .into_iter()
        .filter(|(turn, _)| with_bare_zero.contains(&wording(turn)))
        .min_by_key(|(turn, _)| turn.index)
}
