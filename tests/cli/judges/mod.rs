//! The judges that talk to a program, or run it many times.

mod checkers;
mod dialogues;
mod distributions;
mod mastermind;
mod mastermind_chatter;
mod mastermind_variants;
mod pauses;
mod solver;

use crate::support::Desk;

/// What `check` says about the mistakes in an exercise.
fn mistakes(toml: &str) -> String {
    let desk = Desk::with_exercise(toml);
    let refused = desk.testat().args(["check", "exercise"]).assert().code(2);
    String::from_utf8(refused.get_output().stderr.clone()).unwrap()
}

#[track_caller]
fn assert_holds(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "no {piece:?} in {text}");
    }
}
