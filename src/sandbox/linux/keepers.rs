//! Starts keepers, and holds the idle ones ready: starting one costs as much as a whole run.

use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustix::process::Pid;

use super::channel::Channel;
use super::plan::Plan;

/// The name under which the executable knows that it is to be the keeper.
pub const HELPER_NAME: &str = "testat-sandbox";

/// The idle keepers of one sandbox. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Keepers(Arc<Mutex<Vec<Keeper>>>);

impl Keepers {
    /// Has an idle keeper, or a new one, carry out `plan` with the program's three streams.
    pub fn assign(
        &self,
        plan: &Plan,
        [stdin, stdout, stderr]: [BorrowedFd; 3],
    ) -> io::Result<Assignment> {
        let idle = self.idle().pop();
        let alive = idle.and_then(|mut it| matches!(it.process.try_wait(), Ok(None)).then_some(it));
        let keeper = alive.map_or_else(Keeper::start, Ok)?;
        let (channel, theirs) = Channel::pair()?;
        keeper
            .plans
            .send(plan, &[theirs.as_fd(), stdin, stdout, stderr])?;
        Ok(Assignment {
            channel,
            keeper_id: Pid::from_child(&keeper.process),
            keeper: Some(keeper),
            home: self.clone(),
        })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Keeper>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A keeper that is busy with one run. Dropping this ends the run, and waits for the cleaning.
pub struct Assignment {
    /// Leads to the run's init.
    pub channel: Channel,
    pub keeper_id: Pid,
    keeper: Option<Keeper>,
    home: Keepers,
}

impl Drop for Assignment {
    fn drop(&mut self) {
        self.channel.hang_up();
        let is_stuck = self
            .channel
            .await_hang_up()
            .is_err_and(|it| it.kind() == ErrorKind::WouldBlock);
        match self.keeper.take() {
            Some(mut keeper) if is_stuck => drop(keeper.process.kill()),
            keeper => self.home.idle().extend(keeper),
        }
    }
}

#[derive(Debug)]
struct Keeper {
    process: Child,
    plans: Channel,
}

impl Keeper {
    fn start() -> io::Result<Keeper> {
        let (plans, theirs) = Channel::pair()?;
        // Unlike a path on disk, this is the same build even if testat is upgraded meanwhile.
        let process = Command::new("/proc/self/exe")
            .arg0(HELPER_NAME)
            .stdin(theirs)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Keeper { process, plans })
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.plans.hang_up();
        // Unlike a plain wait, this one has a bound.
        if self.plans.await_hang_up().is_err() {
            let _ = self.process.kill();
        }
        let _ = self.process.wait();
    }
}
