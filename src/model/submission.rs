//! What a student handed in, once it is unpacked.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default)]
pub struct Submission {
    /// The files that may be source code, sorted by path.
    pub files: Vec<File>,
    /// The paths of the other files, which were not read.
    pub others: Vec<String>,
    pub repairs: Vec<Repair>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct File {
    /// Relative, with `/` between its parts, and never leaving its folder.
    pub path: String,
    pub bytes: Vec<u8>,
}

/// Something that was put right while unpacking. The student reads it as a note.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Repair {
    LinkIgnored { file: String },
}

/// Why a submission could not be unpacked.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Unusable {
    Empty,
}
