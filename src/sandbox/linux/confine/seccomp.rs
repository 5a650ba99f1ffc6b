//! Installs the system call filter, and answers the calls that it holds up.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

use super::bpf::{self, Action, Rule};
use super::syscalls;
use crate::sandbox::error::Step;
use crate::sandbox::linux::plan::Plan;
use crate::sandbox::linux::sys::check;
use crate::sandbox::{Error, Level};

/// Filters the calling process and all that it starts.
///
/// The gate is an extra: a host such as WSL may have taken the only one that a process can have.
pub fn install(plan: &Plan, wants_gate: bool) -> Result<Option<Gate>, Error> {
    if plan.level == Level::None {
        return Ok(None);
    }
    let mut rules = syscalls::rules(plan);
    let walls = rules.len();
    rules.extend(syscalls::task_gate());
    if wants_gate && let Ok(fd) = load(&rules, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER) {
        // SAFETY: with that flag the kernel returns a new descriptor, which nothing else owns.
        return Ok(Some(Gate(unsafe { OwnedFd::from_raw_fd(fd) })));
    }
    load(&rules[..walls], 0).step("install a seccomp filter")?;
    Ok(None)
}

fn load(rules: &[Rule], flags: libc::c_ulong) -> io::Result<i32> {
    let mut filter = bpf::assemble(rules, syscalls::NEWEST_CALL, Action::Fail(libc::ENOSYS));
    let program = libc::sock_fprog {
        len: filter.len() as u16,
        filter: filter.as_mut_ptr(),
    };
    // Older kernels would otherwise slow the program down, which would show in its CPU time.
    let flags = flags | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    let mode = libc::SECCOMP_SET_MODE_FILTER;
    // SAFETY: `program` describes `filter`, and the kernel copies both during the call.
    Ok(check(unsafe { libc::syscall(libc::SYS_seccomp, mode, flags, &program) })? as i32)
}

/// Where new threads and processes wait to be counted. Readable while one does.
pub struct Gate(OwnedFd);

impl Gate {
    /// A task may die while it waits, so neither step's failure matters.
    pub fn let_one_pass(&self) {
        let fd = self.0.as_raw_fd();
        // SAFETY: both structures are plain numbers, and are the ones that these requests take.
        unsafe {
            let mut call: libc::seccomp_notif = std::mem::zeroed();
            if libc::ioctl(fd, libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call) == 0 {
                let flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
                let mut answer = libc::seccomp_notif_resp {
                    id: call.id,
                    val: 0,
                    error: 0,
                    flags,
                };
                libc::ioctl(fd, libc::SECCOMP_IOCTL_NOTIF_SEND, &mut answer);
            }
        }
    }
}

impl From<OwnedFd> for Gate {
    fn from(fd: OwnedFd) -> Gate {
        Gate(fd)
    }
}

impl AsFd for Gate {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
