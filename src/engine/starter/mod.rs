//! Lays an upload over the course's starter files, as it lay at home.
//!
//! `owners` tells which task a file is for, `versions` finds what the student has made of each starter file,
//! `layout` puts the rest around that, and `helpers` serves a program that is all the student's own.

mod helpers;
mod layout;
mod owners;
mod versions;

use crate::exercise::Exercise;
use crate::model::{File, Language, Submission};
use crate::text::file_name;

/// An exercise that stands alone, or a task of a sheet.
pub struct Part<'a> {
    pub name: Option<&'a str>,
    pub number: u32,
    pub exercise: &'a Exercise,
}

struct Starter<'a> {
    task: &'a Part<'a>,
    all: &'a [Part<'a>],
}

/// A starter file, and the path of the file in the upload that the student has made of it.
type Version<'a> = (&'a File, String);

/// For the one of `all` that has this `index`.
pub fn complete(upload: &mut Submission, all: &[Part], index: usize) {
    let starter = Starter {
        task: &all[index],
        all,
    };
    let mut versions = starter.edited(upload);
    versions.extend(starter.renamed(upload, versions.is_empty()));
    starter.fill_in(upload, &versions);
    while let Some(helper) = starter.missing_helper(upload) {
        starter.add(upload, helper);
    }
    upload.files.sort_by(|one, other| one.path.cmp(&other.path));
}

fn have_one_name(one: &File, other: &File) -> bool {
    file_name(&one.path) == file_name(&other.path)
}

pub(super) fn is_untouched(file: &File, original: &File) -> bool {
    have_one_name(file, original) && file.text().lines().eq(original.text().lines())
}

impl<'a> Part<'a> {
    pub fn alone(exercise: &'a Exercise) -> Self {
        Self {
            name: None,
            number: 1,
            exercise,
        }
    }

    fn files(&self) -> &'a [File] {
        &self.exercise.authoring.starter_files
    }
}

impl<'a> Starter<'a> {
    /// Whether a file of this name is source code in any task.
    fn reads(&self, path: &str) -> bool {
        let mut languages = self.all.iter().flat_map(|part| &part.exercise.languages);
        languages.any(|language| language.reads(path))
    }

    fn code(&self) -> impl Iterator<Item = &'a File> {
        let files = self.task.files().iter();
        files.filter(|file| self.reads(&file.path))
    }

    fn language_of(&self, file: &File) -> Option<&Language> {
        let mut languages = self.task.exercise.languages.iter();
        languages.find(|language| language.reads(&file.path))
    }

    fn is_from_starter(&self, file: &File) -> bool {
        self.code().any(|original| have_one_name(file, original))
    }

    fn add(&self, upload: &mut Submission, file: File) {
        if self.reads(&file.path) {
            upload.files.push(file);
        } else {
            upload.data.push(file);
        }
    }
}
