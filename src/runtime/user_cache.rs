//! The folder in which testat keeps what it has made of a toolchain. No student's code goes there.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::{fs, io};

use etcetera::BaseStrategy;

/// Written last into each folder of the cache, with the checksums of the contents.
pub const READY: &str = "ready";

pub fn cache_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("TESTAT_CACHE").filter(|folder| !folder.is_empty());
    let usual = || {
        Some(
            etcetera::choose_base_strategy()
                .ok()?
                .cache_dir()
                .join("testat"),
        )
    };
    std::path::absolute(chosen.map(PathBuf::from).or_else(usual)?).ok()
}

/// A line for each file that exists. A tool that meets a damaged one fails in ways that look like the program's.
pub fn checksums(folder: &Path, names: &[impl AsRef<str>]) -> String {
    let checksum = |name: &str| -> io::Result<String> {
        let file = fs::File::open(folder.join(name))?;
        Ok(format!(
            "{} {name}\n",
            blake3::Hasher::new().update_reader(file)?.finalize()
        ))
    };
    names.iter().map(AsRef::as_ref).flat_map(checksum).collect()
}

/// Changes with each build of testat.
pub fn own_build() -> impl Hash {
    let binary = std::env::current_exe().and_then(|path| path.metadata());
    let binary = binary.map(|file| (file.len(), file.modified().ok()));
    (env!("CARGO_PKG_VERSION"), binary.ok())
}
