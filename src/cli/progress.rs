//! Shows how far the grading of a class has come.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::exit::{tell, warn_of_shrinking};
use crate::engine::Observer;
use crate::text::quoted;

const LONG: Duration = Duration::from_secs(20);
const PAUSE: Duration = Duration::from_secs(1);

/// For each worker, whose submission it is grading, and since when.
type Running = Mutex<HashMap<ThreadId, (String, Instant)>>;

/// The bar is on stderr, and only if that is a terminal.
pub struct Progress {
    bar: ProgressBar,
    timeouts: Once,
    running: Arc<Running>,
}

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} submissions, {eta} left");
        Self {
            bar: ProgressBar::no_length().with_style(style.expect("a valid template")),
            timeouts: Once::new(),
            running: Arc::default(),
        }
    }
}

impl Observer for Progress {
    fn begin(&self, steps: usize) {
        self.bar.set_length(steps as u64);
        self.bar.reset();
        let bar = self.bar.clone();
        let running = Arc::downgrade(&self.running);
        // A host that refuses another thread can do without these notes.
        let _ = thread::Builder::new().spawn(move || {
            while let Some(running) = running.upgrade() {
                name_the_slow(&running, &bar);
                drop(running);
                thread::sleep(PAUSE);
            }
        });
    }

    fn step(&self, name: &str, work: &mut dyn FnMut()) {
        let worker = thread::current().id();
        locked(&self.running).insert(worker, (name.to_owned(), Instant::now()));
        work();
        locked(&self.running).remove(&worker);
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

/// Each is named once.
fn name_the_slow(running: &Running, bar: &ProgressBar) {
    for (_, (name, _)) in locked(running).extract_if(|_, (_, since)| since.elapsed() > LONG) {
        let note = format!(
            "{} has taken over {} s, and is still being graded",
            quoted(&name),
            LONG.as_secs()
        );
        bar.suspend(|| tell("note", &note));
    }
}

fn locked(running: &Running) -> MutexGuard<'_, HashMap<ThreadId, (String, Instant)>> {
    running.lock().unwrap_or_else(PoisonError::into_inner)
}
