//! Hard caps on memory and tasks, where the host lets us make control groups below our own.
//!
//! Only version 1 does: in version 2, a group with a process in it can't limit its children.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

use crate::sandbox::linux::procfs;
use crate::sandbox::{Error, Limits};

/// The cap also counts the kernel's own memory and the scratch folder. It only bounds the
/// overshoot: the verdict comes from the same measure as on a host without control groups.
const HEADROOM: u64 = 64 << 20;

/// The highest cap that the kernel takes.
const MOST_TASKS: u32 = 1 << 22;

/// A keeper's groups, which its runs use one after another.
#[derive(Default)]
pub struct Cgroups {
    memory: Option<MemoryGroup>,
    pids: Option<PidsGroup>,
}

struct MemoryGroup {
    kills: Counter,
    times_at_cap: Counter,
    group: Group,
}

struct PidsGroup {
    refusals: Counter,
    group: Group,
}

impl Cgroups {
    pub fn create() -> Cgroups {
        let memory = Group::create("memory", "memory.limit_in_bytes").and_then(|group| {
            let kills = group.counter("memory.oom_control", "oom_kill ")?;
            let times_at_cap = group.counter("memory.failcnt", "")?;
            Ok(MemoryGroup {
                kills,
                times_at_cap,
                group,
            })
        });
        let pids = Group::create("pids", "pids.max").and_then(|group| {
            let refusals = group.counter("pids.events", "max")?;
            Ok(PidsGroup { refusals, group })
        });
        Cgroups {
            memory: memory.ok(),
            pids: pids.ok(),
        }
    }

    /// Sets the caps for the next run, and forgets what happened in the last.
    pub fn renew(&mut self, limits: Limits) -> io::Result<()> {
        if let Some(memory) = &mut self.memory {
            let bytes = limits.memory.saturating_add(limits.scratch);
            // Only lowering it can fail, while the last run's files are being written to disk.
            let _ = memory.group.cap_at(bytes.min(1 << 60) + HEADROOM);
            memory.kills.reset();
            memory.times_at_cap.reset();
        }
        if let Some(pids) = &mut self.pids {
            pids.group.cap_at(limits.tasks.min(MOST_TASKS).into())?;
            pids.refusals.reset();
        }
        Ok(())
    }

    /// Moves the calling process in. Naming itself as 0 spares it a slow, system-wide lock.
    pub fn join(&self) -> io::Result<()> {
        let memory = self.memory.iter().map(|it| &it.group.members);
        let pids = self.pids.iter().map(|it| &it.group.members);
        memory
            .chain(pids)
            .try_for_each(|mut members| members.write_all(b"0"))
    }

    pub fn limits_tasks(&self) -> bool {
        self.pids.is_some()
    }

    pub fn refused_a_task(&self) -> bool {
        self.pids.as_ref().is_some_and(|it| it.refusals.has_risen())
    }

    /// Fails if a process was killed for memory without having reached our cap.
    pub fn ran_out_of_memory(&self) -> Result<bool, Error> {
        match self.memory.as_ref().filter(|it| it.kills.has_risen()) {
            None => Ok(false),
            Some(memory) if memory.times_at_cap.has_risen() => Ok(true),
            Some(_) => Err(Error::new("finish the run", "the host ran out of memory")),
        }
    }
}

/// The files stay open because init, in its own root, could not reach them by name.
struct Group {
    members: File,
    cap: File,
    folder: Folder,
}

impl Group {
    fn create(controller: &str, cap: &str) -> io::Result<Group> {
        let folder = Folder::create(controller)?;
        let open = |name| File::options().write(true).open(folder.0.join(name));
        Ok(Group {
            members: open("tasks")?,
            cap: open(cap)?,
            folder,
        })
    }

    fn cap_at(&mut self, value: u64) -> io::Result<()> {
        self.cap.write_all(value.to_string().as_bytes())
    }

    fn counter(&self, name: &str, key: &'static str) -> io::Result<Counter> {
        let file = File::open(self.folder.0.join(name))?;
        Ok(Counter {
            file,
            key,
            start: 0,
        })
    }
}

struct Counter {
    file: File,
    key: &'static str,
    start: u64,
}

impl Counter {
    fn reset(&mut self) {
        self.start = self.value();
    }

    fn has_risen(&self) -> bool {
        self.value() > self.start
    }

    fn value(&self) -> u64 {
        let mut text = [0; 256];
        let length = self.file.read_at(&mut text, 0).unwrap_or(0);
        procfs::number(&String::from_utf8_lossy(&text[..length]), self.key).unwrap_or(0)
    }
}

struct Folder(PathBuf);

impl Folder {
    fn create(controller: &str) -> io::Result<Folder> {
        let own = fs::read_to_string("/proc/self/cgroup")?;
        let marker = format!(":{controller}:");
        let parent = own
            .lines()
            .find_map(|line| Some(line.split_once(&marker)?.1));
        let parent = parent.ok_or(io::ErrorKind::NotFound)?;
        let path = format!(
            "/sys/fs/cgroup/{controller}{parent}/testat-{}",
            std::process::id()
        );
        fs::create_dir(&path)?;
        Ok(Folder(path.into()))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir(&self.0);
    }
}
