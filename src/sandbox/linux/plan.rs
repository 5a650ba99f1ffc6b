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
    pub is_probe: bool,
}

impl<'a> Plan<'a> {
    pub fn new(policy: &Policy, command: &'a Command, stdio: Stdio) -> Plan<'a> {
        let files = command.workdir.files().iter();
        let files = files.map(|(name, content)| (name.clone(), content.len() as u64));
        Plan {
            level: policy.level,
            command: Cow::Borrowed(command),
            files: files.collect(),
            hidden: policy.hidden.clone(),
            stdio,
            landlock: sys::landlock_version(),
            use_cgroups: true,
            is_probe: false,
        }
    }

    /// Whether the working folder is a file system of its own, and not a folder of the host.
    pub fn has_private_workdir(&self) -> bool {
        self.level == Level::Namespaces && matches!(self.command.workdir, Workdir::Fresh(_))
    }
}

/// The helper's first answer: the working folder as the program sees it.
pub type Started = Result<PathBuf, Error>;

/// Its second and last, sent with the collected files when no process of the program is left.
pub type Ended = Result<(Ending, Vec<(String, Vec<u8>)>), Error>;
