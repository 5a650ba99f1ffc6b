//! Installs the system call filter.

use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use super::bpf::{self, Action, Rule};
use super::gate::Gate;
use super::syscalls;
use crate::sandbox::error::Step;
use crate::sandbox::linux::plan::Plan;
use crate::sandbox::linux::sys::check;
use crate::sandbox::{Error, Level};

/// Filters the calling process and all that it starts.
///
/// The gate is an extra: a host such as WSL may have taken the only one that a process can have.
pub fn install(plan: &Plan, count_tasks: bool) -> Result<Option<Gate>, Error> {
    if plan.level == Level::None {
        return Ok(None);
    }
    let mut rules = syscalls::for_the_gate(plan, count_tasks);
    let asking = rules.len();
    rules.extend(syscalls::rules(plan));
    if asking > 0
        && let Ok(fd) = load(&rules, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)
    {
        // SAFETY: with that flag the kernel returns a new descriptor, which nothing else owns.
        return Ok(Some(unsafe { OwnedFd::from_raw_fd(fd) }.into()));
    }
    load(&rules[asking..], 0).step("install a seccomp filter")?;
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
