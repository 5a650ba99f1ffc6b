//! Collects the processes that end below this one, and ends the rest.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::process::ExitStatus;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};
use rustix::process::{Pid, Signal, getpid, kill_process, kill_process_group};

use crate::sandbox::Error;
use crate::sandbox::error::Step;
use crate::sandbox::linux::{procfs, sys};

/// What all reaped processes have used.
#[derive(Clone, Copy, Default)]
pub struct TreeUsage {
    pub cpu: Duration,
    /// Of the largest single process, mapped files included.
    pub peak_resident: u64,
    pub page_faults: u64,
}

pub struct Reaper {
    signals: OwnedFd,
    program: Option<Pid>,
    program_status: Option<ExitStatus>,
    usage: TreeUsage,
}

impl Reaper {
    pub fn new(program: Option<Pid>) -> Result<Reaper, Error> {
        Ok(Reaper {
            signals: sys::child_signals().step("listen for the program's end")?,
            program,
            program_status: None,
            usage: TreeUsage::default(),
        })
    }

    /// Reaps all that have ended. Returns whether any child is left.
    pub fn reap(&mut self) -> bool {
        let _ = rustix::io::read(&self.signals, &mut [0; size_of::<libc::signalfd_siginfo>()]);
        loop {
            let child = match sys::reap() {
                Ok(Some(child)) => child,
                rest => return rest.is_ok(),
            };
            if Some(child.pid) == self.program {
                self.program_status.get_or_insert(child.status);
            }
            self.usage.cpu += child.cpu;
            self.usage.page_faults += child.page_faults;
            self.usage.peak_resident = self.usage.peak_resident.max(child.peak_resident);
        }
    }

    /// Returns when no process is left below this one.
    pub fn end_all(&mut self) {
        if let Some(group) = self.program.filter(|_| self.reap()) {
            // One signal to the group is something that no amount of forking can outrun.
            let _ = kill_process_group(group, Signal::KILL);
        }
        // Whoever has left the group becomes our child as soon as its parent dies.
        while self.reap() {
            for child in procfs::children(procfs::main_thread(getpid())) {
                let _ = kill_process(child, Signal::KILL);
            }
            let ended = PollFd::new(&self.signals, PollFlags::IN);
            let _ = sys::poll(&mut [ended], Duration::from_millis(5));
        }
    }

    pub fn program_status(&self) -> Option<ExitStatus> {
        self.program_status
    }

    pub fn usage(&self) -> TreeUsage {
        self.usage
    }
}

/// Readable when there is something to reap.
impl AsFd for Reaper {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.signals.as_fd()
    }
}
