//! What to run, what it may see and how much it may use.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Command {
    /// An absolute path.
    pub program: PathBuf,
    pub args: Vec<OsString>,
    /// The whole environment, apart from `HOME` and `TMPDIR`, which name the working folder.
    pub env: Vec<(String, OsString)>,
    /// Files and folders to read and execute, at their own paths, on top of the system's.
    pub readable: Vec<PathBuf>,
    pub workdir: Workdir,
    /// The folder in `workdir` where the program starts. Mostly it is empty.
    pub start_in: String,
    /// Files of the working folder to read when the program has ended.
    pub collects: Vec<String>,
    pub limits: Limits,
}

impl Command {
    /// With its arguments and its whole environment, but without a folder or streams.
    pub(super) fn for_process_in(&self, workdir: &Path) -> std::process::Command {
        let mut process = std::process::Command::new(&self.program);
        process
            .args(&self.args)
            .env_clear()
            .envs(self.env.iter().cloned())
            .env("HOME", workdir)
            .env("TMPDIR", workdir);
        process
    }
}

/// The only place where a program may write.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Workdir {
    /// A new folder holding these files (relative paths), gone afterwards. A path that ends in `/` is a folder.
    Fresh(#[serde(skip)] Vec<(String, Vec<u8>)>),
    /// A folder of the host, for a compiler's output.
    Kept(PathBuf),
}

impl Workdir {
    pub(super) fn files(&self) -> &[(String, Vec<u8>)] {
        match self {
            Workdir::Fresh(files) => files,
            Workdir::Kept(_) => &[],
        }
    }
}

/// Each limit holds for a program together with all that it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Counts only while the harness waits for the program, and not while that waits for a core.
    pub wall: Duration,
    /// Bytes really in use: neither address space nor page cache.
    pub memory: u64,
    /// Bytes on stdout and stderr together.
    pub output: u64,
    /// Bytes by which the working folder may grow.
    pub scratch: u64,
    /// Processes and threads at one time.
    pub tasks: u32,
}
