//! On macOS and its kin, the tree is a process group.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use crate::sandbox::tree::{Ending, Stdio};

/// A program and all that it starts.
pub struct Family {
    pub child: Child,
}

impl Family {
    pub fn start(command: &mut Command, stdio: Stdio) -> io::Result<Family> {
        // Only the terminal's own group may read from it.
        if stdio == Stdio::Piped {
            command.process_group(0);
        }
        command.spawn().map(|child| Family { child })
    }

    /// Leaves the child unreaped, so that its id still names our group and nobody else's.
    pub fn has_exited(&mut self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.child)), options)?.is_some())
    }

    pub fn end(&mut self) -> io::Result<Ending> {
        // An attached program has no group of its own.
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.kill();
        reap(&self.child)
    }
}

fn reap(child: &Child) -> io::Result<Ending> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, and both pointers are valid for the call.
    let (reaped, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (
            libc::wait4(child.id() as i32, &mut status, 0, &mut usage),
            usage,
        )
    };
    if reaped == -1 {
        return Err(io::Error::last_os_error());
    }
    let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
    Ok(Ending {
        end: ExitStatus::from_raw(status).into(),
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        // Elsewhere the figure has another unit, and starts at the harness's own peak.
        peak_memory: if cfg!(target_os = "macos") {
            usage.ru_maxrss as u64
        } else {
            0
        },
    })
}
