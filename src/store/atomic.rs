//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

const PREFIX: &str = ".draft-";

/// A file that gets its name only once it is finished. Dropping it leaves no trace.
pub struct Draft {
    file: BufWriter<NamedTempFile>,
    path: PathBuf,
}

/// After a crash or a full disk, `path` holds what it held before.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut draft = Draft::new(path)?;
    write(&mut draft)?;
    draft.finish()
}

impl Draft {
    pub fn new(path: &Path) -> io::Result<Self> {
        let file = tempfile::Builder::new()
            .prefix(PREFIX)
            .make_in(folder_of(path), |path| File::create_new(path))?;
        Ok(Self {
            file: BufWriter::new(file),
            path: path.to_owned(),
        })
    }

    pub fn with_folders(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder_of(path))?;
        Self::new(path)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.file.flush()?;
        self.file.get_ref().as_file().sync_all()?;
        self.finish_unsynced()
    }

    /// This is safe against a kill, but not against a power cut.
    pub fn finish_unsynced(self) -> io::Result<()> {
        self.file.into_inner()?.persist(self.path)?;
        Ok(())
    }

    /// A killed run leaves its drafts behind.
    pub(super) fn is_name_of_one(name: &str) -> bool {
        name.starts_with(PREFIX)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Draft {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
