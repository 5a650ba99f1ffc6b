//! The re-executed helper. This file is the keeper, which outlives init and cleans up after it.

mod cgroup;
mod init;
mod memory;
mod program;
mod reaper;
mod run;
mod spawner;
mod watch;

use std::os::fd::OwnedFd;
use std::path::Path;
use std::{fs, io};

use cgroup::Cgroups;
use reaper::Reaper;
use run::Run;
use rustix::process::{WaitOptions, getpid, set_child_subreaper, setsid, waitpid};

use super::channel::Channel;
use super::confine::namespaces;
use super::confine::view::View;
use super::plan::{Plan, Started};
use super::sys;
use crate::sandbox::error::Step;
use crate::sandbox::scratch::Scratch;
use crate::sandbox::tree::Stdio;
use crate::sandbox::{Error, Level};

pub fn main() -> ! {
    // Ctrl-C and its kin must not cut the cleaning short. The harness's hang-up ends the run.
    sys::block_all_signals();
    sys::restore_default_signal_actions();
    sys::exit(serve().is_err().into())
}

/// Carries out one plan after another, until the harness hangs up.
fn serve() -> io::Result<()> {
    sys::close_inherited_fds()?;
    let plans = Channel::from(rustix::stdio::stdin().try_clone_to_owned()?);
    let mut prepared = None;
    while let Some((plan, fds)) = plans.receive::<Plan>()? {
        let fds = <[OwnedFd; 4]>::try_from(fds).map_err(|_| io::ErrorKind::InvalidData)?;
        let [harness, stdio @ ..] = fds;
        let harness = Channel::from(harness);
        let kept = match prepared.get_or_insert_with(|| prepare(&plan)) {
            Ok(cgroups) => keep(plan, stdio, &harness, cgroups),
            Err(error) => Err(error.clone()),
        };
        if let Err(error) = kept {
            let _ = harness.send(&Started::Err(error), &[]);
        }
    }
    Ok(())
}

/// Sets up what all runs of this keeper share. They all have the level of the first.
fn prepare(first: &Plan) -> Result<Cgroups, Error> {
    detach(first).step("detach the sandbox's helper")?;
    if first.level != Level::None {
        View::study_system();
    }
    if first.level == Level::Namespaces {
        namespaces::enter_as_keeper()?;
    }
    // These come last: in a half-made user namespace, nobody could remove them again.
    Ok(match first.use_cgroups {
        true => Cgroups::create(),
        false => Cgroups::default(),
    })
}

fn keep(
    plan: Plan,
    stdio: [OwnedFd; 3],
    harness: &Channel,
    cgroups: &mut Cgroups,
) -> Result<(), Error> {
    cgroups
        .renew(plan.command.limits)
        .step("set the limits of a control group")?;
    let scratch = match plan.has_private_workdir() {
        true => None,
        false => Some(Scratch::prepare(&plan.command.workdir)?),
    };
    let workdir = scratch
        .as_ref()
        .map_or(Path::new(namespaces::WORKDIR), Scratch::path);
    let run = Run {
        plan,
        workdir: workdir.to_owned(),
        cgroups,
    };
    let forked = match run.plan.level {
        Level::Namespaces => sys::fork_into_pid_namespace(),
        Level::Landlock | Level::None => sys::fork(),
    };
    let Some(init) = forked.step("start the sandbox's init")? else {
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
