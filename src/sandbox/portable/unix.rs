//! On macOS and its kin, the tree is a process group.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use crate::sandbox::tree::{Ending, Stdio};

pub fn prepare(command: &mut Command, stdio: Stdio) {
    // Only the terminal's own group may read from it.
    if stdio == Stdio::Piped {
        command.process_group(0);
    }
}

/// Leaves the child unreaped, so that its id still names our group and nobody else's.
pub fn has_exited(child: &mut Child) -> io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(waitid(WaitId::Pid(Pid::from_child(child)), options)?.is_some())
}

pub fn end(child: &mut Child) -> io::Result<Ending> {
    // An attached program has no group of its own.
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    let _ = child.kill();
    Ok(Ending {
        end: child.wait()?.into(),
        cpu: Duration::ZERO,
        peak_memory: 0,
    })
}
