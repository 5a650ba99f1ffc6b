//! Tells the zip files that testat wrote, and so may replace, from a tutor's downloads.

use std::fs::File;
use std::path::Path;

use zip::ZipArchive;

/// Whether `path` holds anything but a zip file with `signature` as its comment.
pub fn is_foreign(path: &Path, signature: &str) -> bool {
    let zip = || {
        File::open(path)
            .ok()
            .and_then(|file| ZipArchive::new(file).ok())
    };
    path.metadata().is_ok_and(|found| found.len() > 0)
        && zip().is_none_or(|zip| zip.comment() != signature.as_bytes())
}
