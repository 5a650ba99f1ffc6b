//! The uploads of a results folder, and what was judged of them.
//!
//! Each file is named after a hash of its content. So it is stored once, and never changes.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::atomic::Draft;
use super::{Error, Judging, Record};
use crate::intake::Upload;
use crate::model::Judged;

pub const UPLOADS: &str = "uploads";
pub const JUDGED: &str = "judged";
const NAME_LENGTH: usize = 32;

#[derive(Clone)]
pub struct Contents {
    folder: PathBuf,
    /// What was imported from results without a record. Reading a folder writes nothing to it.
    unsaved: Arc<HashMap<String, Judged>>,
}

impl Contents {
    pub fn of(folder: &Path) -> Self {
        Self::with_unsaved(folder, HashMap::new())
    }

    pub(super) fn with_unsaved(folder: &Path, unsaved: HashMap<String, Judged>) -> Self {
        Self {
            folder: folder.to_owned(),
            unsaved: Arc::new(unsaved),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn upload_path(&self, hash: &str) -> PathBuf {
        self.file(UPLOADS, hash, "zip")
    }

    /// Whether the upload is there, and still has the content that its name says.
    pub fn has_upload(&self, hash: &str) -> bool {
        let upload = Upload::read(&self.upload_path(hash)).ok();
        let found = upload.and_then(|upload| upload.hashes().ok());
        found.is_some_and(|found| found.whole == hash)
    }

    pub fn keep_upload(&self, hash: &str, upload: &Upload) -> Result<(), Error> {
        let path = self.upload_path(hash);
        save(&path, |draft| upload.write(draft), Draft::finish)
    }

    /// Takes over an upload of another folder.
    pub fn copy_upload(&self, hash: &str, other: &Self) -> Result<(), Error> {
        let source = other.upload_path(hash);
        let copy = |draft: &mut Draft| io::copy(&mut File::open(&source)?, draft).map(drop);
        save(&self.upload_path(hash), copy, Draft::finish)
    }

    /// Returns the name of its file. It is not synced, as grading again makes it anew.
    pub fn keep_judged(&self, judged: &Judged) -> Result<String, Error> {
        self.write_judged(judged, Draft::finish_unsynced)
    }

    /// Stores what `other` has for a judging here, where it may be all that is left of an upload.
    pub fn copy_judging(&self, judging: &mut Judging, other: &Self) -> Result<(), Error> {
        for (_, name) in &mut judging.tasks {
            let finish = match other.unsaved.contains_key(name) {
                true => Draft::finish,
                false => Draft::finish_unsynced,
            };
            *name = self.write_judged(&other.judged_file(name)?, finish)?;
        }
        Ok(())
    }

    /// Writes what was imported, and points the `record` to it.
    pub fn save_imported(&self, record: &mut Record) -> Result<(), Error> {
        let imports = record
            .attempts
            .iter_mut()
            .flat_map(|attempt| &mut attempt.imported);
        for judging in imports.flat_map(|imported| &mut imported.judging) {
            if judging
                .tasks
                .iter()
                .any(|(_, name)| self.unsaved.contains_key(name))
            {
                self.copy_judging(judging, self)?;
            }
        }
        Ok(())
    }

    pub fn has_judged(&self, judging: &Judging) -> bool {
        let exists = |(_, name): &(_, String)| self.file(JUDGED, name, "json").is_file();
        judging.tasks.iter().all(exists)
    }

    pub fn judged(&self, judging: &Judging) -> Result<Judged, Error> {
        let mut parts = Vec::new();
        for (task, name) in &judging.tasks {
            parts.push((task.as_deref(), self.judged_file(name)?));
        }
        Ok(Judged::joined(parts))
    }

    /// Deletes the discarded uploads, what the record no longer refers to, and the drafts of a killed run.
    pub fn sweep(&self, record: &Record) -> Result<(), Error> {
        let needed: HashSet<&str> = record.judged_files().collect();
        self.remove_from(JUDGED, |name| !needed.contains(name))?;
        let mut discarded: HashSet<&str> = record
            .discarded
            .iter()
            .map(|hash| file_stem(hash))
            .collect();
        for upload in record
            .attempts
            .iter()
            .filter_map(|attempt| attempt.upload())
        {
            discarded.remove(file_stem(&upload.hash));
        }
        self.remove_from(UPLOADS, |name| discarded.contains(name))
    }

    fn remove_from(&self, folder: &str, is_idle: impl Fn(&str) -> bool) -> Result<(), Error> {
        for file in self
            .folder
            .join(folder)
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
        {
            let name = file.file_name().to_string_lossy().into_owned();
            let stem = name.split('.').next().unwrap_or_default();
            let is_ours = stem.len() == NAME_LENGTH;
            if Draft::is_name_of_one(&name) || (is_ours && is_idle(stem)) {
                fs::remove_file(file.path()).map_err(|error| Error::disk(&file.path(), error))?;
            }
        }
        Ok(())
    }

    fn write_judged(
        &self,
        judged: &Judged,
        finish: fn(Draft) -> io::Result<()>,
    ) -> Result<String, Error> {
        let bytes =
            serde_json::to_vec(judged).map_err(|error| Error::disk(&self.folder, error.into()))?;
        let name = name_of(&bytes);
        let path = self.file(JUDGED, &name, "json");
        if fs::read(&path).ok().as_ref() != Some(&bytes) {
            save(&path, |draft| io::Write::write_all(draft, &bytes), finish)?;
        }
        Ok(name)
    }

    fn judged_file(&self, name: &str) -> Result<Judged, Error> {
        if let Some(judged) = self.unsaved.get(name) {
            return Ok(judged.clone());
        }
        let path = self.file(JUDGED, name, "json");
        let refusal = |cause: &str| {
            let remedy = "copy the whole results folder, or make it anew with `testat grade EXERCISE --out DIR`";
            Error::refused(&path, format!("it is {cause}; {remedy}"))
        };
        let bytes = fs::read(&path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => refusal("missing"),
            _ => Error::disk(&path, error),
        })?;
        if name_of(&bytes) != name {
            return Err(refusal("damaged"));
        }
        serde_json::from_slice(&bytes).map_err(|_| {
            Error::refused(
                &path,
                "it holds something that this testat does not know; upgrade testat",
            )
        })
    }

    /// Only letters and digits are taken, so that not even an edited record leads out of the folder.
    fn file(&self, folder: &str, hash: &str, extension: &str) -> PathBuf {
        let stem = file_stem(hash).replace(|letter: char| !letter.is_ascii_alphanumeric(), "");
        self.folder.join(folder).join(format!("{stem}.{extension}"))
    }
}

fn file_stem(hash: &str) -> &str {
    hash.get(..NAME_LENGTH).unwrap_or(hash)
}

fn name_of(bytes: &[u8]) -> String {
    file_stem(&blake3::hash(bytes).to_hex()).to_owned()
}

fn save(
    path: &Path,
    write: impl FnOnce(&mut Draft) -> io::Result<()>,
    finish: fn(Draft) -> io::Result<()>,
) -> Result<(), Error> {
    let saved = Draft::with_folders(path).and_then(|mut draft| {
        write(&mut draft)?;
        finish(draft)
    });
    saved.map_err(|error| Error::disk(path, error))
}
