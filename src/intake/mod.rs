//! Turns what was handed in into lists of files.

use std::path::{Path, PathBuf};

use crate::model::{File, Origin, Submission, Unusable};

/// The class itself can't be read.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct Error {
    path: PathBuf,
    cause: String,
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub id: String,
    pub name: String,
    pub origin: Origin,
    path: PathBuf,
}

pub struct Class {
    /// Sorted by id. No two share one.
    pub entries: Vec<Entry>,
    pub warnings: Vec<String>,
}

#[derive(Default)]
pub struct Options {
    /// What lies in the class folder but is no submission, such as the results.
    pub leave_out: Vec<PathBuf>,
}

impl Entry {
    /// Reads the files whose names `is_source` accepts, and lists the others.
    pub fn open(&self, is_source: &dyn Fn(&str) -> bool) -> Result<Submission, Unusable> {
        let unreadable = |error: std::io::Error| Unusable::Unreadable {
            cause: error.to_string(),
        };
        let mut submission = Submission::default();
        let walk = walkdir::WalkDir::new(&self.path)
            .sort_by_file_name()
            .into_iter();
        for found in walk.filter_entry(|found| found.file_name() != "target") {
            let found = found.map_err(|error| unreadable(error.into()))?;
            let name = found.file_name().to_string_lossy();
            let path = match found.path().strip_prefix(&self.path) {
                Ok(inner) if found.depth() > 0 => inner.to_string_lossy().into_owned(),
                _ => name.to_string(),
            };
            if found.file_type().is_file() && is_source(&name) {
                let bytes = std::fs::read(found.path()).map_err(unreadable)?;
                submission.files.push(File { path, bytes });
            } else if !found.file_type().is_dir() {
                submission.others.push(path);
            }
        }
        if submission.files.is_empty() && submission.others.is_empty() {
            return Err(Unusable::Empty);
        }
        Ok(submission)
    }
}

/// Finds the submissions in a folder.
pub fn class(path: &Path, options: &Options) -> Result<Class, Error> {
    let failed = |error: std::io::Error| Error {
        path: path.into(),
        cause: error.to_string(),
    };
    let mut entries = Vec::new();
    for child in path.read_dir().map_err(failed)? {
        let child = child.map_err(failed)?.path();
        if !options.leave_out.contains(&child) {
            entries.push(single(&child)?);
        }
    }
    entries.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(Class {
        entries,
        warnings: Vec::new(),
    })
}

/// One file or folder as a submission.
pub fn single(path: &Path) -> Result<Entry, Error> {
    let path = path.canonicalize().map_err(|error| Error {
        path: path.into(),
        cause: error.to_string(),
    })?;
    let id = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    Ok(Entry {
        name: id.clone(),
        id,
        origin: Origin::default(),
        path,
    })
}
