//! Writes a file whole or not at all.

use std::io::{self, BufWriter, Write};
use std::path::Path;

/// After a crash or a full disk, `path` holds what it held before.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new()
        .prefix(".draft-")
        .make_in(folder, |path| std::fs::File::create_new(path))?;
    let mut writer = BufWriter::new(draft);
    write(&mut writer)?;
    let draft = writer.into_inner()?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
