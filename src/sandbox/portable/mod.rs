//! Level `none` for hosts other than Linux: the standard library's processes, and a thread a pipe.

mod pipes;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::path::Path;
use std::process;
use std::time::Duration;

use pipes::Pipes;
use system::Family;

use super::error::Step;
use super::scratch::{self, Scratch};
use super::streams::Streams;
use super::tree::{Activity, Ending, Stdio, Tree};
use super::{Command, End, Error, Limit, Process};

pub fn start(command: &Command, stdio: Stdio) -> Result<Process, Error> {
    let scratch = Scratch::prepare(&command.workdir)?;
    let given = scratch::size(scratch.path(), u64::MAX);
    let mut plain = command.for_process_in(scratch.path());
    plain.current_dir(scratch.path().join(&command.start_in));
    if stdio == Stdio::Piped {
        let piped = process::Stdio::piped;
        plain.stdin(piped()).stdout(piped()).stderr(piped());
    }
    let step = format!("start {}", command.program.display());
    let mut tree = PlainTree {
        family: Family::start(&mut plain, stdio).step(step)?,
        pipes: Pipes::default(),
        most_scratch: given.saturating_add(command.limits.scratch),
        command: command.clone(),
        scratch,
        ending: None,
    };
    tree.pipes = Pipes::connect(&mut tree.family.child).step("start a thread")?;
    Ok(Process::new(tree, command.limits))
}

struct PlainTree {
    family: Family,
    pipes: Pipes,
    scratch: Scratch,
    most_scratch: u64,
    command: Command,
    ending: Option<Ending>,
}

impl PlainTree {
    fn scratch_is_full(&self) -> bool {
        scratch::size(self.scratch.path(), self.most_scratch) > self.most_scratch
    }

    fn stop(&mut self) -> Result<Ending, Error> {
        let step = "end the program";
        let ending = match self.ending {
            Some(ending) => ending,
            None => self.family.end().step(step)?,
        };
        Ok(*self.ending.insert(ending))
    }
}

impl Tree for PlainTree {
    fn pump(&mut self, streams: &mut Streams, patience: Duration) -> Result<bool, Error> {
        let quiet = !self.pipes.pump(streams, patience);
        let exited = self.family.has_exited().step("wait for the program")?;
        Ok(exited || (quiet && self.scratch_is_full()))
    }

    fn end(&mut self, streams: &mut Streams) -> Result<Ending, Error> {
        let exited = self.family.has_exited().step("wait for the program")?;
        let mut ending = self.stop()?;
        self.pipes.drain(streams);
        if ending.peak_memory > self.command.limits.memory {
            ending.end = End::Exceeded(Limit::Memory);
        } else if self.scratch_is_full() {
            ending.end = End::Exceeded(Limit::Scratch);
        } else if !exited {
            ending.end = End::Stopped;
        }
        Ok(ending)
    }

    fn take_files(&mut self) -> Vec<(String, Vec<u8>)> {
        let command = &self.command;
        scratch::collect(
            self.scratch.path(),
            &command.collects,
            command.limits.output,
        )
    }

    fn cpu(&mut self) -> Duration {
        Duration::ZERO
    }

    fn starved(&mut self) -> Duration {
        Duration::ZERO
    }

    fn activity(&mut self) -> Activity {
        Activity::Unknown
    }

    fn workdir(&self) -> &Path {
        self.scratch.path()
    }
}

impl Drop for PlainTree {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}
