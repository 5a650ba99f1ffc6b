//! The numbers are right. Does the program also say which is which, and not the reverse?

use itertools::Itertools;
use lazy_regex::regex;
use regex::{Captures, Regex};

use super::miscount;
use crate::judge::mastermind::code::Score;
use crate::judge::mastermind::counts::{Address, Counts, Turn};
use crate::judge::mastermind::reading::{CLEAR, Lean};
use crate::judge::mastermind::table::Rulebook;
use crate::model::{GameDoubt, Judgement};

/// Numbers that no program prints, to stand for the two signs in a legend.
const STAND_INS: [u64; 2] = [900_001, 900_002];

pub fn check(counts: &Counts, turns: &[Turn], book: &Rulebook) -> Option<Judgement> {
    let addresses = [counts.right[0], counts.elsewhere[0]];
    let telling = turns.iter().filter(|turn| {
        turn.score.right > 0 && turn.score.elsewhere > 0 && turn.score.right != turn.score.elsewhere
    });
    let turn = telling.min_by_key(|turn| turn.index)?;
    let signs = signs(addresses, turn);
    let labels = addresses.map(|address| {
        address
            .locate(&turn.reply)
            .map_or(0, |(_, number)| number.lean)
    });
    // Words that are clear by themselves need no legend. An initial does not beat one.
    let is_clear = labels.map(Lean::abs) == [CLEAR; 2]
        && signs
            .iter()
            .flatten()
            .all(|sign| !["b", "s", "w"].contains(&&*sign.to_lowercase()));
    let legends = signs
        .iter()
        .filter(|_| !is_clear)
        .map(|signs| explained(signs, turn, book));
    let names = signs
        .iter()
        .filter(|_| matches!(addresses[0], Address::Tally { .. }));
    let names = names.map(|signs| signs.each_ref().map(|sign| by_name(sign, book)));
    let decide = |[right, elsewhere]: [Lean; 2]| match right >= 0 && right > elsewhere {
        true => Some(true),
        false => (right < 0 && elsewhere > 0).then_some(false),
    };
    let mut readings = legends
        .filter(|leans| !leans.contains(&0) || labels == [0; 2])
        .chain([labels])
        .chain(names);
    let is_as_labelled = readings
        .find_map(decide)
        .or_else(|| by_heading(addresses, turn, book));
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

/// For each count, what may stand for it in a legend: its peg, or else what comes before or after its number.
fn signs(addresses: [Address; 2], turn: &Turn) -> Vec<[String; 2]> {
    let text = &turn.reply.text;
    let peg = |address: Address, count: u64| {
        let Address::Tally { symbol, .. } = address else {
            return None;
        };
        let words = regex!(r"\p{L}+")
            .find_iter(text)
            .map(|word| word.as_str())
            .counts();
        let is_peg = |(word, times): &(&str, usize)| {
            *times as u64 == count
                && word.len() > 2
                && word.contains(symbol)
                && word.chars().unique().count() > 2
        };
        Some(
            words
                .into_iter()
                .filter(is_peg)
                .min()
                .map_or(symbol.to_string(), |(word, _)| word.to_owned()),
        )
    };
    let counts = [turn.score.right, turn.score.elsewhere];
    let beside = |pattern: &Regex| {
        // The counts differ, and the last such number is the newest in a table.
        let sign = |count: u64| {
            pattern
                .captures_iter(text)
                .filter(|found| found["count"] == count.to_string())
                .last()
        };
        counts.map(|count| Some(sign(count)?["sign"].to_owned()))
    };
    let found = match [peg(addresses[0], counts[0]), peg(addresses[1], counts[1])] {
        [None, None] => vec![
            beside(regex!(
                r"(?<sign>\p{L}+|[^\s\d:=\x{fe0f}])\x{fe0f}? *(?:[:=(]|\bx)? *(?<count>\d+)"
            )),
            beside(regex!(r"(?<count>\d+) *(?:[x×*] )?(?<sign>\p{L}+|[^\s\d])")),
        ],
        pegs => vec![pegs],
    };
    found
        .into_iter()
        .filter_map(|[right, elsewhere]| Some([right?, elsewhere?]))
        .filter(|[one, other]| one != other)
        .collect()
}

/// What a legend such as "X = right place, O = wrong place" says about two signs.
fn explained(signs: &[String; 2], turn: &Turn, book: &Rulebook) -> [Lean; 2] {
    let text = format!("{}\n{}", turn.trial.game.opening, turn.reply.text);
    let with_stand_ins = regex!(r"\w+|\S").replace_all(&text, |found: &Captures| {
        let kind = signs.iter().position(|sign| *sign == found[0]);
        kind.map_or(found[0].to_owned(), |kind| format!(" {} ", STAND_INS[kind]))
    });
    let legend = book.read(&with_stand_ins);
    STAND_INS.map(|stand_in| {
        let leans = legend
            .numbers()
            .filter(|number| number.value == stand_in)
            .map(|number| number.lean);
        leans.min_by_key(|lean| -lean.abs()).unwrap_or(0)
    })
}

fn by_name(peg: &str, book: &Rulebook) -> Lean {
    match peg {
        "●" | "⚫" | "■" | "⬛" | "🟢" | "🟩" => CLEAR,
        "○" | "⚪" | "□" | "⬜" | "🟡" | "🟨" => -CLEAR,
        _ => book.vocabulary.lean(&peg.to_lowercase()),
    }
}
