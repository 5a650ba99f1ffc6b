//! Safe forms of the system calls that neither the standard library nor rustix offers safely.

use std::io;
use std::mem::zeroed;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::ptr::{null, null_mut};
use std::time::Duration;

use rustix::event::{PollFd, Timespec};
use rustix::process::Pid;
use rustix::thread::UnshareFlags;

/// Turns C's -1 into the error that it stands for.
pub fn check<T: PartialEq + From<i8>>(result: T) -> io::Result<T> {
    match result == T::from(-1) {
        true => Err(io::Error::last_os_error()),
        false => Ok(result),
    }
}

/// Waits until one of `fds` is ready, a signal comes or `patience` runs out.
pub fn poll(fds: &mut [PollFd], patience: Duration) -> io::Result<()> {
    match rustix::event::poll(fds, Timespec::try_from(patience).ok().as_ref()) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// Gives the child's id in the parent, and `None` in the child. For the helper only.
pub fn fork() -> io::Result<Option<Pid>> {
    // SAFETY: the helper never starts a thread, so no lock is held across the fork.
    check(unsafe { libc::fork() }).map(Pid::from_raw)
}

/// Like [`fork`], but the child is process 1 of a new namespace.
pub fn fork_into_pid_namespace() -> io::Result<Option<Pid>> {
    let flags = libc::c_long::from(libc::CLONE_NEWPID | libc::SIGCHLD);
    let none = null::<u8>();
    // SAFETY: with no stack given, this is a fork, and the helper never starts a thread.
    let pid = check(unsafe { libc::syscall(libc::SYS_clone, flags, none, none, none, none) })?;
    Ok(Pid::from_raw(pid as i32))
}

/// Leaves without running destructors, which in a forked child belong to the parent.
pub fn exit(code: i32) -> ! {
    // SAFETY: this has no preconditions.
    unsafe { libc::_exit(code) }
}

pub fn unshare(namespaces: UnshareFlags) -> io::Result<()> {
    assert!(!namespaces.contains(UnshareFlags::FILES));
    // SAFETY: only unsharing the descriptor table could invalidate anything.
    Ok(unsafe { rustix::thread::unshare_unsafe(namespaces) }?)
}

/// A child that has ended, with what it and the children that it waited for have used.
pub struct Reaped {
    pub pid: Pid,
    pub status: ExitStatus,
    pub cpu: Duration,
    pub peak_resident: u64,
    pub page_faults: u64,
}

/// Reaps a child if one has ended. Fails when there are no children at all.
pub fn reap() -> io::Result<Option<Reaped>> {
    wait_for_child(libc::WNOHANG)
}

/// Like [`reap`], but waits until one has ended.
pub fn await_child() -> io::Result<Option<Reaped>> {
    wait_for_child(0)
}

fn wait_for_child(options: i32) -> io::Result<Option<Reaped>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, and both pointers are valid for the call.
    let (pid, usage) = unsafe {
        let mut usage: libc::rusage = zeroed();
        let options = options | libc::__WALL;
        (libc::wait4(-1, &mut status, options, &mut usage), usage)
    };
    let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
    Ok(Pid::from_raw(check(pid)?).map(|pid| Reaped {
        pid,
        status: ExitStatus::from_raw(status),
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        peak_resident: usage.ru_maxrss as u64 * 1024,
        page_faults: (usage.ru_minflt + usage.ru_majflt) as u64,
    }))
}

/// The CPU time of all threads of a process, to the nanosecond and without opening a file.
pub fn cpu_time(pid: Pid) -> Option<Duration> {
    let mut clock = 0;
    // SAFETY: `timespec` is plain numbers, and both pointers are valid for the calls.
    unsafe {
        let mut time: libc::timespec = zeroed();
        let known = libc::clock_getcpuclockid(pid.as_raw_pid(), &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0;
        known.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
}

pub fn block_all_signals() {
    set_signal_mask(libc::sigfillset);
}

pub fn unblock_all_signals() {
    set_signal_mask(libc::sigemptyset);
}

fn set_signal_mask(fill: unsafe extern "C" fn(*mut libc::sigset_t) -> i32) {
    // SAFETY: `fill` initialises the set, which outlives the call.
    unsafe {
        let mut set = zeroed();
        fill(&mut set);
        libc::sigprocmask(libc::SIG_SETMASK, &set, null_mut());
    }
}

/// An ignored signal would stay ignored across `exec`.
pub fn restore_default_signal_actions() {
    for signal in 1..=libc::SIGRTMAX() {
        // SAFETY: the default action runs none of our code. Signals that can't be set just fail.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
}

/// A descriptor that is readable when a child has ended. SIGCHLD must be blocked.
pub fn child_signals() -> io::Result<OwnedFd> {
    // SAFETY: the set is initialised before its use, and the new descriptor has no other owner.
    unsafe {
        let mut set = zeroed();
        libc::sigemptyset(&mut set);
        libc::sigaddset(&mut set, libc::SIGCHLD);
        let fd = libc::signalfd(-1, &set, libc::SFD_CLOEXEC | libc::SFD_NONBLOCK);
        Ok(OwnedFd::from_raw_fd(check(fd)?))
    }
}

/// Closes all but stdin, stdout and stderr. For the helper only, which must never use or drop them afterwards.
pub fn close_inherited_fds() -> io::Result<()> {
    let names = std::fs::read_dir("/proc/self/fd")?.flatten();
    let fds = names.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    for fd in fds.filter(|&fd| fd > 2).collect::<Vec<RawFd>>() {
        // SAFETY: nothing in this process uses or drops these descriptors again.
        unsafe { libc::close(fd) };
    }
    Ok(())
}

/// 0 where the kernel has no Landlock.
pub fn landlock_version() -> i32 {
    const ASK_VERSION: u32 = 1;
    let call = libc::SYS_landlock_create_ruleset;
    // SAFETY: with this flag the kernel reads no memory.
    unsafe { libc::syscall(call, null::<u8>(), 0_usize, ASK_VERSION) }.max(0) as i32
}

/// Makes `mount` and every mount below it read-only.
pub fn make_read_only(mount: BorrowedFd) -> io::Result<()> {
    let change = libc::mount_attr {
        attr_set: libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID,
        attr_clr: 0,
        propagation: 0,
        userns_fd: 0,
    };
    let call = libc::SYS_mount_setattr;
    let fd = mount.as_raw_fd();
    let size = size_of_val(&change);
    let flags = libc::AT_EMPTY_PATH | libc::AT_RECURSIVE;
    // SAFETY: both pointers are valid for the call, and `size` is that of `change`.
    check(unsafe { libc::syscall(call, fd, c"".as_ptr(), flags, &change, size) }).map(drop)
}

/// Has the programs that this thread starts from now on laid out alike each time. Docker refuses it.
pub fn fix_addresses() -> io::Result<()> {
    const QUERY: libc::c_ulong = 0xffff_ffff;
    // SAFETY: both calls only pass a number.
    let own = check(unsafe { libc::personality(QUERY) })?;
    check(unsafe { libc::personality((own | libc::ADDR_NO_RANDOMIZE) as libc::c_ulong) }).map(drop)
}
