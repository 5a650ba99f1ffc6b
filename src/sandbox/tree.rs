//! What a host has to offer for a running program and all that it starts.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::streams::Streams;
use super::{End, Error};

/// A running process tree. Dropping it ends every process in it.
pub trait Tree: Send {
    /// Moves bytes in and out, waiting up to `patience` for any. Returns whether the tree is over.
    fn pump(&mut self, streams: &mut Streams, patience: Duration) -> Result<bool, Error>;

    /// Ends what still runs, and collects the last output. Called once.
    fn end(&mut self, streams: &mut Streams) -> Result<Ending, Error>;

    /// What was collected at the end.
    fn take_files(&mut self) -> Vec<(String, Vec<u8>)>;

    /// CPU time since the start.
    fn cpu(&mut self) -> Duration;

    /// How long the program has had to wait for a core since the last call.
    fn starved(&mut self) -> Duration;

    fn activity(&mut self) -> Activity;

    /// The working folder as the program sees it.
    fn workdir(&self) -> &Path;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stdio {
    Piped,
    /// The harness's own stdin, stdout and stderr.
    Attached,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum Activity {
    /// Blocked on an empty stdin, with nothing else to do.
    Reading,
    /// Computing or sleeping.
    Busy,
    /// The host does not show it.
    Unknown,
}

/// How a tree ended, and what it used over its whole life.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ending {
    pub end: End,
    pub cpu: Duration,
    pub peak_memory: u64,
}
