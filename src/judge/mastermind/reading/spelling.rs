//! Finds the game's words in a text, however they are set out: FDAC, F-D-A-C or [F, D, A, C].

use std::ops::Range;

use crate::exercise::checks::Mastermind;
use crate::judge::mastermind::code::{in_own_case, is_word};

/// Between the letters of a word that is spelt out, as in `', '`.
const WIDEST_GAP: usize = 5;

pub struct Spelling {
    /// In the case that the alphabet has.
    pub word: String,
    pub range: Range<usize>,
}

pub fn spellings(text: &str, rules: &Mastermind) -> Vec<Spelling> {
    let pieces = pieces(text);
    let spelling = |pieces: &[Range<usize>]| {
        let letters: String = pieces.iter().map(|piece| &text[piece.clone()]).collect();
        let word = in_own_case(rules, &letters);
        is_word(rules, &word).then(|| Spelling {
            word,
            range: pieces[0].start..pieces[pieces.len() - 1].end,
        })
    };
    let is_spelt_out = |letters: &&[Range<usize>]| {
        letters.iter().all(|letter| letter.len() == 1)
            && letters
                .windows(2)
                .all(|pair| pair[1].start - pair[0].end <= WIDEST_GAP)
    };
    let whole = pieces
        .chunks(1)
        .filter(|piece| piece[0].len() == rules.length);
    let mut found: Vec<Spelling> = whole
        .chain(pieces.windows(rules.length).filter(is_spelt_out))
        .filter_map(spelling)
        .collect();
    found.sort_by_key(|spelling| spelling.range.start);
    found
}

/// Whether the letters of `word` stand alone in `text` and in order, as in "F, D, A and C".
pub fn has_letters_of(word: &str, text: &str) -> bool {
    let pieces = pieces(text);
    let mut single = pieces
        .iter()
        .filter(|piece| piece.len() == 1)
        .map(|piece| &text[piece.clone()]);
    word.chars()
        .all(|letter| single.any(|piece| piece.starts_with(letter)))
}

/// Runs of letters and digits. A forgotten blank, as in "warFDAC", still parts two.
fn pieces(text: &str) -> Vec<Range<usize>> {
    let mut pieces: Vec<Range<usize>> = Vec::new();
    let mut previous = ' ';
    for (start, letter) in text.char_indices() {
        let end = start + letter.len_utf8();
        let goes_on =
            previous.is_alphanumeric() && !(previous.is_lowercase() && letter.is_uppercase());
        match pieces.last_mut() {
            _ if !letter.is_alphanumeric() => {}
            Some(piece) if goes_on => piece.end = end,
            _ => pieces.push(start..end),
        }
        previous = letter;
    }
    pieces
}
