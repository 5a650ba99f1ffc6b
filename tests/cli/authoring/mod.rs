//! `new`, `record`, `verify` and generated cases.

mod generated;
mod new;
mod record;
mod verify;

use assert_cmd::assert::Assert;

use crate::support::Desk;

const DOUBLES: &str = "print(2 * int(input()))\n";

/// An exercise whose reference is the Python program `source`.
fn with_reference(toml: &str, source: &str) -> Desk {
    let desk = Desk::with_exercise(&format!("reference = 'model.py'\n{toml}"));
    desk.write("exercise/model.py", source);
    desk
}

/// Runs testat with these words as its arguments.
fn testat(desk: &Desk, words: &str) -> Assert {
    desk.testat().args(words.split(' ')).assert()
}

fn stdout(finished: Assert) -> String {
    String::from_utf8(finished.get_output().stdout.clone()).unwrap()
}
