//! Tells a program that waits for input from one that computes or sleeps.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt};

use rustix::process::Pid;

use super::procfs::{self, BlockedIn, Thread};
use crate::sandbox::tree::Activity;

/// Threads of the JVM that work on by themselves and never for the program, as the kernel names them.
const HOUSEKEEPERS: [&str; 7] = [
    "C1 CompilerThre",
    "C2 CompilerThre",
    "Sweeper thread",
    "VM Periodic Tas",
    "Monitor Deflati",
    "Service Thread",
    "G1 Service",
];

/// In these calls a thread only waits for init to count it.
const AT_THE_GATE: [i64; 2] = [libc::SYS_clone, libc::SYS_set_robust_list];

/// As many descriptors as a program may have open.
const MOST_FDS: u64 = 1024;

/// The device and inode of a pipe.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PipeId(pub u64, pub u64);

/// What the tree below `init` is doing, given that `stdin` is empty.
///
/// Threads are read one by one, and can wake each other meanwhile. So all must be asleep at a
/// first look, and have had no turn on a core by the second.
pub fn observe(init: Pid, stdin: PipeId) -> Activity {
    match sleepers(init).map(|sleepers| is_reading(init, &sleepers, stdin)) {
        Some(Ok(true)) => Activity::Reading,
        Some(Ok(false)) | None => Activity::Busy,
        Some(Err(_)) => Activity::Unknown,
    }
}

enum Sleeper {
    /// Asleep, after this many turns on a core.
    Asleep(Option<u64>),
    /// A housekeeper or a zombie.
    Irrelevant,
}

/// Gives `None` if any thread is at work, which includes waiting for the disk.
fn sleepers(init: Pid) -> Option<HashMap<Thread, Sleeper>> {
    let classify = |thread: Thread, turns| match thread.name_and_state()? {
        (name, _) if HOUSEKEEPERS.contains(&name.as_str()) => Some(Sleeper::Irrelevant),
        (_, 'Z') => Some(Sleeper::Irrelevant),
        (_, 'S') => Some(Sleeper::Asleep(turns)),
        _ => None,
    };
    procfs::threads_below(init)
        .map(|thread| Some((thread, classify(thread, turns(thread))?)))
        .collect()
}

fn is_reading(init: Pid, sleepers: &HashMap<Thread, Sleeper>, stdin: PipeId) -> io::Result<bool> {
    let mut has_reader = false;
    let mut seen = 0;
    for thread in procfs::threads_below(init) {
        seen += 1;
        let turns_before = match sleepers.get(&thread) {
            Some(Sleeper::Asleep(turns)) => *turns,
            Some(Sleeper::Irrelevant) => continue,
            None => return Ok(false),
        };
        let Some(BlockedIn { call, args }) = thread.blocked_in()? else {
            return Ok(false);
        };
        if turns(thread) != turns_before || AT_THE_GATE.contains(&call) {
            return Ok(false);
        }
        let mut awaited = awaited_fds(thread, call, args).into_iter();
        has_reader |= awaited.any(|fd| pipe_behind(thread, fd) == Some(stdin));
    }
    Ok(has_reader && seen == sleepers.len())
}

fn turns(thread: Thread) -> Option<u64> {
    thread.schedule().map(|schedule| schedule.turns)
}

/// The descriptors from which a blocked call wants to read.
fn awaited_fds(thread: Thread, call: i64, args: [u64; 6]) -> Vec<u32> {
    let fds = match call {
        libc::SYS_read | libc::SYS_readv | libc::SYS_preadv2 | libc::SYS_splice => {
            Ok(vec![args[0] as u32])
        }
        libc::SYS_ppoll => polled(thread, args),
        libc::SYS_pselect6 => selected(thread, args),
        libc::SYS_epoll_pwait | libc::SYS_epoll_pwait2 => epolled(thread, args),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_poll => polled(thread, args),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_select => selected(thread, args),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_epoll_wait => epolled(thread, args),
        _ => Ok(Vec::new()),
    };
    fds.unwrap_or_default()
}

fn polled(thread: Thread, [address, count, ..]: [u64; 6]) -> io::Result<Vec<u32>> {
    const ENTRY: usize = size_of::<libc::pollfd>();
    let entries = read_memory(thread, address, count.min(MOST_FDS) as usize * ENTRY)?;
    let awaited = |&[a, b, c, d, e, f, ..]: &[u8; ENTRY]| {
        let wants_to_read = i16::from_ne_bytes([e, f]) & libc::POLLIN != 0;
        wants_to_read.then_some(u32::from_ne_bytes([a, b, c, d]))
    };
    Ok(entries.as_chunks().0.iter().filter_map(awaited).collect())
}

fn selected(thread: Thread, [count, address, ..]: [u64; 6]) -> io::Result<Vec<u32>> {
    let count = (count as u32).min(MOST_FDS as u32);
    let bits = read_memory(thread, address, count.div_ceil(8) as usize)?;
    let is_set = |fd: &u32| bits[*fd as usize / 8] & (1 << (fd % 8)) != 0;
    Ok((0..count).filter(is_set).collect())
}

fn epolled(thread: Thread, [epoll, ..]: [u64; 6]) -> io::Result<Vec<u32>> {
    let awaited = |line: &str| {
        let words: Vec<&str> = line.split_whitespace().collect();
        let ["tfd:", fd, "events:", events, ..] = words[..] else {
            return None;
        };
        let wants_to_read = u32::from_str_radix(events, 16).ok()? & libc::EPOLLIN as u32 != 0;
        fd.parse().ok().filter(|_| wants_to_read)
    };
    let table = thread.read(&format!("fdinfo/{}", epoll as u32))?;
    Ok(table.lines().filter_map(awaited).collect())
}

fn read_memory(thread: Thread, address: u64, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    File::open(format!("/proc/{}/mem", thread.id))?.read_exact_at(&mut bytes, address)?;
    Ok(bytes)
}

fn pipe_behind(thread: Thread, fd: u32) -> Option<PipeId> {
    let file = fs::metadata(format!("/proc/{}/fd/{fd}", thread.id)).ok()?;
    Some(PipeId(file.dev(), file.ino()))
}
