//! Files that are handed out together.

use std::io::{self, Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::model::File;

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
    /// The zip's comment, by which an older bundle is told from a file that must not be replaced.
    pub const SIGNATURE: &str = "made by testat pack";

    /// The same files give the same bytes.
    pub fn zip(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.set_comment(Self::SIGNATURE)?;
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
