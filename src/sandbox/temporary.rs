//! Temporary folders that nobody else can read, and that do not outlast a killed run for long.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::Error;
use super::error::Step;

const PREFIX: &str = "testat-";

/// Removed on drop. It may hold students' code or hidden cases.
pub struct PrivateFolder {
    folder: TempDir,
    /// The system lets go of it when the process ends, however that happens.
    _in_use: Option<File>,
}

impl PrivateFolder {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

pub fn private_folder(purpose: &str) -> Result<PrivateFolder, Error> {
    let prefix = format!("{PREFIX}{purpose}-");
    let suffix = suffix();
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let parent = std::env::temp_dir();
    let folder = builder.prefix(&prefix).suffix(&suffix).tempdir_in(&parent);
    let folder = folder.step(format_args!(
        "make a temporary folder in {}",
        parent.display()
    ))?;
    let opened = File::open(folder.path()).ok();
    let _in_use = opened.filter(|it| it.lock_shared().is_ok());
    Ok(PrivateFolder { folder, _in_use })
}

/// Removes what killed runs have left. Where folders can't be locked, as on Windows, it does nothing.
pub fn clear_abandoned_folders() {
    let entries = fs::read_dir(std::env::temp_dir());
    let suffix = suffix();
    let is_ours = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        name.starts_with(PREFIX)
            && name.ends_with(&suffix)
            && entry.file_type().is_ok_and(|it| it.is_dir())
    };
    let folders = entries.into_iter().flatten().flatten().filter(is_ours);
    // An empty one may be too new to have its lock.
    let is_filled = |path: &PathBuf| fs::read_dir(path).is_ok_and(|mut it| it.next().is_some());
    for folder in folders.map(|entry| entry.path()).filter(is_filled) {
        if File::open(&folder).is_ok_and(|it| it.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(folder);
        }
    }
}

/// Stands for this user on this host, since another host that shares the folder does not see our locks.
fn suffix() -> String {
    #[cfg(unix)]
    let owner = format!(
        "{:?} {}",
        rustix::system::uname().nodename(),
        rustix::process::getuid().as_raw()
    );
    #[cfg(not(unix))]
    let owner = String::new();
    format!("-{}", &blake3::hash(owner.as_bytes()).to_hex()[..8])
}
