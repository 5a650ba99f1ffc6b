//! Tells the zip files that testat wrote, and so may replace, from a tutor's downloads.

use std::fs::File;
use std::path::Path;

use zip::ZipArchive;

/// Whether `path` is a zip file with `signature` as its comment.
pub fn is_signed(path: &Path, signature: &str) -> bool {
    let zip = File::open(path)
        .ok()
        .and_then(|file| ZipArchive::new(file).ok());
    zip.is_some_and(|zip| zip.comment() == signature.as_bytes())
}
