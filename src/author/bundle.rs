//! Files that are handed out together.

use std::io::{self, Cursor, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::model::File;

/// The zip's comment, by which an older bundle is told from a file that must not be replaced.
const SIGNATURE: &str = "made by testat pack";

#[derive(Default)]
pub struct Bundle {
    /// The folder around the files in a zip: empty, or ending in `/`.
    pub folder: String,
    pub files: Vec<File>,
    /// The paths of those files that can be run.
    pub executables: &'static [&'static str],
    /// Which cases it holds.
    pub summary: String,
    pub warnings: Vec<String>,
}

impl Bundle {
    /// The same files give the same bytes.
    pub fn zip(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.set_comment(SIGNATURE)?;
        for file in &self.files {
            let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::default());
            let options = if self.executables.contains(&&*file.path) {
                // Compressing a program would take longer than uploading it.
                options
                    .unix_permissions(0o755)
                    .compression_method(CompressionMethod::Stored)
            } else {
                options.unix_permissions(0o644)
            };
            zip.start_file(format!("{}{}", self.folder, file.path), options)?;
            zip.write_all(&file.bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

pub fn is_bundle(path: &Path) -> bool {
    let zip = std::fs::File::open(path)
        .ok()
        .and_then(|file| ZipArchive::new(file).ok());
    zip.is_some_and(|zip| zip.comment() == SIGNATURE.as_bytes())
}
