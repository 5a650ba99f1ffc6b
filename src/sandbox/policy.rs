//! How far a program is kept from the host.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// How well a program is kept apart from the host, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Its own users, mounts, processes, network and IPC, plus Landlock and seccomp.
    Namespaces,
    /// Landlock and seccomp alone.
    Landlock,
    /// Limits only.
    None,
}

#[derive(Clone, Debug)]
pub struct Policy {
    pub level: Level,
    /// Out of sight, even where they lie in a readable folder.
    pub hidden: Vec<PathBuf>,
}
