//! A results folder while it is being marked. The disk holds the truth, and this only follows it.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use super::file::{Edit, OwnFile};
use super::grades::Grades;
use crate::document::Invalid;
use crate::engine::marks::{Decisions, Subject, mark_stored};
use crate::model::{Call, Results};
use crate::store::{self, TutorsFile, write_atomically};

/// Why nothing was shown or saved.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Problem(pub(super) String);

pub struct Desk {
    folder: PathBuf,
    pub(super) own: OwnFile,
    pub(super) results: Results,
    pub(super) call: Call,
    pub(super) decisions: Decisions,
    /// Why `grades.csv` is behind, for example because a spreadsheet holds it.
    pub(super) warning: Option<String>,
    grades: Grades,
    stamp: Option<(SystemTime, u64)>,
    /// What the marks follow. `None` while they are still those of the grading.
    files: Option<Vec<TutorsFile>>,
}

impl Desk {
    pub fn open(folder: PathBuf, tutor: String) -> Result<Self, Problem> {
        let (stamp, results) = (stamp(&folder), store::read::results(&folder)?);
        if results.shard.is_some() {
            return Err(Problem(format!(
                "{}: it is only a shard; `testat merge` joins the class",
                folder.display()
            )));
        }
        let (call, own) = (store::read::call(&folder), OwnFile::new(tutor));
        let mut desk = Self {
            folder,
            own,
            results,
            call,
            decisions: Decisions::default(),
            warning: None,
            grades: Grades::default(),
            stamp,
            files: None,
        };
        desk.refreshed()?;
        Ok(desk)
    }

    pub fn own_path(&self) -> PathBuf {
        TutorsFile::path_in(&self.folder, Some(&self.own.tutor))
    }

    /// Takes in a regrade, and whatever anybody has written since.
    pub(super) fn refreshed(&mut self) -> Result<&Self, Problem> {
        let now = stamp(&self.folder);
        if now != self.stamp {
            (self.results, self.call) = (
                store::read::results(&self.folder)?,
                store::read::call(&self.folder),
            );
            (self.stamp, self.files, self.grades) = (now, None, Grades::default());
        }
        let files = store::tutors_files(&self.folder)?;
        if self.files.as_ref() != Some(&files) {
            let decisions = Subject::of_results(&self.results).read(&files)?;
            self.follow(files, decisions);
        }
        Ok(self)
    }

    /// Makes the edit that `plan` asks for, and returns the one that undoes it.
    pub(super) fn change(
        &mut self,
        plan: impl FnOnce(&Self) -> Result<Edit, Problem>,
    ) -> Result<Edit, Problem> {
        let path = self.own_path();
        let failed = |error| store::Error::disk(&path, error);
        let reviews = self.folder.join(store::REVIEWS);
        fs::create_dir_all(&reviews).map_err(failed)?;
        // One tutor may have started two servers. Windows can't open a folder, and some drives have no locks.
        let locked = fs::File::open(&reviews)
            .ok()
            .filter(|folder| folder.lock().is_ok());
        self.refreshed()?;
        let mut files = self.files.clone().unwrap_or_default();
        let tutor = Some(self.own.tutor.clone());
        let place = files
            .iter()
            .position(|file| file.tutor == tutor)
            .unwrap_or_else(|| {
                let place = files.partition_point(|file| file.tutor < tutor);
                files.insert(
                    place,
                    TutorsFile {
                        path: path.to_string_lossy().into_owned(),
                        tutor,
                        text: String::new(),
                    },
                );
                place
            });
        if files[place].text.is_empty() && path.metadata().is_ok_and(|found| found.len() > 0) {
            return Err(Problem(format!(
                "{}: this file's name is written in another letter case; use that for --tutor",
                path.display()
            )));
        }
        self.own.load(&files[place].text)?;
        let edit = plan(self)?;
        files[place].text = self.own.apply(&edit)?;
        let decisions = self.read_edited(&files, place)?;
        // Through a link, to the file on the shared drive.
        let real = fs::canonicalize(&files[place].path).unwrap_or(path.clone());
        write_atomically(&real, |out| out.write_all(files[place].text.as_bytes()))
            .map_err(failed)?;
        let _ = locked.as_ref().map(fs::File::sync_all);
        self.follow(files, decisions);
        Ok(edit.reversed())
    }

    /// `files` differ from the known ones by an edit at `place`. Most edits append, and then only their tables are read.
    fn read_edited(&self, files: &[TutorsFile], place: usize) -> Result<Decisions, Invalid> {
        let (subject, edited) = (Subject::of_results(&self.results), &files[place]);
        let appended = self
            .files
            .iter()
            .flatten()
            .find(|old| old.path == edited.path)
            .and_then(|old| edited.text.strip_prefix(&old.text));
        appended
            .and_then(|text| {
                let end = TutorsFile {
                    path: edited.path.clone(),
                    tutor: edited.tutor.clone(),
                    text: text.to_owned(),
                };
                subject.read_on(self.decisions.clone(), &[end]).ok()
            })
            // A mistake needs its line in the whole file.
            .map_or_else(|| subject.read(files), Ok)
    }

    fn follow(&mut self, files: Vec<TutorsFile>, decisions: Decisions) {
        let mut changed = Vec::new();
        // Without any file, stored overrides may only have been left behind.
        if !files.is_empty() || self.files.as_ref().is_some_and(|before| !before.is_empty()) {
            let changed_items: HashMap<_, _> = decisions
                .rubric
                .iter()
                .filter(|(name, items)| self.decisions.rubric.get(*name) != Some(items))
                .collect();
            for (place, stored) in self.results.submissions.iter_mut().enumerate() {
                let uses_a_changed_item = stored
                    .comments
                    .iter()
                    .flat_map(|comment| &comment.rubric)
                    .any(|name| changed_items.contains_key(name));
                if self.files.is_none()
                    || uses_a_changed_item
                    || decisions.about(&stored.id) != self.decisions.about(&stored.id)
                {
                    *stored = mark_stored(
                        std::mem::take(stored),
                        &self.results.marks,
                        &decisions,
                        None,
                    );
                    changed.push(place);
                }
            }
        }
        (self.files, self.decisions) = (Some(files), decisions);
        self.grades.follow(&self.results, &changed);
        let path = self.folder.join(store::GRADES);
        self.warning = self
            .grades
            .write(&path)
            .err()
            .map(|error| format!("{}: {error}", path.display()));
    }
}

fn stamp(folder: &std::path::Path) -> Option<(SystemTime, u64)> {
    let file = folder.join(store::RESULTS).metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}

impl From<store::Error> for Problem {
    fn from(error: store::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<Invalid> for Problem {
    fn from(invalid: Invalid) -> Self {
        Self(invalid.to_string())
    }
}
