//! The solutions, generators and helpers that are built into the binary.

use std::path::Path;

use include_dir::{Dir, DirEntry, include_dir};

use super::folder::BUNDLED;
use crate::model::File;

static SOLUTIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/reference");

/// How a bundled exercise names the folder of all solutions.
pub const SOLUTIONS_FOLDER: &str = "../../reference/";

/// The file that a bundled exercise calls `path`, or the files below that folder.
pub fn bundled_files(exercise: &str, path: &str) -> Vec<File> {
    let entry = match path.strip_prefix(SOLUTIONS_FOLDER) {
        Some(inner) => SOLUTIONS.get_entry(inner),
        None => BUNDLED.get_entry(Path::new(exercise).join(path)),
    };
    match entry {
        Some(DirEntry::Dir(folder)) => folder.entries().iter().flat_map(files_of).collect(),
        file => file.into_iter().flat_map(files_of).collect(),
    }
}

/// The helpers for random draws, input and output.
pub fn helpers() -> Vec<File> {
    bundled_files("helpers", "")
}

/// Their paths start with the entry's own name.
fn files_of(entry: &DirEntry) -> Vec<File> {
    let name = entry
        .path()
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    match entry {
        DirEntry::File(file) => vec![File::new(name, file.contents())],
        DirEntry::Dir(folder) => {
            let files = folder.entries().iter().flat_map(files_of);
            let below = |file: File| File::new(format!("{name}/{}", file.path), file.bytes);
            files.map(below).collect()
        }
    }
}
