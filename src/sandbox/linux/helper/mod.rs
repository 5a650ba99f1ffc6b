//! The re-executed helper. This file is the keeper, which outlives init and cleans up after it.

mod cgroup;
mod init;
mod memory;
mod program;
mod reaper;
mod watch;

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rustix::process::{WaitOptions, getpid, set_child_subreaper, setsid, waitpid};

use super::channel::Channel;
use super::confine::namespaces;
use super::plan::{Plan, Started};
use super::sys;
use crate::sandbox::error::Step;
use crate::sandbox::scratch::Scratch;
use crate::sandbox::tree::Stdio;
use crate::sandbox::{Error, Level, Workdir};
use cgroup::Cgroups;
use reaper::Reaper;

/// All that the keeper hands to init, and init to the program.
struct Run<'a> {
    plan: Plan<'a>,
    workdir: PathBuf,
    cgroups: Cgroups,
}

pub fn main() -> ! {
    // Ctrl-C and its kin must not cut the cleaning short. The harness's hang-up ends the run.
    sys::block_all_signals();
    sys::restore_default_signal_actions();
    let socket =
        sys::close_inherited_fds().and_then(|()| rustix::stdio::stdin().try_clone_to_owned());
    let Ok(harness) = socket.map(Channel::from) else {
        sys::exit(1);
    };
    if let Err(error) = keep(&harness) {
        let _ = harness.send(&Started::Err(error), &[]);
    }
    sys::exit(0)
}

fn keep(harness: &Channel) -> Result<(), Error> {
    let Some((plan, stdio)) = harness.receive::<Plan>().step("read the plan")? else {
        return Ok(());
    };
    let stdio = <[OwnedFd; 3]>::try_from(stdio).map_err(|_| "too many open files");
    let stdio = stdio.step("receive the program's pipes")?;
    detach(&plan).step("detach the sandbox's helper")?;
    let scratch = match plan.has_private_workdir() {
        true => None,
        false => Some(Scratch::prepare(&plan.command.workdir)?),
    };
    let workdir = scratch
        .as_ref()
        .map_or(Path::new(namespaces::WORKDIR), Scratch::path);
    let run = Run {
        workdir: workdir.to_owned(),
        cgroups: Cgroups::create(&plan),
        plan,
    };
    if run.plan.level == Level::Namespaces {
        namespaces::enter_as_keeper()?;
    }
    let Some(init) = sys::fork().step("start the sandbox's init")? else {
        init::main(&run, stdio, harness);
    };
    drop(stdio);
    waitpid(Some(init), WaitOptions::empty()).step("wait for the sandbox's init")?;
    // Processes are left only if init was killed.
    Reaper::new(None)?.end_all();
    Ok(())
}

fn detach(plan: &Plan) -> io::Result<()> {
    if plan.stdio == Stdio::Piped {
        // A signal to the harness's whole group must spare those who clean up.
        setsid()?;
    }
    // A host that runs out of memory should give up a run before it gives up the tutor's editor.
    let _ = fs::write("/proc/self/oom_score_adj", "500");
    Ok(set_child_subreaper(Some(getpid()))?)
}

impl Run<'_> {
    /// At the `landlock` level a linker can't `chmod` what it wrote, so that is done for it.
    fn finish_executables(&self) -> Result<(), Error> {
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
