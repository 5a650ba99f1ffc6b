//! Reads the files from which students start, as far as grading may add them to an upload.

use std::collections::HashSet;
use std::path::PathBuf;

use super::Folder;
use crate::model::File;
use crate::text::decode;

/// What must not come into a student's files.
pub struct Secrets {
    pub solutions: Vec<PathBuf>,
    /// Of the files that the exercise reads, such as its tests.
    pub hashes: HashSet<blake3::Hash>,
}

/// The files in the folder `starter`. One that can't be read is left for `pack` to complain of.
pub fn harmless_files(folder: &Folder, starter: &str, secrets: &Secrets) -> Vec<File> {
    let place = folder
        .on_disk()
        .and_then(|home| home.join(starter).canonicalize().ok());
    let mut solutions = secrets
        .solutions
        .iter()
        .flat_map(|path| path.canonicalize());
    if place.is_some_and(|place| solutions.any(|solution| solution.starts_with(&place))) {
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
