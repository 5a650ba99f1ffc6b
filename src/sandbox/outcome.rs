//! What a program did, with no verdict attached.

use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug)]
pub struct Outcome {
    pub end: End,
    /// What was not taken while the program ran; likewise `stderr`.
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub cpu: Duration,
    /// Those of the files to collect that were there.
    pub files: Vec<(String, Vec<u8>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum End {
    Exited(i32),
    Signalled(i32),
    /// Over a limit, whether it was caught in time or ended by itself.
    Exceeded(Limit),
    /// Still running when the harness had seen enough.
    Stopped,
}

impl From<std::process::ExitStatus> for End {
    fn from(status: std::process::ExitStatus) -> End {
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return End::Signalled(signal);
        }
        status.code().map_or(End::Stopped, End::Exited)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Output,
    Scratch,
    Tasks,
}
