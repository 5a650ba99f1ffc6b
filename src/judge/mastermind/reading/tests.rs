use std::sync::LazyLock;

use super::*;
use crate::exercise::checks::{Budget, ExtraWords, Mastermind};

fn rules() -> Mastermind {
    Mastermind {
        alphabet: "ABCDEFGH".to_owned(),
        length: 4,
        repeats: false,
        tries: 12,
        scoring: None,
        most_draws: 4,
        budget: Budget::default(),
        words: ExtraWords::default(),
    }
}

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary::new(&ExtraWords::default()));

fn read(text: &str) -> Reply {
    Reply::read(&visible(text.as_bytes()), &rules(), &VOCABULARY)
}

#[test]
fn each_count_gets_its_own_words() {
    // In each, 3 letters are in the right place and 2 in another.
    for text in [
        "Right place: 3, wrong place: 2",
        "3 right, 2 wrong",
        "Richtig 3 Falsch 2",
        "exact=3 partial=2 attempts used=7",
        "3 richtig 2 falsch noch 5 Versuche",
        "Leider falsch: 3 richtig, 2 an einer anderen Stelle",
        "Not quite, right position: 3 - wrong position: 2",
        "Versuch 7 von 12: ABCD hat 2 weiße und 3 schwarze Stifte.",
        "3 correct and 2 correct, but in the wrong place",
        "Zwei Buchstaben kommen vor, drei stehen richtig.",
        "Position korrekt: 3 | Buchstabe richtig, aber Position falsch: 2",
        "Richtige Stelle:\n3\nFalsche Stelle:\n2\nTipp:",
        "3\nam richtigen Platz\n2\nam falschen Platz\n",
        "3/4 well-placed, 2/4 misplaced",
        "2 letter(s) not in the right spot; 3 letter(s) in the right one",
        "\x1b[32m3B\x1b[0m 2W",
        "Richtige Pos.: 3\nFalsche Pos....: 2",
    ] {
        let reply = read(text);
        let lean = |value| {
            reply
                .numbers()
                .find(|number| number.value == value)
                .unwrap()
                .lean
        };
        assert!(
            lean(3) > 0 && lean(2) < 0,
            "{text}: {} {}",
            lean(3),
            lean(2)
        );
    }
}

#[test]
fn a_heading_gives_the_order_of_the_counts() {
    for (text, right_first) in [
        ("Nr | Tipp | Richtig | Falsch", true),
        ("Guess White Black", false),
        ("(right/misplaced)", true),
    ] {
        assert_eq!(
            read(text).names_right_place_first(&VOCABULARY),
            Some(right_first),
            "{text}"
        );
    }
}

#[test]
fn numbers_and_echoes_leave_the_shape_alone() {
    assert_eq!(
        read("[F, D, A, C] -> two of each").shape(),
        read("[A, B, C, H] -> 11 of each").shape()
    );
}

#[test]
fn a_word_is_found_however_it_is_set_out() {
    for text in [
        "It was FDAC.",
        "warFDAC",
        "f-d-a-c",
        "['F', 'D', 'A', 'C']",
        "F\nD\nA\nC\n",
    ] {
        assert!(
            spellings(text, &rules())
                .iter()
                .any(|found| found.word == "FDAC"),
            "{text}"
        );
    }
    assert!(spellings("FDACB FDA", &rules()).is_empty());
}

#[test]
fn a_denied_win_is_a_loss() {
    for text in ["You didn't win", "Leider nicht erraten", "I win"] {
        let words = &read(text).sentences[0].words;
        assert!(
            VOCABULARY.says_lost(words) && !VOCABULARY.says_won(words),
            "{text}"
        );
    }
}

#[test]
fn fuzzing_answers_finds_no_panic() {
    crate::fuzz::fuzz_text(
        &["3. Versuch: [A, B, C, D]  2/4 weiß,\n1\n→ don't 99999999999999999999999"],
        |text| {
            read(text).names_right_place_first(&VOCABULARY);
        },
    );
}
