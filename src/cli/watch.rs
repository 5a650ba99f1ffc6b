//! `testat check --watch`
//!
//! It compares contents instead of asking the system for events. That works on network drives and in
//! containers too, and neither a compiler's output nor an editor's swap file sets it off.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use super::exit::{Failure, print, tell};
use super::options::Options;
use crate::exercise::{Assignment, Lister};
use crate::intake;
use crate::model::{File, hash_files};
use crate::text::file_name;

const SHORTEST_PAUSE: Duration = Duration::from_millis(200);
/// Looking takes no more than one part in so many of the time, however large the files are.
const PAUSE_FACTOR: u32 = 20;
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J\x1b[3J";

/// Calls `check` now and after each change, until the user ends it. A failure ends only one round.
pub fn watch(
    exercise: &Path,
    submission: &Path,
    options: &Options,
    check: impl Fn() -> Result<(), Failure>,
) -> ! {
    let look = || fingerprint(exercise, submission, &options.lister());
    let mut checked = look();
    loop {
        if io::stdout().is_terminal()
            && anstream::stdout().current_choice() == anstream::ColorChoice::AlwaysAnsi
        {
            let _ = print(|out| write!(out, "{CLEAR_SCREEN}"));
        }
        tell("testat", &options.lang().say("watch-checking", ()));
        if let Err(failure) = check() {
            failure.report();
        }
        tell("testat", &options.lang().say("watch-waiting", ()));
        checked = next_change(checked, look);
    }
}

/// Waits until two looks in a row agree on something new, as an editor may save in several steps.
fn next_change(checked: String, look: impl Fn() -> String) -> String {
    let mut last = checked.clone();
    loop {
        let start = Instant::now();
        let now = look();
        if now != checked && now == last {
            return now;
        }
        last = now;
        thread::sleep(SHORTEST_PAUSE.max(start.elapsed() * PAUSE_FACTOR));
    }
}

/// Covers the exercise and the sources, or the reason why they can't be read.
fn fingerprint(exercise: &Path, submission: &Path, lister: &dyn Lister) -> String {
    let exercise = match Assignment::load(exercise, lister) {
        Ok(exercise) => exercise,
        Err(invalid) => return invalid.to_string(),
    };
    let sources = intake::single(submission).map(|entry| {
        entry
            .open(&|name| exercise.reads(name), &exercise.files())
            .map(|found| {
                // Any other file may be where this very output goes.
                let is_named = |data: &&File| {
                    !data.is_folder()
                        && found
                            .files
                            .iter()
                            .any(|code| code.text().contains(file_name(&data.path)))
                };
                hash_files(found.files.iter().chain(found.data.iter().filter(is_named)))
            })
    });
    format!("{} {sources:?}", exercise.hash)
}
