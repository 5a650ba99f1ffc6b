//! The working folder: filling it, measuring it and removing it.

use std::fs;
use std::io::{self, ErrorKind, Read};
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::error::Step;
use super::{Command, Error, Workdir};

/// Every entry costs whole blocks, and at least one, so that empty files can't pile up for free.
pub const BLOCK: u64 = 4096;

/// A temporary folder that other users can't read: it may hold students' code or hidden cases.
pub fn private_folder(purpose: &str) -> Result<TempDir, Error> {
    let prefix = format!("testat-{purpose}-");
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(PermissionsExt::from_mode(0o700));
    let parent = std::env::temp_dir();
    let folder = builder.prefix(&prefix).tempdir_in(&parent);
    folder.step(format_args!(
        "make a temporary folder in {}",
        parent.display()
    ))
}

/// A working folder on the host. A fresh one is removed on drop.
pub struct Scratch {
    path: PathBuf,
    fresh: bool,
}

impl Scratch {
    pub fn prepare(workdir: &Workdir) -> Result<Scratch, Error> {
        match workdir {
            Workdir::Kept(path) => Scratch::at(path, false),
            Workdir::Fresh(_) => {
                let folder = private_folder("run")?.keep();
                let scratch = Scratch::at(&folder, true)?;
                for (name, content) in workdir.files() {
                    put(&scratch.path, name, content)?;
                }
                Ok(scratch)
            }
        }
    }

    fn at(path: &Path, fresh: bool) -> Result<Scratch, Error> {
        // On Windows a canonical path starts with `\\?\`, which many programs can't handle.
        let real = match cfg!(windows) {
            true => std::path::absolute(path),
            false => path.canonicalize(),
        };
        let path = real.step(format_args!("find {}", path.display()))?;
        Ok(Scratch { path, fresh })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if self.fresh && fs::remove_dir_all(&self.path).is_err() {
            #[cfg(unix)]
            unlock(&self.path);
            // Nobody is left to tell, and the system clears its temporary folder in the end.
            let _ = fs::remove_dir_all(&self.path);
        }
    }
}

/// A program can make folders that even their owner may not list.
#[cfg(unix)]
fn unlock(root: &Path) {
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        let _ = fs::set_permissions(&folder, PermissionsExt::from_mode(0o700));
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let inner = entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_dir()));
        folders.extend(inner.map(|entry| entry.path()));
    }
}

pub fn put(folder: &Path, name: &str, content: &[u8]) -> Result<(), Error> {
    let step = format!("put {name:?} into the working folder");
    let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if !Path::new(name).components().all(stays_inside) {
        return Err(Error::new(step, "the name leads out of it"));
    }
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap_or(folder)).step(&step)?;
    fs::write(path, content).step(&step)
}

/// Call it once no process is left. A link is not followed out of `folder`, and a file is cut after the output limit.
pub fn collect(folder: &Path, command: &Command) -> Vec<(String, Vec<u8>)> {
    let read = |name: &String| {
        let path = folder.join(name).canonicalize().ok()?;
        let is_own = path.starts_with(folder.canonicalize().ok()?) && path.is_file();
        let (file, mut bytes) = (is_own.then(|| fs::File::open(path))?.ok()?, Vec::new());
        file.take(command.limits.output)
            .read_to_end(&mut bytes)
            .ok()?;
        Some((name.clone(), bytes))
    };
    command.collects.iter().filter_map(read).collect()
}

/// The bytes in `folder`. Counting stops once they pass `enough`.
pub fn size(folder: &Path, enough: u64) -> u64 {
    let mut total: u64 = 0;
    for entry in WalkDir::new(folder).min_depth(1) {
        let bytes = match entry.and_then(|entry| entry.metadata()) {
            Ok(metadata) => cost(metadata.len()),
            Err(error) => match error.io_error().map(io::Error::kind) {
                // What is locked, or nested too deeply to be named, could hide any amount.
                Some(ErrorKind::PermissionDenied | ErrorKind::InvalidFilename) => u64::MAX,
                _ => 0,
            },
        };
        total = total.saturating_add(bytes);
        if total > enough {
            break;
        }
    }
    total
}

pub fn cost(length: u64) -> u64 {
    length.div_ceil(BLOCK).max(1).saturating_mul(BLOCK)
}
