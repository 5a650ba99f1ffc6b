//! Holds the tree to its limits on memory, scratch and tasks.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::MetadataExt;

use rustix::process::{Pid, getpid};

use super::memory::MemoryGauge;
use super::reaper::TreeUsage;
use super::run::Run;
use crate::sandbox::linux::procfs::{self, Thread};
use crate::sandbox::{Error, Limit, Limits, scratch};

pub struct Watch<'a> {
    run: &'a Run<'a>,
    limits: Limits,
    memory: MemoryGauge,
    most_scratch: u64,
    /// The last count, plus one for each newcomer since.
    tasks_at_most: usize,
}

impl<'a> Watch<'a> {
    /// What the working folder holds by now is not the program's doing, and comes on top.
    pub fn new(run: &'a Run) -> Watch<'a> {
        let limits = run.plan.command.limits;
        Watch {
            run,
            limits,
            memory: MemoryGauge::new(limits.memory),
            most_scratch: scratch::size(&run.workdir, u64::MAX).saturating_add(limits.scratch),
            tasks_at_most: 1,
        }
    }

    pub fn most_scratch(&self) -> u64 {
        self.most_scratch
    }

    pub fn peak_memory(&self) -> u64 {
        self.memory.peak()
    }

    pub fn has_room_for_task(&mut self) -> bool {
        self.tasks_at_most += 1;
        if self.has_too_many_tasks() {
            self.count_tasks();
        }
        !self.has_too_many_tasks()
    }

    pub fn check(&mut self) -> Option<Limit> {
        let processes = procfs::processes_of(self.count_tasks());
        if self.has_too_many_tasks() || self.run.cgroups.refused_a_task() {
            return Some(Limit::Tasks);
        }
        self.memory.sample(&processes);
        if self.memory.peak() > self.limits.memory {
            return Some(Limit::Memory);
        }
        self.scratch_is_full(&processes).then_some(Limit::Scratch)
    }

    /// Finds what happened between two checks, from the kernel's own records.
    pub fn check_afterwards(&mut self, usage: &TreeUsage) -> Result<Option<Limit>, Error> {
        self.memory.settle(usage);
        let too_large = self.memory.peak() > self.limits.memory;
        Ok((too_large || self.run.cgroups.ran_out_of_memory()?).then_some(Limit::Memory))
    }

    /// For a process whose fork has ended. Its own memory and open files are left to the regular check.
    pub fn is_alone_and_within_limits(&mut self) -> bool {
        self.count_tasks().len() == 1
            && !self.run.cgroups.refused_a_task()
            && !self.scratch_is_full(&[])
    }

    fn has_too_many_tasks(&self) -> bool {
        self.tasks_at_most > self.limits.tasks as usize
    }

    fn count_tasks(&mut self) -> Vec<Thread> {
        let enough = self.limits.tasks as usize + 1;
        let threads: Vec<Thread> = procfs::threads_below(getpid()).take(enough).collect();
        self.tasks_at_most = threads.len();
        threads
    }

    fn scratch_is_full(&self, processes: &[Pid]) -> bool {
        let named = scratch::size(&self.run.workdir, self.most_scratch);
        named.saturating_add(deleted_but_open(processes)) > self.most_scratch
    }
}

/// The bytes in files that have lost their name, but take up room for as long as they are open.
fn deleted_but_open(processes: &[Pid]) -> u64 {
    let tables = processes
        .iter()
        .flat_map(|it| fs::read_dir(format!("/proc/{it}/fd")));
    // The link's own mode tells how the file was opened. What is only read is not the program's.
    let is_written = |fd: &fs::DirEntry| fd.metadata().is_ok_and(|link| link.mode() & 0o200 != 0);
    let written = tables.flatten().flatten().filter(is_written);
    let files = written.filter_map(|fd| fs::metadata(fd.path()).ok());
    let deleted = files.filter(|file| file.is_file() && file.nlink() == 0);
    let sizes: HashMap<u64, u64> = deleted.map(|file| (file.ino(), file.len())).collect();
    sizes
        .into_values()
        .map(scratch::cost)
        .fold(0, u64::saturating_add)
}
