//! Reads the files from which students start, as far as grading may add them to an upload.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Folder;
use crate::model::File;
use crate::text::decode;

/// What must not come into a student's files.
pub struct Secrets {
    pub references: Vec<PathBuf>,
    /// Of the files that the exercise reads, such as its tests.
    pub hashes: HashSet<blake3::Hash>,
}

/// The files in the folder `starter`. One that can't be read is left for `pack` to complain of.
pub fn harmless_files(folder: &Folder, starter: &str, secrets: &Secrets) -> Vec<File> {
    let place = folder.on_disk().map(|home| home.join(starter));
    if place.is_some_and(|place| holds_any(&place, &secrets.references)) {
        return Vec::new();
    }
    let is_secret = |file: &File| {
        let text = decode(&file.bytes).unwrap_or_default();
        let hashes = [&file.bytes[..], text.as_bytes()].map(blake3::hash);
        hashes.iter().any(|hash| secrets.hashes.contains(hash))
    };
    let mut files = folder.files_below(starter).unwrap_or_default();
    files.retain(|file| !is_secret(file));
    files
}

/// Whether one of the `paths` leads to `folder` or into it, through whatever links.
pub fn holds_any(folder: &Path, paths: &[PathBuf]) -> bool {
    let mut real_paths = paths.iter().flat_map(|path| path.canonicalize());
    folder
        .canonicalize()
        .is_ok_and(|folder| real_paths.any(|path| path.starts_with(&folder)))
}
