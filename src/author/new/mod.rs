//! Starts an exercise in a folder of its own.

mod packages;
mod starter;

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

pub use self::starter::{Material, copy_of};
use super::Error;
use crate::document::Invalid;
use crate::model::{EXERCISE_FILE, Fault, File};
use crate::runtime::write_files;

/// A new exercise that is not in its place yet. Dropping it leaves nothing behind.
pub struct Stage {
    folder: TempDir,
    target: PathBuf,
}

impl Stage {
    pub fn new(target: &Path, files: &[File]) -> Result<Self, Error> {
        refuse_unless_free(target, None)?;
        let target = std::path::absolute(target).map_err(Fault::during("find the folder"))?;
        // On the target's file system, from where moving can't stop halfway through a file.
        let nearest = target
            .ancestors()
            .find(|folder| folder.is_dir())
            .unwrap_or(&target);
        let folder = tempfile::Builder::new()
            .prefix(".draft-")
            .tempdir_in(nearest);
        let folder = folder.map_err(Fault::during(&format!("write to {}", nearest.display())))?;
        write_files(folder.path(), files)?;
        Ok(Self { folder, target })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn finish(self) -> Result<(), Error> {
        refuse_unless_free(&self.target, Some(self.path()))?;
        let action = format!("write {}", self.target.display());
        Ok(self.move_entries().map_err(Fault::during(&action))?)
    }

    /// One by one, as the target may be the folder that the user is in.
    fn move_entries(&self) -> io::Result<()> {
        let entries = fs::read_dir(self.path())?.map(|entry| Ok(entry?.file_name()));
        let mut names = entries.collect::<io::Result<Vec<_>>>()?;
        names.sort_by_key(|name| name == EXERCISE_FILE);
        fs::create_dir_all(&self.target)?;
        names
            .iter()
            .try_for_each(|name| fs::rename(self.path().join(name), self.target.join(name)))
    }
}

fn refuse_unless_free(target: &Path, stage: Option<&Path>) -> Result<(), Invalid> {
    let is_empty =
        |entries: fs::ReadDir| entries.flatten().all(|entry| Some(&*entry.path()) == stage);
    if target.symlink_metadata().is_err() || fs::read_dir(target).is_ok_and(is_empty) {
        return Ok(());
    }
    let cause = "it is there already, and is no empty folder; choose another name";
    Err(Invalid::file(&target.to_string_lossy(), cause))
}
