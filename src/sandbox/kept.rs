//! A sandbox that is set up once, and in which one program is started again and again.

use std::path::PathBuf;

use super::error::Step;
use super::{Command, Error, Forker, Process, scratch};

/// Dropping it, and its last run, ends it.
pub struct KeptSandbox {
    spawner: Forker,
    walls: Walls,
}

/// All of a command that a sandbox is built for, and that can't change afterwards.
#[derive(PartialEq)]
struct Walls {
    program: PathBuf,
    readable: Vec<PathBuf>,
    memory: u64,
    tasks: u32,
    scratch: u64,
    /// The room that each file takes up, which comes on top of `scratch`.
    files: Vec<(String, u64)>,
}

impl Walls {
    fn of(command: &Command) -> Walls {
        let room = |(name, content): &(String, Vec<u8>)| {
            (name.clone(), scratch::cost(content.len() as u64))
        };
        Walls {
            program: command.program.clone(),
            readable: command.readable.clone(),
            memory: command.limits.memory,
            tasks: command.limits.tasks,
            scratch: command.limits.scratch,
            files: command.workdir.files().iter().map(room).collect(),
        }
    }
}

impl KeptSandbox {
    pub(super) fn new(spawner: Forker, command: &Command) -> KeptSandbox {
        KeptSandbox {
            spawner,
            walls: Walls::of(command),
        }
    }

    /// Whether its last run has ended cleanly, and `command` would get just such a sandbox.
    pub fn can_run(&self, command: &Command) -> bool {
        self.spawner.is_ready() && self.walls == Walls::of(command)
    }

    /// The process that starts it counts towards the limits on memory and tasks. If anything goes
    /// wrong with that, the run looks as if it had been killed.
    pub fn spawn(&self, command: &Command) -> Result<Process, Error> {
        let request = serde_json::to_vec(command).step("describe the run")?;
        self.spawner.fork(&request, command)
    }
}
