//! A results folder while it is being marked. The disk holds the truth, and this only follows it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::class::Class;
use super::file::{Applied, Edit, OwnFile};
use super::grades::Grades;
use crate::document::Invalid;
use crate::engine::gradebook::Gradebook;
use crate::engine::marks::Decisions;
use crate::model::Results;
use crate::store::{self, TutorsFile, write_atomically};

/// Why nothing was shown or saved.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Problem(pub(super) String);

pub struct Desk {
    folder: PathBuf,
    pub(super) own: OwnFile,
    pub(super) book: Gradebook,
    pub(super) heading: Results,
    pub(super) class: Class,
    /// Why a file such as `grades.csv` is behind, for example because a spreadsheet holds it.
    pub(super) warning: Option<String>,
    /// It grows with each change of the marks, so that a page can tell which of two answers is the newer.
    pub(super) revision: u64,
    grades: Grades,
    stamp: Option<(SystemTime, u64)>,
    /// What the marks follow. `None` until they have been worked out.
    files: Option<Vec<TutorsFile>>,
}

impl Desk {
    pub fn open(folder: PathBuf, tutor: String) -> Result<Self, Problem> {
        let stamp = stamp(&folder);
        let book = Gradebook::open(&folder)?;
        if book.record.exercise.heading.shard.is_some() {
            return Err(Problem(format!(
                "{}: it is only a shard; `testat merge` joins the class",
                folder.display()
            )));
        }
        let mut desk = Self {
            folder,
            own: OwnFile::new(tutor),
            heading: book.heading(),
            book,
            class: Class::default(),
            warning: None,
            revision: 0,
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
            self.book = Gradebook::open(&self.folder)?;
            self.heading = self.book.heading();
            self.stamp = now;
            self.files = None;
            self.grades = Grades::default();
        }
        let files = store::tutors_files(&self.folder, &self.book.record)?;
        if self.files.as_ref() != Some(&files) {
            let decisions = self.book.subject().read(&files)?;
            // Taking the tutor's file apart now spares their next change the wait.
            let own = files.iter().find(|file| self.is_own(file));
            self.own.load(own.map_or("", |file| &file.text))?;
            self.follow(files, decisions)?;
        }
        Ok(self)
    }

    /// Makes the edit that `plan` asks for, and returns the one that undoes it. That is empty if nothing changed.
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
        let place = self.own_place(&mut files)?;
        self.own.load(&files[place].text)?;
        let edit = plan(self)?;
        let mut applied = self.own.apply(edit)?;
        if applied.edit.is_empty() {
            return Ok(applied.edit);
        }
        files[place].text = std::mem::take(&mut applied.text);
        let decisions = match self.follow_edit(&files[place], &applied) {
            Some(decisions) => decisions,
            // A mistake needs its line in the whole file.
            None => self.book.subject().read(&files)?,
        };
        // Through a link, to the file on the shared drive.
        let real = fs::canonicalize(&files[place].path).unwrap_or(path.clone());
        write_atomically(&real, |out| out.write_all(files[place].text.as_bytes()))
            .map_err(failed)?;
        let _ = locked.as_ref().map(fs::File::sync_all);
        // The edit is stored now, so no later trouble may pass for a refusal.
        let announced = store::announce_review(&self.folder, &self.book.record, &self.own.tutor);
        // This fails if a regrade has just replaced the results. The next refresh takes those in.
        let _ = self.follow(files, decisions);
        if let Err(error) = announced {
            self.warning = Some(error.to_string());
        }
        Ok(applied.edit.reversed())
    }

    fn is_own(&self, file: &TutorsFile) -> bool {
        file.tutor.as_ref() == Some(&self.own.tutor)
    }

    /// The index of the tutor's own file. It is added if they have none yet.
    fn own_place(&self, files: &mut Vec<TutorsFile>) -> Result<usize, Problem> {
        if let Some(place) = files.iter().position(|file| self.is_own(file)) {
            return Ok(place);
        }
        let path = self.own_path();
        if path.metadata().is_ok_and(|found| found.len() > 0) {
            return Err(Problem(format!(
                "{}: this file's name is written in another letter case; use that for --tutor",
                path.display()
            )));
        }
        let file = TutorsFile {
            path: path.to_string_lossy().into_owned(),
            tutor: Some(self.own.tutor.clone()),
            text: String::new(),
        };
        let place = files.partition_point(|other| other.tutor < file.tutor);
        files.insert(place, file);
        Ok(place)
    }

    /// The decisions after an edit of `file`, from reading only what it has added. `None` where that won't do.
    fn follow_edit(&self, file: &TutorsFile, applied: &Applied) -> Option<Decisions> {
        let mut decisions = self.book.decisions.clone();
        for (entry, &position) in applied.edit.remove.iter().zip(&applied.positions) {
            decisions = decisions.without(file, &entry.kind, position)?;
        }
        let end = TutorsFile {
            path: file.path.clone(),
            tutor: file.tutor.clone(),
            text: applied.appended.clone(),
        };
        self.book.subject().read_on(decisions, &[end]).ok()
    }

    fn follow(&mut self, files: Vec<TutorsFile>, decisions: Decisions) -> Result<(), Problem> {
        // If marking fails, the next request starts afresh.
        let is_first = self.files.take().is_none();
        self.revision += 1;
        let before = self.book.decide(decisions);
        let changed = self.class.follow(&self.book, &self.heading, |student| {
            is_first || !before.agree_on(&self.book.decisions, &student.id)
        })?;
        self.files = Some(files);
        self.grades
            .follow(&self.heading, &self.class.rows, &changed);
        let path = self.folder.join(store::GRADES);
        self.warning = self
            .grades
            .write(&path)
            .err()
            .map(|error| format!("{}: {error}", path.display()));
        Ok(())
    }
}

/// It changes with each command that changes the folder.
fn stamp(folder: &Path) -> Option<(SystemTime, u64)> {
    let of = |name: &str| folder.join(name).metadata().ok();
    let file = of(store::RECORD).or_else(|| of(store::RESULTS))?;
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
