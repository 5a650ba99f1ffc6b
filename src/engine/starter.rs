//! Reads an upload as it stood at home, among the course's starter files.

use itertools::Itertools;

use crate::exercise::Assignment;
use crate::model::{File, Submission, Syntax};
use crate::source::{Outline, outline, relative_path, resolved};
use crate::text::{file_name, file_stem, split_folder};

pub fn as_at_home(upload: &mut Submission, assignment: &Assignment, task: usize) {
    drop_untouched_twins(upload, assignment);
    let starter = &assignment.tasks[task].starter;
    while let Some(helper) = missing_helper(upload, starter, assignment) {
        if assignment.reads(&helper.path) {
            upload.files.push(helper);
            upload.files.sort_by(|one, other| one.path.cmp(&other.path));
        } else {
            upload.data.push(helper);
        }
    }
}

/// A student who has worked on a copy may hand in the starter file beside it.
fn drop_untouched_twins(upload: &mut Submission, assignment: &Assignment) {
    let all = assignment
        .tasks
        .iter()
        .flat_map(|task| &task.starter)
        .unique()
        .collect_vec();
    let names = all.iter().counts_by(|file| file_name(&file.path));
    for original in all.iter().filter(|file| names[file_name(&file.path)] == 1) {
        let has_its_name = |file: &File| file_name(&file.path) == file_name(&original.path);
        let is_untouched =
            |file: &File| has_its_name(file) && file.text().lines().eq(original.text().lines());
        let has_copy = upload
            .files
            .iter()
            .any(|file| has_its_name(file) && !is_untouched(file));
        let is_in_use = || {
            upload
                .files
                .iter()
                .any(|file| !has_its_name(file) && mentions(file, original, assignment))
        };
        if has_copy && !is_in_use() {
            upload.files.retain(|file| !is_untouched(file));
        }
    }
}

/// A starter file that the upload names and lacks, at the place where its user looks for it.
fn missing_helper(upload: &Submission, starter: &[File], assignment: &Assignment) -> Option<File> {
    let own = || upload.files.iter().chain(&upload.data);
    let is_handed_in =
        |helper: &File| own().any(|file| file_name(&file.path) == file_name(&helper.path));
    let mut missing = starter.iter().filter(|helper| !is_handed_in(helper));
    missing.find_map(|helper| {
        let user = upload
            .files
            .iter()
            .find(|file| mentions(file, helper, assignment))?;
        if upload
            .files
            .iter()
            .any(|file| takes_its_place(file, helper, assignment))
        {
            return None;
        }
        let original = starter
            .iter()
            .find(|file| file_name(&file.path) == file_name(&user.path));
        let (from, _) = split_folder(original.map_or("", |file| &file.path));
        let (folder, _) = split_folder(&user.path);
        let beside = || format!("{folder}{}", file_name(&helper.path));
        let path = resolved(folder, &relative_path(from, &helper.path)).unwrap_or_else(beside);
        Some(File::new(path, helper.bytes.clone()))
    })
}

fn mentions(file: &File, helper: &File, assignment: &Assignment) -> bool {
    if !assignment.reads(&helper.path) {
        return file.text().contains(file_name(&helper.path));
    }
    let mut languages = assignment.languages();
    let Some(language) = languages.find(|own| own.reads(&file.path) && own.reads(&helper.path))
    else {
        return false;
    };
    let stem = file_stem(&helper.path);
    let outline = outline(language.syntax, &file.text());
    let imports_it = outline
        .imports
        .iter()
        .filter(|import| !import.is_system)
        .any(|import| {
            import.path.split(['.', '/']).any(|part| part == stem)
                || import.names.iter().any(|name| name == stem)
        });
    // Java needs no import for a class beside it.
    let uses_it = language.syntax == Some(Syntax::Java)
        && outline.uses.contains(stem)
        && !outline.defines(stem);
    imports_it || uses_it
}

/// The student may have written the same under another name, and a stub must not push that aside.
fn takes_its_place(file: &File, helper: &File, assignment: &Assignment) -> bool {
    let mut languages = assignment.languages();
    let Some(language) = languages.find(|language| language.is_source(&helper.path)) else {
        return false;
    };
    let [own, theirs] = [file, helper].map(|file| outline(language.syntax, &file.text()));
    let is_defined_in = |outline: &Outline| {
        let mut definitions = theirs.definitions.iter();
        definitions.any(|one| one.name != "main" && outline.defines(&one.name))
    };
    language.is_source(&file.path) && is_defined_in(&own)
}
