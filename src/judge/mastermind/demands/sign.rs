//! Tells a minus sign before a count from a bullet or a dash.

use std::collections::BTreeSet;

use crate::judge::mastermind::counts::{Address, Counts, Turn};
use crate::judge::mastermind::reading::Number;
use crate::model::{GameDoubt, Judgement, MastermindFinding};

pub fn check(counts: &Counts, turns: &[Turn]) -> Option<Judgement> {
    let (turn, count, is_sure) = [counts.right[0], counts.elsewhere[0]]
        .into_iter()
        .find_map(|address| first_negative(address, turns))?;
    let game = &turn.trial.game;
    // Without words beside them, "+1 -2" may be a notation that the program explains.
    Some(if count.lean == 0 || !is_sure {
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
/// Where zeros are left out, one that touches its number may be.
fn first_negative<'t, 'a>(
    address: Address,
    turns: &'t [Turn<'a>],
) -> Option<(&'t Turn<'a>, Number, bool)> {
    let wording = |turn: &Turn| turn.reply.shape().replace('-', "");
    let (zeros, others): (Vec<(&Turn, Number)>, Vec<_>) = turns
        .iter()
        .filter_map(|turn| Some((turn, address.locate(&turn.reply)?.1)))
        .partition(|(_, count)| count.value == 0);
    if others.iter().any(|(_, count)| count.has_dash != Some(true)) {
        return None;
    }
    let with = |has_dash| -> BTreeSet<String> {
        let those = zeros
            .iter()
            .filter(|(_, count)| count.has_dash == Some(has_dash));
        those.map(|(turn, _)| wording(turn)).collect()
    };
    let with_bare_zero = with(false);
    let is_bullet = !with(true).is_empty();
    let suspects = others
        .into_iter()
        .map(|(turn, count)| (turn, count, with_bare_zero.contains(&wording(turn))));
    suspects
        .filter(|(turn, count, is_sure)| {
            *is_sure || !is_bullet && turn.reply.text.contains(&format!("-{}", count.value))
        })
        .min_by_key(|(turn, _, is_sure)| (!is_sure, turn.index))
}
