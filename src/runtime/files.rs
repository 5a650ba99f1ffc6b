//! Puts files into a build folder.

use std::fs;
use std::path::Path;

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
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, &file.bytes))
            .map_err(Fault::during(&format!(
                "copy {} into a build folder",
                file.path
            )))?;
    }
    Ok(())
}
