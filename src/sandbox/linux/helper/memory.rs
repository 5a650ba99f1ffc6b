//! The memory that a tree really uses: heaps, stacks and shared memory, but no mapped files.

use rustix::process::Pid;

use super::reaper::TreeUsage;
use crate::sandbox::linux::procfs::{self, BlockedIn};

pub struct MemoryGauge {
    limit: u64,
    peak: u64,
    /// The most that one process has had in mapped files, such as its own code.
    most_mapped: u64,
}

impl MemoryGauge {
    pub fn new(limit: u64) -> MemoryGauge {
        MemoryGauge {
            limit,
            peak: 0,
            most_mapped: 0,
        }
    }

    pub fn peak(&self) -> u64 {
        self.peak
    }

    pub fn sample(&mut self, processes: &[Pid]) {
        let mut total = 0;
        for &process in processes {
            let status = read_of_any_thread(process, "status", "RssAnon:");
            self.most_mapped = self.most_mapped.max(bytes(&status, &["RssFile:"]));
            total += resident(&status);
        }
        // Pages shared after a fork were just counted twice. The exact figure is dear to get.
        if total > self.limit && processes.len() > 1 {
            total = processes.iter().copied().map(fair_share).sum();
        }
        self.peak = self.peak.max(total);
    }

    /// Takes in a peak that fell between two samples.
    ///
    /// The kernel's high-water mark includes mapped files. Two things keep them out: what the
    /// samples showed of them, and that each page of real memory takes a page fault of its own.
    pub fn settle(&mut self, usage: &TreeUsage) {
        let without_files = usage.peak_resident.saturating_sub(self.most_mapped);
        let touched = usage.page_faults * rustix::param::page_size() as u64;
        self.peak = self.peak.max(without_files.min(touched));
    }
}

fn resident(status: &str) -> u64 {
    bytes(status, &["RssAnon:", "RssShmem:", "VmSwap:"])
}

/// Counts each shared page in equal parts for those who share it.
fn fair_share(process: Pid) -> u64 {
    if lends_its_memory(process) {
        return 0;
    }
    match read_of_any_thread(process, "smaps_rollup", "Pss_Anon:").as_str() {
        "" => resident(&read_of_any_thread(process, "status", "RssAnon:")),
        shares => bytes(shares, &["Pss_Anon:", "Pss_Shmem:", "SwapPss:"]),
    }
}

/// Between `vfork` and `exec`, a child shows all of its parent's memory as its own.
fn lends_its_memory(process: Pid) -> bool {
    let is_vfork = |BlockedIn { call, args }| match call {
        #[cfg(target_arch = "x86_64")]
        libc::SYS_vfork => true,
        libc::SYS_clone3 => true,
        libc::SYS_clone => args[0] & libc::CLONE_VFORK as u64 != 0,
        _ => false,
    };
    let threads = procfs::threads(process).into_iter();
    threads.filter_map(|it| it.blocked_in().ok()?).any(is_vfork)
}

/// Once the first thread has left, only the others still show the process's memory.
fn read_of_any_thread(process: Pid, file: &str, key: &str) -> String {
    let others = std::iter::once(process).flat_map(procfs::threads);
    let threads = [procfs::main_thread(process)].into_iter().chain(others);
    let mut tables = threads.filter_map(|thread| thread.read(file).ok());
    tables.find(|table| table.contains(key)).unwrap_or_default()
}

fn bytes(table: &str, keys: &[&str]) -> u64 {
    keys.iter()
        .filter_map(|key| procfs::number(table, key))
        .sum::<u64>()
        * 1024
}
