//! Stands in the program's place, and starts it anew for each run. The other end is `forks.rs`.
//!
//! Each run inherits the walls and the limits, so these are only set up once.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;

use rustix::process::{DumpableBehavior, set_dumpable_behavior};

use crate::sandbox::Command;
use crate::sandbox::linux::channel::Channel;
use crate::sandbox::linux::sys;

/// Returns when the harness hangs up. The caller has to end the process then, as its descriptors are gone.
pub fn serve(workdir: &Path) -> io::Result<()> {
    // An `exec` would have closed them. Init waits for that, and the others lead out of the sandbox.
    sys::close_inherited_fds()?;
    // This process is a copy of the keeper, which has seen other students' runs. None may read its memory.
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    let line = Channel::from(rustix::stdio::stdin().try_clone_to_owned()?);
    answer(&line, [0; 3])?;
    while let Some((command, streams)) = line.receive::<Command>()? {
        spawn(&command, workdir, streams)?;
        let run = sys::await_child()?.ok_or(io::ErrorKind::NotFound)?;
        let status = run.status.into_raw() as u64;
        answer(
            &line,
            [status, run.cpu.as_micros() as u64, run.peak_resident],
        )?;
    }
    Ok(())
}

fn spawn(command: &Command, workdir: &Path, streams: Vec<OwnedFd>) -> io::Result<()> {
    let streams = <[OwnedFd; 3]>::try_from(streams);
    let [stdin, stdout, stderr] = streams.map_err(|_| io::ErrorKind::InvalidData)?;
    command
        .for_process_in(workdir)
        .current_dir(workdir.join(&command.start_in))
        .stdin(stdin)
        .stdout(stdout)
        .stderr(stderr)
        .spawn()
        .map(drop)
}

fn answer(line: &Channel, numbers: [u64; 3]) -> io::Result<()> {
    line.send_bytes(numbers.map(u64::to_le_bytes).as_flattened())
}
