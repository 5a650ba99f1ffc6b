//! The time that a running tree has spent on a core, and waiting for one.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use rustix::process::{Pid, getpid};

use super::procfs::{self, Thread};
use super::sys;

/// Finding the processes is dear and reading their clocks is cheap, so the list is kept this long.
const LIST_LIFETIME: Duration = Duration::from_millis(50);

pub struct Meter {
    init: Pid,
    processes: Vec<Pid>,
    listed: Option<Instant>,
    /// The CPU time of the processes that were gone when the list was made.
    reaped: Duration,
    highest: Duration,
    waited: HashMap<Thread, Duration>,
}

impl Meter {
    pub fn new(init: Pid) -> Meter {
        Meter {
            init,
            processes: Vec::new(),
            listed: None,
            reaped: Duration::ZERO,
            highest: Duration::ZERO,
            waited: HashMap::new(),
        }
    }

    /// May lag behind, but never counts anything twice and never falls.
    pub fn cpu(&mut self) -> Duration {
        if self.listed.is_none_or(|at| at.elapsed() > LIST_LIFETIME) {
            self.list_processes();
        }
        let running = self.processes.iter().filter_map(|&it| sys::cpu_time(it));
        self.highest = self.highest.max(self.reaped + running.sum());
        self.highest
    }

    /// The longest that any thread has waited for a core since the last call.
    pub fn starved(&mut self) -> Duration {
        // The program may be waiting for init to count a task, or for the harness to empty a pipe.
        let harness = Thread {
            process: getpid(),
            id: rustix::thread::gettid(),
        };
        let threads =
            procfs::threads_below(self.init).chain([procfs::main_thread(self.init), harness]);
        let waited = threads.filter_map(|it| Some((it, it.schedule()?.waited_for_core)));
        let before = std::mem::replace(&mut self.waited, waited.collect());
        let since = self.waited.iter().map(|(thread, total)| {
            total.saturating_sub(before.get(thread).copied().unwrap_or_default())
        });
        since.max().unwrap_or_default()
    }

    /// Parents come first, so a child that is reaped meanwhile is missed once, not counted twice.
    fn list_processes(&mut self) {
        self.processes = procfs::processes_of(procfs::threads_below(self.init));
        let parents = [self.init]
            .into_iter()
            .chain(self.processes.iter().copied());
        self.reaped = parents.map(procfs::reaped_cpu).sum();
        self.listed = Some(Instant::now());
    }
}
