//! Shows how far the grading of a class has come.

use std::sync::Once;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::exit::tell;
use crate::text::quoted;

const LONG: Duration = Duration::from_secs(20);

/// The bar is on stderr, and only if that is a terminal.
pub struct Progress {
    bar: ProgressBar,
    timeouts: Once,
}

/// Dropping it counts its submission as done.
pub struct Watched {
    bar: ProgressBar,
    _until_done: Sender<()>,
}

impl Progress {
    pub fn new(submissions: usize) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} submissions, {eta} left");
        let bar = ProgressBar::new(submissions as u64).with_style(style.expect("a valid template"));
        bar.tick();
        Self {
            bar,
            timeouts: Once::new(),
        }
    }

    pub fn note_timeouts(&self, name: &str) {
        let note = format!(
            "{} keeps running out of time, which makes grading slow; with `skip-after-timeouts = 3` \
             in the exercise, such a program's other cases are skipped and earn no points",
            quoted(name)
        );
        self.timeouts
            .call_once(|| self.bar.suspend(|| tell("note", &note)));
    }

    /// Names the submission if it takes long.
    pub fn watch(&self, name: &str) -> Watched {
        let (bar, name, (sender, done)) = (self.bar.clone(), quoted(name), mpsc::channel());
        // A host that refuses another thread can do without the note.
        let _ = thread::Builder::new().spawn(move || {
            if done.recv_timeout(LONG) == Err(RecvTimeoutError::Timeout) {
                bar.suspend(|| {
                    tell(
                        "note",
                        &format!(
                            "{name} has taken over {} s, and is still being graded",
                            LONG.as_secs()
                        ),
                    )
                });
            }
        });
        Watched {
            bar: self.bar.clone(),
            _until_done: sender,
        }
    }

    pub fn finish(self) {
        self.bar.finish_and_clear();
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        self.bar.inc(1);
    }
}
