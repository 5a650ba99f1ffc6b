//! Lays an upload over the course's starter files, as it lay at home.

use itertools::Itertools;

use crate::exercise::{Assignment, Task};
use crate::model::{File, Language, Submission, Syntax};
use crate::source::{Starts, base_of, outline, relative_path, resolved};
use crate::text::{file_name, file_stem, split_folder};

struct Starter<'a> {
    assignment: &'a Assignment,
    task: &'a Task,
}

/// A starter file, and the path of the file in the upload that the student has made of it.
type Version<'a> = (&'a File, String);

pub fn complete(upload: &mut Submission, assignment: &Assignment, task: usize) {
    let task = &assignment.tasks[task];
    let starter = Starter { assignment, task };
    let mut versions = starter.edited(upload);
    versions.extend(starter.renamed(upload, versions.is_empty()));
    // Work in several places is left to the usual search, which tries each.
    let homes = versions
        .iter()
        .map(|(original, path)| home_of(original, path));
    if let Ok(home) = homes.unique().exactly_one() {
        starter.fill_in(upload, &versions, &home);
    }
    while let Some(helper) = starter.missing_helper(upload) {
        starter.add(upload, helper);
    }
}

/// Where a file lies in the upload, and the folder of the starter that this stands for.
fn home_of(original: &File, path: &str) -> (String, String) {
    let (folder, _) = split_folder(path);
    let (own_folder, _) = split_folder(&original.path);
    match base_of(folder, own_folder) {
        Some(base) => (base.to_owned(), String::new()),
        None => (folder.to_owned(), own_folder.to_owned()),
    }
}

/// The place of the starter's file at `path`, if its folder `from` is the upload's `folder`.
fn place(path: &str, folder: &str, from: &str) -> String {
    let beside = || format!("{folder}{}", file_name(path));
    resolved(folder, &relative_path(from, path)).unwrap_or_else(beside)
}

fn is_untouched(file: &File, original: &File) -> bool {
    file_name(&file.path) == file_name(&original.path)
        && file.text().lines().eq(original.text().lines())
}

impl<'a> Starter<'a> {
    fn code(&self) -> impl Iterator<Item = &'a File> {
        let files = self.task.starter.iter();
        files.filter(|file| self.assignment.reads(&file.path))
    }

    fn language_of(&self, file: &File) -> Option<&Language> {
        let mut languages = self.task.exercise.languages.iter();
        languages.find(|language| language.reads(&file.path))
    }

    fn other_tasks(&self) -> impl Iterator<Item = &Task> {
        let tasks = self.assignment.tasks.iter();
        tasks.filter(|other| other.name != self.task.name)
    }

    /// Not in another task's folder, nor called like another task's file without lying in this one's.
    fn may_be_ours(&self, file: &File) -> bool {
        let path = format!("/{}", file.path.to_lowercase());
        let is_in = |folder: &String| path.contains(&format!("/{}/", folder.to_lowercase()));
        let has_its_name = |other: &File| file_name(&other.path) == file_name(&file.path);
        let is_anothers = |other: &Task| {
            let mut own_files = other
                .starter
                .iter()
                .filter(|file| !self.task.starter.contains(file));
            other.name.iter().any(is_in) || own_files.any(has_its_name)
        };
        self.task.exercise.folder.iter().all(is_in)
            && (self.task.name.iter().any(is_in) || !self.other_tasks().any(is_anothers))
    }

    fn edited(&self, upload: &Submission) -> Vec<Version<'a>> {
        let pairs = self
            .code()
            .collect_vec()
            .into_iter()
            .cartesian_product(&upload.files);
        let edited = pairs.filter(|(original, file)| {
            file_name(&file.path) == file_name(&original.path)
                && self.may_be_ours(file)
                && !self.code().any(|any| is_untouched(file, any))
        });
        edited
            .map(|(original, file)| (original, file.path.clone()))
            .collect()
    }

    /// Such as `cart (1).py`. It takes the place of an untouched file only if it is `all_the_work` that there is.
    fn renamed(&self, upload: &Submission, all_the_work: bool) -> Vec<Version<'a>> {
        let is_called_like =
            |file: &File, original: &File| file_name(&file.path) == file_name(&original.path);
        let ours = || upload.files.iter().filter(|file| self.may_be_ours(file));
        let version_of = |original: &'a File| {
            if !all_the_work && ours().any(|file| is_called_like(file, original)) {
                return None;
            }
            let new_files = ours().filter(|file| !self.code().any(|any| is_called_like(file, any)));
            let only = new_files
                .filter(|file| self.is_rewrite(file, original))
                .exactly_one()
                .ok()?;
            Some((original, only.path.clone()))
        };
        let versions = self.code().filter_map(version_of).collect_vec();
        let uses = versions.iter().counts_by(|(_, path)| path.clone());
        versions
            .into_iter()
            .filter(|(_, path)| uses[path] == 1)
            .collect()
    }

    /// It defines the same, and is no test and no whole program in the place of a part.
    fn is_rewrite(&self, file: &File, original: &File) -> bool {
        let syntax = self
            .language_of(original)
            .and_then(|language| language.syntax);
        let [own, theirs] = [file, original].map(|file| outline(syntax, &file.text()));
        let is_whole_program = own.starts == Starts::Yes && theirs.starts != Starts::Yes;
        self.defines_the_same(file, original) && !own.is_test && !is_whole_program
    }

    /// Whether `file` defines most of what `original` does.
    fn defines_the_same(&self, file: &File, original: &File) -> bool {
        let language = self.language_of(original);
        let Some(language) =
            language.filter(|own| own.is_source(&file.path) && own.is_source(&original.path))
        else {
            return false;
        };
        let [own, theirs] = [file, original].map(|file| outline(language.syntax, &file.text()));
        let names = theirs
            .definitions
            .iter()
            .filter(|one| !one.is_variable() && one.name != "main");
        let (shared, others): (Vec<_>, Vec<_>) = names.partition(|one| own.defines(&one.name));
        shared.len() > others.len()
    }

    /// Puts the starter around the student's `versions`.
    fn fill_in(
        &self,
        upload: &mut Submission,
        versions: &[Version],
        (folder, from): &(String, String),
    ) {
        let is_stub =
            |file: &File| self.may_be_ours(file) && self.code().any(|any| is_untouched(file, any));
        upload.files.retain(|file| !is_stub(file));
        for (original, path) in versions {
            let (own_folder, _) = split_folder(path);
            for file in upload.files.iter_mut().filter(|file| file.path == *path) {
                file.path = format!("{own_folder}{}", file_name(&original.path));
            }
        }
        for original in &self.task.starter {
            let path = place(&original.path, folder, from);
            let beside = format!("{folder}{}", file_name(&path));
            let mut all = upload.files.iter().chain(&upload.data);
            let is_there = all.any(|file| file.path == path || file.path == beside);
            let mut ours = upload.files.iter().filter(|file| self.may_be_ours(file));
            let is_written = ours
                .any(|file| !self.is_from_starter(file) && self.defines_the_same(file, original));
            if !is_there && !is_written {
                self.add(upload, File::new(path, original.bytes.clone()));
            }
        }
        upload.files.sort_by(|one, other| one.path.cmp(&other.path));
    }

    fn is_from_starter(&self, file: &File) -> bool {
        self.code()
            .any(|original| file_name(&original.path) == file_name(&file.path))
    }

    fn add(&self, upload: &mut Submission, file: File) {
        if self.assignment.reads(&file.path) {
            let position = upload.files.partition_point(|own| own.path < file.path);
            upload.files.insert(position, file);
        } else {
            upload.data.push(file);
        }
    }

    /// A starter file that the upload names and lacks, at the place where its user looks for it.
    fn missing_helper(&self, upload: &Submission) -> Option<File> {
        let is_handed_in = |helper: &File| {
            let mut own = upload.files.iter().chain(&upload.data);
            own.any(|file| file_name(&file.path) == file_name(&helper.path))
                || upload
                    .files
                    .iter()
                    .any(|file| self.defines_the_same(file, helper))
        };
        let mut missing = self
            .task
            .starter
            .iter()
            .filter(|helper| !is_handed_in(helper));
        missing.find_map(|helper| {
            let user = upload
                .files
                .iter()
                .find(|file| self.mentions(file, helper))?;
            let original = self
                .code()
                .find(|file| file_name(&file.path) == file_name(&user.path));
            let (from, _) = split_folder(original.map_or("", |file| &file.path));
            let (folder, _) = split_folder(&user.path);
            Some(File::new(
                place(&helper.path, folder, from),
                helper.bytes.clone(),
            ))
        })
    }

    fn mentions(&self, file: &File, helper: &File) -> bool {
        if !self.assignment.reads(&helper.path) {
            return file.text().contains(file_name(&helper.path));
        }
        let Some(language) = self.language_of(helper).filter(|own| own.reads(&file.path)) else {
            return false;
        };
        let stem = file_stem(&helper.path);
        let outline = outline(language.syntax, &file.text());
        let mut imports = outline.imports.iter().filter(|import| !import.is_system);
        let imports_it = imports.any(|import| {
            import.path.split(['.', '/']).any(|part| part == stem)
                || import.names.iter().any(|name| name == stem)
        });
        // Java needs no import for a class beside it.
        let uses_it = language.syntax == Some(Syntax::Java)
            && outline.uses.contains(stem)
            && !outline.defines(stem);
        imports_it || uses_it
    }
}
