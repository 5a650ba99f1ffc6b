//! All that a program gets for one run. What is expected of it is never in here.

use std::time::Duration;

use serde::Deserialize;

use super::{File, Start};

#[derive(Debug, Clone, Default, Hash)]
pub struct Setup {
    pub start: Start,
    pub profile: Profile,
    pub stdin: Vec<u8>,
    pub stdin_open: bool,
    pub feed: Feed,
    pub args: Vec<String>,
    pub files: Vec<File>,
    /// The files to read when it has ended.
    pub collects: Vec<String>,
    /// Otherwise only the start and the end of a long stderr are kept.
    pub keeps_stderr: bool,
    pub seed: u64,
    pub draws: Vec<u64>,
    /// How many of its first draws the program reports.
    pub traced_draws: usize,
    /// Its check takes thousands of runs, so the program's pauses are skipped.
    pub is_one_of_many: bool,
    /// The language's own generator gives the same number each time.
    pub is_stuck: bool,
    pub limits: Limits,
    /// Tells apart runs that are meant to be the same. The program never sees it.
    pub repetition: usize,
}

/// How the program is built for a run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Profile {
    #[default]
    Normal,
    /// It stops where its behaviour is undefined.
    Sanitized,
    /// The compiler refuses it for each warning that could explain a failure.
    Strict,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feed {
    #[default]
    All,
    Lines,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Limits {
    pub cpu: Duration,
    pub memory: u64,
    pub output: u64,
    pub scratch: u64,
    pub processes: u32,
}

pub const MIB: u64 = 1 << 20;

impl Limits {
    pub const COMPILER: Self = Self {
        cpu: Duration::from_secs(30),
        memory: 1024 * MIB,
        output: MIB,
        scratch: 256 * MIB,
        processes: 256,
    };

    /// Only a program that sleeps or waits gets this far without using up its CPU time.
    pub fn wall(&self) -> Duration {
        self.cpu * 2 + Duration::from_secs(1)
    }
}

impl From<Limits> for crate::sandbox::Limits {
    fn from(limits: Limits) -> Self {
        let Limits {
            cpu,
            memory,
            output,
            scratch,
            processes,
        } = limits;
        Self {
            cpu,
            wall: limits.wall(),
            memory,
            output,
            scratch,
            tasks: processes,
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu: Duration::from_secs(2),
            memory: 256 * MIB,
            output: MIB,
            scratch: 64 * MIB,
            processes: 128,
        }
    }
}
