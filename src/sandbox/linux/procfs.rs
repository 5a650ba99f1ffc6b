//! Reads `/proc`. A process may vanish at any moment, so a missing file is no error.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::time::Duration;

use rustix::process::Pid;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Thread {
    pub process: Pid,
    pub id: Pid,
}

/// The system call in which a thread waits.
pub struct BlockedIn {
    pub call: i64,
    pub args: [u64; 6],
}

/// A thread's dealings with the scheduler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    pub waited_for_core: Duration,
    pub turns: u64,
}

impl Thread {
    pub fn read(self, file: &str) -> io::Result<String> {
        read(self.process, &format!("task/{}/{file}", self.id))
    }

    /// The state is a letter, such as `R` for runnable, `S` for asleep and `Z` for zombie.
    pub fn name_and_state(self) -> Option<(String, char)> {
        let stat = self.read("stat").ok()?;
        let (name, rest) = stat.split_once('(')?.1.rsplit_once(") ")?;
        Some((name.to_owned(), rest.chars().next()?))
    }

    /// Fails where the host does not let us look.
    pub fn blocked_in(self) -> io::Result<Option<BlockedIn>> {
        let line = match self.read("syscall") {
            Ok(line) => line,
            Err(_) if self.has_ended() => return Ok(None),
            Err(error) => return Err(error),
        };
        let mut words = line.split_whitespace();
        let call = words.next().and_then(|word| word.parse().ok());
        let hex = |word: &str| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok();
        let args = [(); 6].map(|()| words.next().and_then(hex).unwrap_or(0));
        Ok(call
            .filter(|&call| call >= 0)
            .map(|call| BlockedIn { call, args }))
    }

    pub fn schedule(self) -> Option<Schedule> {
        let line = self.read("schedstat").ok()?;
        let mut numbers = line
            .split_whitespace()
            .skip(1)
            .map_while(|it| it.parse().ok());
        Some(Schedule {
            waited_for_core: Duration::from_nanos(numbers.next()?),
            turns: numbers.next()?,
        })
    }

    /// A thread gives up its memory early on its way out, and stays so as a zombie.
    fn has_ended(self) -> bool {
        let sizes = self.read("statm").unwrap_or_default();
        sizes.is_empty() || sizes.starts_with("0 ")
    }
}

/// A program can put any bytes into its name, so this never insists on UTF-8.
pub fn read(process: Pid, file: &str) -> io::Result<String> {
    let mut bytes = Vec::with_capacity(4096);
    let file = File::open(format!("/proc/{process}/{file}"))?;
    file.take(1 << 20).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub fn threads(process: Pid) -> Vec<Thread> {
    let entries = fs::read_dir(format!("/proc/{process}/task"))
        .into_iter()
        .flatten();
    let ids = entries.filter_map(|entry| parse_pid(entry.ok()?.file_name().to_str()?));
    ids.map(|id| Thread { process, id }).collect()
}

pub fn children(thread: Thread) -> Vec<Pid> {
    let list = thread.read("children").unwrap_or_default();
    list.split_whitespace().filter_map(parse_pid).collect()
}

/// The first thread of `process`, which for the helper is the only one.
pub fn main_thread(process: Pid) -> Thread {
    Thread {
        process,
        id: process,
    }
}

/// Every thread of every process below `root`, parents first. Lazy, so that callers can stop early.
pub fn threads_below(root: Pid) -> impl Iterator<Item = Thread> {
    let mut processes = children(main_thread(root));
    let mut seen = HashSet::new();
    let mut pending = Vec::new();
    std::iter::from_fn(move || {
        while pending.is_empty() {
            let process = processes.pop()?;
            if seen.insert(process) {
                pending = threads(process);
            }
        }
        let thread = pending.pop()?;
        processes.extend(children(thread));
        Some(thread)
    })
}

/// The processes that `threads` belong to, in the same order.
pub fn processes_of(threads: impl IntoIterator<Item = Thread>) -> Vec<Pid> {
    let mut processes: Vec<Pid> = threads.into_iter().map(|it| it.process).collect();
    processes.dedup();
    processes
}

/// The CPU time of the children that `process` has waited for.
pub fn reaped_cpu(process: Pid) -> Duration {
    let stat = read(process, "stat").unwrap_or_default();
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    let user_and_system = after_name.split_whitespace().skip(13).take(2);
    let ticks: u64 = user_and_system
        .filter_map(|it| it.parse::<u64>().ok())
        .sum();
    Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second())
}

/// The number after `key` in a table of lines such as `RssAnon:  12 kB`.
pub fn number(table: &str, key: &str) -> Option<u64> {
    let rest = table.lines().find_map(|line| line.strip_prefix(key))?;
    rest.split_whitespace().next()?.parse().ok()
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok()?)
}
