//! All three levels on Linux.
//!
//! A run is three processes. The *keeper* is this executable, started again: it serves one run
//! after another, and owns what must be cleaned up on the host. Its child, *init*, adopts and
//! watches all that the *program* starts. When the harness's end of their socket closes, for
//! whatever reason, they end the program and clean up.
//!
//! `helper` holds these three, `confine` the walls, and the rest is the harness's side.

mod activity;
mod channel;
mod confine;
mod forks;
mod helper;
mod interrupt;
mod keepers;
mod meter;
mod pipes;
mod plan;
mod procfs;
mod supervised;
mod sys;

use std::path::Path;
use std::time::Duration;

pub use forks::Forker;
pub use keepers::Keepers;
pub use plan::Plan;
use plan::Role;
use supervised::SupervisedTree;

use super::policy::Policy;
use super::tree::Stdio;
use super::{Command, End, Error, Limits, Process, Until, Workdir};

pub fn run_helper_if_asked() {
    if std::env::args_os()
        .next()
        .is_some_and(|it| it == keepers::HELPER_NAME)
    {
        helper::main();
    }
}

/// Whether `/proc` shows the children of a process, which all of this module relies on.
pub fn is_usable() -> bool {
    Path::new("/proc/thread-self/children").exists()
}

pub fn fixes_addresses() -> bool {
    // On a thread of its own, since the harness itself should keep its random addresses.
    let attempt = || {
        std::thread::Builder::new()
            .spawn(sys::fix_addresses)
            .ok()?
            .join()
            .ok()?
            .ok()
    };
    is_usable() && attempt().is_some()
}

pub fn landlock_covers_signals() -> bool {
    sys::landlock_version() >= confine::landlock::COVERS_SIGNALS
}

pub fn start(
    policy: &Policy,
    keepers: &Keepers,
    command: &Command,
    stdio: Stdio,
) -> Result<Process, Error> {
    launch(keepers, &Plan::new(policy, command, stdio))
}

/// Goes through every step of a run except the last, `exec`.
pub fn probe(policy: &Policy, keepers: &Keepers) -> Result<(), Error> {
    let command = Command {
        program: "/usr".into(),
        args: Vec::new(),
        env: Vec::new(),
        start_in: String::new(),
        collects: Vec::new(),
        readable: Vec::new(),
        workdir: Workdir::Fresh(Vec::new()),
        limits: Limits {
            cpu: Duration::from_secs(10),
            wall: Duration::from_secs(10),
            memory: 1 << 30,
            output: 0,
            scratch: 1 << 20,
            tasks: 1,
        },
    };
    let mut plan = Plan::new(policy, &command, Stdio::Piped);
    plan.role = Role::Probe;
    let mut process = launch(keepers, &plan)?;
    process.wait(Until::End)?;
    match process.finish()?.end {
        End::Exited(0) => Ok(()),
        end => Err(Error::new(
            "try the sandbox",
            format!("it ended as {end:?}"),
        )),
    }
}

pub fn launch(keepers: &Keepers, plan: &Plan) -> Result<Process, Error> {
    let tree = SupervisedTree::start(keepers, plan)?;
    Ok(Process::new(tree, plan.command.limits))
}

/// Unit tests have no `main` of ours, so their executable asks before its own `main` starts.
#[cfg(test)]
#[used]
#[unsafe(link_section = ".init_array")]
static HELPER_IN_UNIT_TESTS: extern "C" fn() = {
    extern "C" fn ask() {
        run_helper_if_asked();
    }
    ask
};

pub fn has_landlock() -> bool {
    sys::landlock_version() > 0
}
