//! The last steps before `exec`, in the process that becomes the program.

use std::convert::Infallible;
use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::time::Duration;

use rustix::process::{
    Pid, Resource, Rlimit, Signal, getrlimit, set_parent_process_death_signal, setrlimit, setsid,
};

use super::run::Run;
use super::spawner;
use crate::sandbox::error::Step;
use crate::sandbox::linux::channel::Channel;
use crate::sandbox::linux::confine::gate::Gate;
use crate::sandbox::linux::confine::{self};
use crate::sandbox::linux::plan::Role;
use crate::sandbox::linux::sys;
use crate::sandbox::tree::Stdio;
use crate::sandbox::{Error, Level};

/// Comes once with the gate, if there is one, and again only if `exec` fails.
type Progress = Result<(), Error>;

/// Returns once the program runs.
pub fn start(
    run: &Run,
    stdio: [OwnedFd; 3],
    most_scratch: u64,
) -> Result<(Pid, Option<Gate>), Error> {
    let (child, parent) = Channel::pair().step("create a socket")?;
    let Some(pid) = sys::fork().step("start a process")? else {
        let Err(error) = become_program(run, stdio, most_scratch, &parent);
        let _ = parent.send(&Progress::Err(error), &[]);
        sys::exit(1);
    };
    drop(parent);
    let mut gate = None;
    while let Some((progress, mut fds)) = child.receive::<Progress>().step("start the program")? {
        progress?;
        gate = fds.pop().map(Gate::from);
    }
    Ok((pid, gate))
}

fn become_program(
    run: &Run,
    stdio: [OwnedFd; 3],
    most_scratch: u64,
    parent: &Channel,
) -> Result<Infallible, Error> {
    let plan = &run.plan;
    run.cgroups.join().step("join a control group")?;
    take_place(run, &stdio).step("prepare the program's process")?;
    fix_resources(plan.stdio, most_scratch).step("set the program's resource limits")?;
    if plan.level != Level::None {
        confine::lock_in(plan, &run.workdir)?;
    }
    let gate = confine::seccomp::install(plan, !run.cgroups.limits_tasks())?;
    let fds = gate.as_ref().map(AsFd::as_fd);
    parent
        .send(&Progress::Ok(()), fds.as_slice())
        .step("report to the sandbox's init")?;
    if plan.role == Role::Probe {
        sys::exit(0);
    }
    sys::unblock_all_signals();
    if plan.role == Role::Spawner {
        sys::exit(spawner::serve(&run.workdir).is_err().into());
    }
    Err(exec(run)).step(format_args!("start {}", plan.command.program.display()))
}

fn take_place(run: &Run, [stdin, stdout, stderr]: &[OwnedFd; 3]) -> io::Result<()> {
    set_parent_process_death_signal(Some(Signal::KILL))?;
    // An attached program stays in the terminal's group, or it could not read from it.
    if run.plan.stdio == Stdio::Piped {
        setsid()?;
    }
    rustix::stdio::dup2_stdin(stdin)?;
    rustix::stdio::dup2_stdout(stdout)?;
    rustix::stdio::dup2_stderr(stderr)?;
    std::env::set_current_dir(run.workdir.join(&run.plan.command.start_in))
}

/// Replaces the settings of the tutor's shell, which must not change a verdict.
fn fix_resources(stdio: Stdio, most_scratch: u64) -> io::Result<()> {
    // One byte more, so that a full file shows as over the limit. Attached, stdout may be a file.
    let file_size = match stdio {
        Stdio::Piped => most_scratch.saturating_add(1),
        Stdio::Attached => u64::MAX,
    };
    for (resource, wanted) in [
        (Resource::Stack, 8 << 20),
        (Resource::Nofile, 1024),
        (Resource::Fsize, file_size),
        // Too small for a dump. Unlike 0, it also keeps crash reporters such as apport away.
        (Resource::Core, 1),
        (Resource::As, u64::MAX),
        (Resource::Data, u64::MAX),
        (Resource::Cpu, u64::MAX),
    ] {
        let value = Some(wanted.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
        setrlimit(
            resource,
            Rlimit {
                current: value,
                maximum: value,
            },
        )?;
    }
    // An uninitialised variable often holds part of an address. The harness knows if this fails.
    let _ = sys::fix_addresses();
    // Huge pages would make the memory in use depend on the host's settings.
    let _ = rustix::thread::disable_transparent_huge_pages(true);
    Ok(())
}

fn exec(run: &Run) -> io::Error {
    let mut program = run.plan.command.for_process_in(&run.workdir);
    // A file that the harness has just written stays busy while any of its threads starts a helper.
    for _ in 0..100 {
        match program.exec() {
            error if error.kind() == ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(Duration::from_millis(10));
            }
            error => return error,
        }
    }
    ErrorKind::ExecutableFileBusy.into()
}
