//! The cache in a results folder: a file for each program, named after all that decides how it runs.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub struct Cache {
    folder: PathBuf,
    locks: Mutex<HashMap<String, Arc<Mutex<()>>>>,
}

/// One file of the cache, which no other thread is using.
pub struct Slot(PathBuf);

impl Cache {
    pub fn inside(results: &Path) -> Self {
        Self {
            folder: results.join(super::names::CACHE),
            locks: Mutex::default(),
        }
    }

    /// Of two equal submissions, the second waits here for the first and then finds its work done.
    pub fn with_slot<T>(&self, key: &str, work: impl FnOnce(&Slot) -> T) -> T {
        let lock = Arc::clone(
            self.locks
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .entry(key.to_owned())
                .or_default(),
        );
        let _exclusive = lock.lock();
        work(&Slot(self.folder.join(format!("{key}.json"))))
    }

    /// Removes the files of programs that nobody has asked about, and drafts that a killed run has left.
    pub fn prune(self) {
        let asked = self
            .locks
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        for file in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let is_idle = match file.file_name().to_string_lossy().rsplit_once('.') {
                Some((key, "json")) => !asked.contains_key(key),
                other => matches!(other, Some((_, "draft"))),
            };
            if is_idle {
                let _ = fs::remove_file(file.path());
            }
        }
    }
}

impl Slot {
    /// A missing or damaged file only means that the work is done again.
    pub fn load<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_slice(&fs::read(&self.0).ok()?).ok()
    }

    /// For the same reason a failure is ignored, and the file is not synced.
    pub fn save(&self, value: &impl Serialize) {
        let draft = self.0.with_extension("draft");
        let saved = fs::create_dir_all(self.0.parent().unwrap_or(Path::new(".")))
            .and_then(|()| fs::write(&draft, serde_json::to_vec(value)?))
            .and_then(|()| fs::rename(&draft, &self.0));
        if saved.is_err() {
            let _ = fs::remove_file(draft);
        }
    }
}
