//! Turns what was handed in into lists of files, and reads the sheets that say who is in a class.

mod archive;
mod class;
mod download;
mod entry;
mod fault;
mod gather;
mod limits;
mod litter;
mod names;
mod roster;
mod sheet;
#[cfg(test)]
mod tests;
mod tidy;
mod tree;

use std::path::{Path, PathBuf};

pub use archive::has_archive_name;
pub use class::{Class, Options, class, single};
pub use download::{Naming, Pattern};
pub use entry::Entry;
pub use roster::{Candidate, Lateness, Person, Roster};
pub use sheet::{Column, Row, Sheet};

/// A class, roster or sheet can't be read at all.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct Error {
    path: PathBuf,
    cause: String,
}

impl Error {
    pub fn new(path: &Path, cause: impl ToString) -> Self {
        Self {
            path: path.to_owned(),
            cause: cause.to_string(),
        }
    }
}
