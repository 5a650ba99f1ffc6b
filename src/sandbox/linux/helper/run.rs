//! All that the keeper hands to init, and init to the program.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::cgroup::Cgroups;
use crate::sandbox::error::Step;
use crate::sandbox::linux::plan::Plan;
use crate::sandbox::{Error, Level, Workdir};

pub struct Run<'a> {
    pub plan: Plan<'a>,
    pub workdir: PathBuf,
    pub cgroups: &'a Cgroups,
}

impl Run<'_> {
    /// At the `landlock` level a linker can't `chmod` what it wrote, so that is done for it.
    pub fn finish_executables(&self) -> Result<(), Error> {
        match (self.plan.level, &self.plan.command.workdir) {
            (Level::Landlock, Workdir::Kept(_)) => {
                mark_executables(&self.workdir).step("mark the program as executable")
            }
            _ => Ok(()),
        }
    }
}

fn mark_executables(folder: &Path) -> io::Result<()> {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    for entry in entries.filter(|entry| entry.file_type().is_file()) {
        let mut start = [0; 4];
        let read = File::open(entry.path()).and_then(|mut file| file.read_exact(&mut start));
        if read.is_ok() && start == *b"\x7fELF" {
            fs::set_permissions(entry.path(), PermissionsExt::from_mode(0o755))?;
        }
    }
    Ok(())
}
