//! Hard caps on memory and tasks, where the host lets us make control groups below our own.
//!
//! Only version 1 does: in version 2, a group with a process in it can't limit its children.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

use crate::sandbox::Error;
use crate::sandbox::linux::plan::Plan;
use crate::sandbox::linux::procfs;

/// The cap also counts the kernel's own memory and the scratch folder. It only bounds the
/// overshoot: the verdict comes from the same measure as on a host without control groups.
const HEADROOM: u64 = 64 << 20;

#[derive(Default)]
pub struct Cgroups {
    memory: Option<Group<2>>,
    pids: Option<Group<1>>,
}

impl Cgroups {
    pub fn create(plan: &Plan) -> Cgroups {
        if !plan.use_cgroups {
            return Cgroups::default();
        }
        let own = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        let limits = plan.command.limits;
        let bytes = limits
            .memory
            .saturating_add(limits.scratch)
            .saturating_add(HEADROOM);
        let memory_records = ["oom_control", "failcnt"];
        Cgroups {
            memory: Group::create(&own, "memory", ("limit_in_bytes", bytes), memory_records).ok(),
            pids: Group::create(&own, "pids", ("max", limits.tasks.into()), ["events"]).ok(),
        }
    }

    /// Moves the calling process in. Naming itself as 0 spares it a slow, system-wide lock.
    pub fn join(&self) -> io::Result<()> {
        let memory = self.memory.iter().map(|group| &group.members);
        let pids = self.pids.iter().map(|group| &group.members);
        memory
            .chain(pids)
            .try_for_each(|mut members| members.write_all(b"0"))
    }

    pub fn limits_tasks(&self) -> bool {
        self.pids.is_some()
    }

    pub fn refused_a_task(&self) -> bool {
        self.pids
            .as_ref()
            .is_some_and(|group| count(&group.records[0], "max") > 0)
    }

    /// Fails if a process was killed for memory without having reached our cap.
    pub fn ran_out_of_memory(&self) -> Result<bool, Error> {
        let Some(Group {
            records: [kills, at_cap],
            ..
        }) = &self.memory
        else {
            return Ok(false);
        };
        match (count(kills, "oom_kill "), count(at_cap, "")) {
            (0, _) => Ok(false),
            (_, 0) => Err(Error::new("finish the run", "the host ran out of memory")),
            _ => Ok(true),
        }
    }
}

/// The files stay open because init, in its own root, could not reach them by name.
struct Group<const RECORDS: usize> {
    members: File,
    records: [File; RECORDS],
    _folder: Folder,
}

impl<const RECORDS: usize> Group<RECORDS> {
    fn create(
        own: &str,
        controller: &str,
        (setting, value): (&str, u64),
        records: [&str; RECORDS],
    ) -> io::Result<Self> {
        let folder = Folder::create(own, controller)?;
        let file = |name| folder.0.join(format!("{controller}.{name}"));
        fs::write(file(setting), value.to_string())?;
        let records = records
            .map(file)
            .iter()
            .map(File::open)
            .collect::<io::Result<Vec<_>>>()?;
        Ok(Group {
            members: File::options().write(true).open(folder.0.join("tasks"))?,
            records: records.try_into().map_err(|_| io::ErrorKind::InvalidData)?,
            _folder: folder,
        })
    }
}

struct Folder(PathBuf);

impl Folder {
    fn create(own: &str, controller: &str) -> io::Result<Folder> {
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

fn count(record: &File, key: &str) -> u64 {
    let mut text = [0; 256];
    let length = record.read_at(&mut text, 0).unwrap_or(0);
    procfs::number(&String::from_utf8_lossy(&text[..length]), key).unwrap_or(0)
}
