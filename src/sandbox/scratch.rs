//! The working folder: filling it, measuring it and removing it.

use std::fs;
use std::io::{self, ErrorKind, Read};
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::error::Step;
use super::{Error, PrivateFolder, Workdir, private_folder};

/// Every entry costs whole blocks, and at least one, so that empty files can't pile up for free.
pub const BLOCK: u64 = 4096;

/// A working folder on the host. A fresh one is removed on drop.
pub struct Scratch {
    path: PathBuf,
    fresh: Option<PrivateFolder>,
}

impl Scratch {
    pub fn prepare(workdir: &Workdir) -> Result<Scratch, Error> {
        match workdir {
            Workdir::Kept(path) => Scratch::at(path, None),
            Workdir::Fresh(_) => {
                let folder = private_folder("run")?;
                let path = folder.path().to_owned();
                let scratch = Scratch::at(&path, Some(folder))?;
                for (name, content) in workdir.files() {
                    put(&scratch.path, name, content)?;
                }
                Ok(scratch)
            }
        }
    }

    fn at(path: &Path, fresh: Option<PrivateFolder>) -> Result<Scratch, Error> {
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
        // Dropping `fresh` then tries once more.
        if self.fresh.is_some() && fs::remove_dir_all(&self.path).is_err() {
            #[cfg(unix)]
            unlock(&self.path);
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
    if name.ends_with('/') {
        return fs::create_dir_all(path).step(&step);
    }
    fs::create_dir_all(path.parent().unwrap_or(folder)).step(&step)?;
    let mut options = fs::OpenOptions::new();
    options.write(true).create(true).truncate(true);
    // Uploads don't keep a file's mode, so a script is known by its first line.
    #[cfg(unix)]
    if content.starts_with(b"#!") {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
    }
    let written = options
        .open(path)
        .and_then(|mut file| io::Write::write_all(&mut file, content));
    written.step(&step)
}

/// Call it once no process is left. A link is not followed out of `folder`, and a file is cut after `most` bytes.
pub fn collect(folder: &Path, names: &[String], most: u64) -> Vec<(String, Vec<u8>)> {
    let read = |name: &String| {
        let path = folder.join(name).canonicalize().ok()?;
        let is_own = path.starts_with(folder.canonicalize().ok()?) && path.is_file();
        let file = is_own.then(|| fs::File::open(path))?.ok()?;
        let mut bytes = Vec::new();
        file.take(most).read_to_end(&mut bytes).ok()?;
        Some((name.clone(), bytes))
    };
    names.iter().filter_map(read).collect()
}

#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub fn empty(folder: &Path) -> io::Result<()> {
    fs::read_dir(folder)?.try_for_each(|entry| {
        let entry = entry?;
        match entry.file_type()?.is_dir() {
            true => fs::remove_dir_all(entry.path()),
            false => fs::remove_file(entry.path()),
        }
    })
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
