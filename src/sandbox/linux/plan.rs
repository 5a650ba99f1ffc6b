//! What the harness and the helper tell each other.

use std::borrow::Cow;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::sys;
use crate::sandbox::policy::Policy;
use crate::sandbox::tree::{Ending, Stdio};
use crate::sandbox::{Command, Error, Level, Workdir};

/// Sent with a channel for this run, and the program's stdin, stdout and stderr.
///
/// On that channel the files' contents follow, unencoded.
#[derive(Serialize, Deserialize)]
pub struct Plan<'a> {
    pub level: Level,
    pub command: Cow<'a, Command>,
    /// The name and length of each file in a fresh working folder.
    pub files: Vec<(String, u64)>,
    pub hidden: Vec<PathBuf>,
    pub stdio: Stdio,
    /// The version of Landlock to use; 0 for none.
    pub landlock: i32,
    pub use_cgroups: bool,
    pub role: Role,
}

/// What the process does once it is locked in.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Program,
    /// It ends at once, as only the set-up was to be tried.
    Probe,
    /// It becomes a program that forks for each run.
    Forker,
    /// It stays testat's own code, and starts the program anew for each run.
    Spawner,
}

impl Role {
    /// Then no run may leave a trace for the next.
    pub fn serves_many_runs(self) -> bool {
        matches!(self, Role::Forker | Role::Spawner)
    }
}

impl<'a> Plan<'a> {
    pub fn new(policy: &Policy, command: &'a Command, stdio: Stdio) -> Plan<'a> {
        Plan {
            level: policy.level,
            command: Cow::Borrowed(command),
            files: Plan::lengths(command.workdir.files()),
            hidden: policy.hidden.clone(),
            stdio,
            landlock: sys::landlock_version(),
            use_cgroups: true,
            role: Role::Program,
        }
    }

    pub fn lengths(files: &[(String, Vec<u8>)]) -> Vec<(String, u64)> {
        let length = |(name, content): &(String, Vec<u8>)| (name.clone(), content.len() as u64);
        files.iter().map(length).collect()
    }

    /// Whether the working folder is a file system of its own, and not a folder of the host.
    pub fn has_private_workdir(&self) -> bool {
        self.level == Level::Namespaces && matches!(self.command.workdir, Workdir::Fresh(_))
    }
}

/// The helper's first answer: the working folder as the program sees it.
pub type Started = Result<PathBuf, Error>;

/// What init does between the forks of a program that serves many runs.
#[derive(Serialize, Deserialize)]
pub enum Errand {
    /// Puts files into the working folder. Their contents follow, as after a plan.
    Fill(Vec<(String, u64)>),
    /// Collects up to `most` bytes of each of these files, and empties the working folder.
    Sweep { collects: Vec<String>, most: u64 },
}

/// The answer to an errand. `None` if it has failed, or the program is not alone or over a limit.
pub type Done = Option<Vec<(String, Vec<u8>)>>;

/// Its last, sent with the collected files when no process of the program is left.
pub type Ended = Result<(Ending, Vec<(String, Vec<u8>)>), Error>;
