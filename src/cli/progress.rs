//! Shows how far the grading of a class has come.

use std::sync::Once;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::exit::{tell, warn_of_shrinking};
use crate::engine::Observer;
use crate::text::quoted;

const LONG: Duration = Duration::from_secs(20);

/// The bar is on stderr, and only if that is a terminal.
pub struct Progress {
    bar: ProgressBar,
    timeouts: Once,
}

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} submissions, {eta} left");
        Self {
            bar: ProgressBar::no_length().with_style(style.expect("a valid template")),
            timeouts: Once::new(),
        }
    }
}

impl Observer for Progress {
    fn begin(&self, steps: usize) {
        self.bar.set_length(steps as u64);
        self.bar.reset();
    }

    /// Names the submission if it takes long.
    fn step(&self, name: &str, work: &mut dyn FnMut()) {
        let bar = self.bar.clone();
        let note = format!(
            "{} has taken over {} s, and is still being graded",
            quoted(name),
            LONG.as_secs()
        );
        let (_until_done, done) = mpsc::channel::<()>();
        // A host that refuses another thread can do without the note.
        let _ = thread::Builder::new().spawn(move || {
            if done.recv_timeout(LONG) == Err(RecvTimeoutError::Timeout) {
                bar.suspend(|| tell("note", &note));
            }
        });
        work();
        self.bar.inc(1);
    }

    fn keeps_timing_out(&self, name: &str) {
        let note = format!(
            "{} keeps running out of time, which makes grading slow; with `skip-after-timeouts = 3` \
             in the exercise, such a program's other cases are skipped and earn no points",
            quoted(name)
        );
        self.timeouts
            .call_once(|| self.bar.suspend(|| tell("note", &note)));
    }

    fn could_not_shrink(&self, cause: &str) {
        self.bar.suspend(|| warn_of_shrinking(cause));
    }

    fn end(&self) {
        self.bar.finish_and_clear();
    }
}
