//! The numbers are right. Does the program also say which is which, and not the reverse?

use super::miscount;
use crate::judge::mastermind::code::Score;
use crate::judge::mastermind::counts::{Address, Counts, Turn};
use crate::judge::mastermind::reading::{CLEAR, Lean};
use crate::judge::mastermind::table::Rulebook;
use crate::model::{GameDoubt, Judgement};

/// Numbers that no program prints, to stand for the two kinds of peg in a legend.
const STAND_INS: [u64; 2] = [900_001, 900_002];

pub fn check(counts: &Counts, turns: &[Turn], book: &Rulebook) -> Option<Judgement> {
    let addresses = [counts.right[0], counts.elsewhere[0]];
    let telling = turns.iter().filter(|turn| {
        turn.score.right > 0 && turn.score.elsewhere > 0 && turn.score.right != turn.score.elsewhere
    });
    let turn = telling.min_by_key(|turn| turn.index)?;
    let [right, elsewhere] = match addresses {
        [
            Address::Tally { symbol: right, .. },
            Address::Tally {
                symbol: elsewhere, ..
            },
        ] => peg_leans([right, elsewhere], turn, book),
        _ => addresses.map(|address| {
            address
                .locate(&turn.reply)
                .map_or(0, |(_, number)| number.lean)
        }),
    };
    let is_as_labelled = if right >= 0 && right > elsewhere {
        Some(true)
    } else if right < 0 && elsewhere > 0 {
        Some(false)
    } else {
        by_heading(addresses, turn, book)
    };
    match is_as_labelled {
        Some(true) => None,
        Some(false) => Some(miscount::wrong(
            turn,
            Score {
                right: turn.score.elsewhere,
                elsewhere: turn.score.right,
            },
        )),
        None => Some(turn.trial.game.shows(GameDoubt::WhichCount)),
    }
}

/// Numbers without words follow a heading in the same answer, or the explanation before the game.
fn by_heading([right, elsewhere]: [Address; 2], turn: &Turn, book: &Rulebook) -> Option<bool> {
    let right_comes_first = right.locate(&turn.reply)?.0 < elsewhere.locate(&turn.reply)?.0;
    let heading = turn
        .reply
        .sentences
        .iter()
        .rev()
        .find_map(|sentence| sentence.names_right_place_first(&book.vocabulary));
    // An explanation need not be meant as an order, so it never fails a program.
    let explanation = || {
        book.read(&turn.trial.game.opening)
            .names_right_place_first(&book.vocabulary)
            .filter(|&first| first == right_comes_first)
    };
    heading
        .or_else(explanation)
        .map(|first| first == right_comes_first)
}

/// What a legend such as "X = right place, O = wrong place" says about two symbols, or else their colours.
fn peg_leans(symbols: [char; 2], turn: &Turn, book: &Rulebook) -> [Lean; 2] {
    let text: Vec<char> = format!(" {}\n{} ", turn.trial.game.opening, turn.reply.text)
        .chars()
        .collect();
    let with_stand_ins = |around: &[char]| {
        let stands_alone = [around[0], around[2]]
            .iter()
            .all(|other| !other.is_alphanumeric() && !symbols.contains(other));
        match symbols.iter().position(|&symbol| symbol == around[1]) {
            Some(kind) if stands_alone => STAND_INS[kind].to_string(),
            _ => around[1].to_string(),
        }
    };
    let legend = book.read(&text.windows(3).map(with_stand_ins).collect::<String>());
    [0, 1].map(|kind| {
        let explained = legend
            .numbers()
            .find(|number| number.value == STAND_INS[kind] && number.lean != 0);
        explained.map_or_else(|| by_colour(symbols[kind]), |number| number.lean)
    })
}

fn by_colour(peg: char) -> Lean {
    match peg {
        'B' | 'S' | '●' | '⚫' | '■' | '⬛' | '🟢' | '🟩' => CLEAR,
        'W' | '○' | '⚪' | '□' | '⬜' | '🟡' | '🟨' => -CLEAR,
        _ => 0,
    }
}
