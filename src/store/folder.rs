//! Takes a folder for results: only one that is ours or empty, and only one run at a time.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use super::contents::{Contents, JUDGED, UPLOADS};
use super::names::{CACHE, CALL, OVERRIDES, RECORD, REVIEWS, UNFINISHED};
use super::record::Record;
use super::{Draft, Error, previous, read, tutors_files};
use crate::model::RESULTS_MARKER;

/// A child of a killed run may hold the lock for a moment longer.
const LOCK_TRIES: u32 = 20;
const LOCK_PAUSE: Duration = Duration::from_millis(50);

pub struct ResultsFolder {
    path: PathBuf,
    /// The system lets go of it when the process ends, however that happens.
    _lock: File,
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
        remove_drafts(path).map_err(failed)?;
        Ok(Self {
            path: path.to_owned(),
            _lock: lock,
        })
    }

    /// Takes a folder in which a command was stopped before it had written all results.
    pub fn claim_if_unfinished(path: &Path) -> Option<Self> {
        let is_unfinished = path.join(UNFINISHED).exists() && read::has_record(path);
        // If another run is at work there, or the folder is read-only, the record alone is enough to read.
        is_unfinished.then(|| Self::claim(path).ok()).flatten()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn save(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let path = self.path.join(name);
        let saved = Draft::with_folders(&path).and_then(|mut draft| {
            write(&mut draft)?;
            draft.finish()
        });
        saved.map_err(|error| Error::disk(&path, error))
    }

    /// The one step that changes what the folder knows. [`Self::finish`] follows once the results are written.
    pub fn commit(&self, record: &Record) -> Result<(), Error> {
        self.begin_change()?;
        let path = self.path.join(RECORD);
        let bytes = serde_json::to_vec(record).map_err(|error| Error::disk(&path, error.into()))?;
        if fs::read(&path).ok().as_ref() == Some(&bytes) {
            return Ok(());
        }
        self.save(RECORD, |out| out.write_all(&bytes))
    }

    /// Clears away what the committed `record` no longer needs.
    pub fn finish(&self, record: &Record) -> Result<(), Error> {
        Contents::of(&self.path).sweep(record)?;
        tutors_files::remove_announcements(&self.path, record)?;
        self.remove(CALL, |path| fs::remove_file(path))?;
        self.remove(UNFINISHED, |path| fs::remove_file(path))
    }

    /// Keeps the results that are about to be replaced, if there are any, and says where.
    pub fn keep_previous(&self) -> Result<Option<PathBuf>, Error> {
        previous::keep(&self.path)
    }

    /// Takes the students with these `ids` out of all results. Returns the files that are too damaged for that.
    pub fn erase_traces(&self, ids: &[&str]) -> Result<Vec<PathBuf>, Error> {
        self.begin_change()?;
        // The cache does not know whose programs it has, and it only saves time.
        self.remove(CACHE, |path| fs::remove_dir_all(path))?;
        previous::erase(&self.path, ids)
    }

    fn begin_change(&self) -> Result<(), Error> {
        let marker = self.path.join(UNFINISHED);
        fs::write(&marker, "").map_err(|error| Error::disk(&marker, error))
    }

    fn remove(&self, name: &str, remove: fn(&Path) -> io::Result<()>) -> Result<(), Error> {
        let path = self.path.join(name);
        match remove(&path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(Error::disk(&path, error)),
            _ => Ok(()),
        }
    }
}

/// Copying often loses the hidden marker, so our own record or results vouch for a folder too.
fn refuse_foreign(path: &Path) -> Result<(), Error> {
    read::refuse_newer_results(path)?;
    let names = names_in(path).map_err(|error| Error::disk(path, error))?;
    let is_harmless =
        |name: &str| name.starts_with('.') || [OVERRIDES, REVIEWS, "lost+found"].contains(&name);
    let has_our_record = || {
        read::has_record(path)
            && [JUDGED, UPLOADS]
                .iter()
                .all(|name| path.join(name).is_dir())
    };
    match names.iter().filter(|name| !is_harmless(name)).min() {
        Some(name) if !has_our_record() && read::digest(path).is_none() => Err(Error::refused(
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
        .filter(|name| Draft::is_name_of_one(name));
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
