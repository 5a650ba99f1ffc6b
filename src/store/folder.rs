//! Takes a folder for results: only one that is ours or empty, and only one run at a time.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use super::{Error, OVERRIDES, RESULTS, REVIEWS, read, write_atomically};
use crate::model::{Digest, RESULTS_MARKER};

const HISTORY: &str = "previous";
/// A child of a killed run may hold the lock for a moment longer.
const LOCK_TRIES: u32 = 20;
const LOCK_PAUSE: Duration = Duration::from_millis(50);

pub struct ResultsFolder {
    path: PathBuf,
    /// The system lets go of it when the process ends, however that happens.
    _lock: File,
    /// `None` if there are no earlier results, or if they are damaged.
    pub previous: Option<Digest>,
}

impl ResultsFolder {
    pub fn claim(path: &Path) -> Result<Self, Error> {
        let failed = |error| Error::disk(path, error);
        if path.exists() && !path.is_dir() {
            return Err(Error::refused(
                path,
                "it is a file, and results need a folder",
            ));
        }
        fs::create_dir_all(path).map_err(failed)?;
        if !path.join(RESULTS_MARKER).exists() {
            refuse_foreign(path)?;
        }
        let lock = lock(path)?;
        let previous = read::digest(path)?;
        remove_drafts(path).map_err(failed)?;
        Ok(Self {
            path: path.to_owned(),
            _lock: lock,
            previous,
        })
    }

    pub fn save(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let path = self.path.join(name);
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| write_atomically(&path, write))
            .map_err(|error| Error::disk(&path, error))
    }

    /// Keeps the results that are about to be replaced, if there are any, and says where.
    pub fn keep_previous(&self) -> Result<Option<PathBuf>, Error> {
        let (current, history) = (self.path.join(RESULTS), self.path.join(HISTORY));
        if !current.exists() {
            return Ok(None);
        }
        let failed = |error| Error::disk(&history, error);
        fs::create_dir_all(&history).map_err(failed)?;
        let number = |name: &str| {
            name.strip_prefix("results-")?
                .strip_suffix(".json")?
                .parse::<u32>()
                .ok()
        };
        let latest = names_in(&history)
            .map_err(failed)?
            .iter()
            .filter_map(|name| number(name))
            .max();
        let kept = history.join(format!(
            "results-{}.json",
            u64::from(latest.unwrap_or(0)) + 1
        ));
        let copy = |out: &mut dyn Write| io::copy(&mut File::open(&current)?, out).map(drop);
        write_atomically(&kept, copy).map_err(failed)?;
        Ok(Some(kept))
    }
}

/// Copying often loses the hidden marker, so our own results vouch for a folder too.
fn refuse_foreign(path: &Path) -> Result<(), Error> {
    let names = names_in(path).map_err(|error| Error::disk(path, error))?;
    let is_harmless =
        |name: &str| name.starts_with('.') || [OVERRIDES, REVIEWS, "lost+found"].contains(&name);
    match names.iter().filter(|name| !is_harmless(name)).min() {
        Some(name) if read::digest(path)?.is_none() => Err(Error::refused(
            path,
            format!(
                "it holds {name}, which testat did not put there; choose a new or empty folder for --out"
            ),
        )),
        _ => Ok(()),
    }
}

fn lock(folder: &Path) -> Result<File, Error> {
    let marker = folder.join(RESULTS_MARKER);
    let file = File::options()
        .append(true)
        .create(true)
        .open(&marker)
        .map_err(|error| Error::disk(&marker, error))?;
    for _ in 0..LOCK_TRIES {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => sleep(LOCK_PAUSE),
            // Some clusters' file systems have no locks. Each file is still written whole.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(Error::refused(
        folder,
        "another testat is working in this folder; wait for it, or choose another --out",
    ))
}

/// What a killed run was still writing.
fn remove_drafts(folder: &Path) -> io::Result<()> {
    let drafts = names_in(folder)?
        .into_iter()
        .filter(|name| name.starts_with(".draft-"));
    drafts
        .map(|name| folder.join(name))
        .try_for_each(fs::remove_file)
}

fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    folder
        .read_dir()?
        .map(|child| Ok(child?.file_name().to_string_lossy().into_owned()))
        .collect()
}
