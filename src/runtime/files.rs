//! Puts files into a temporary folder, and reads them back.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::model::{Fault, File};

pub fn write_files<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = &'a File>,
) -> Result<(), Fault> {
    for file in files {
        let path = folder.join(&file.path);
        // On Windows, a name such as `C:Main.java` would replace the folder.
        if !path.starts_with(folder) {
            return Err(Fault(format!("no file can be named {} here", file.path)));
        }
        let written = match file.is_folder() {
            true => fs::create_dir_all(&path),
            false => fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| fs::write(&path, &file.bytes)),
        };
        written.map_err(Fault::during(&format!(
            "copy {} into a build folder",
            file.path
        )))?;
    }
    Ok(())
}

/// The `wanted` files below `folder`. No link is followed.
pub fn read_files(folder: &Path, wanted: impl Fn(&str) -> bool) -> Result<Vec<File>, Fault> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry.map_err(Fault::during("list a temporary folder"))?;
        let path = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        let path = path.to_string_lossy().replace('\\', "/");
        if entry.file_type().is_file() && wanted(&path) {
            let bytes = fs::read(entry.path()).map_err(Fault::during(&format!("read {path}")))?;
            files.push(File { path, bytes });
        }
    }
    Ok(files)
}
