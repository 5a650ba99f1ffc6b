//! What grading needs to know of the files from which students start.

use std::path::Path;

use globset::Glob;
use itertools::Itertools;

use super::assignment::{Assignment, Task};
use super::contents::starter_files;
use crate::model::{File, hash_files};
use crate::text::{decode, file_name};

/// `source` is that of the sheet. A starter that can't be read is left for `pack` to complain of.
pub fn read(assignment: &mut Assignment, source: &Path) {
    let of_sheet = assignment
        .starter
        .iter()
        .flat_map(|folder| harmless_files(assignment, source, folder));
    let of_sheet = of_sheet.collect_vec();
    let of_task = |task: &Task| {
        let folder = task.exercise.authoring.starter.iter();
        Vec::from_iter(folder.flat_map(|folder| harmless_files(assignment, &task.source, folder)))
    };
    let of_tasks = assignment.tasks.iter().map(of_task).collect_vec();
    let all = of_tasks.iter().flatten().chain(&of_sheet).collect_vec();
    if all.is_empty() {
        return;
    }
    assignment.hash = hash_files(
        all.iter()
            .copied()
            .chain([&File::new("", assignment.hash.clone())]),
    );
    let uses = all
        .iter()
        .counts_by(|file| file_name(&file.path).to_lowercase());
    for (task, own) in assignment.tasks.iter_mut().zip(&of_tasks) {
        if task.name.is_some() && task.files.is_empty() {
            // A file that is called as it was handed out tells its task.
            let is_telling = |name: &&str| {
                let is_source = task
                    .exercise
                    .languages
                    .iter()
                    .any(|language| language.is_source(name));
                is_source
                    && uses[&name.to_lowercase()] == 1
                    && !name.to_lowercase().starts_with("main.")
            };
            let names = own
                .iter()
                .map(|file| file_name(&file.path))
                .filter(is_telling);
            let globs = names.flat_map(|name| Glob::new(&format!("**/{}", globset::escape(name))));
            task.files = globs.map(|glob| glob.compile_matcher()).collect();
        }
        task.starter = [&own[..], &of_sheet].concat();
    }
}

/// Neither a reference nor a test must come into a student's files this way.
fn harmless_files(assignment: &Assignment, source: &Path, folder: &str) -> Vec<File> {
    let authorings = || assignment.tasks.iter().map(|task| &task.exercise.authoring);
    let home = if source.is_file() {
        source.parent()
    } else {
        Some(source)
    };
    let place = home.and_then(|home| home.join(folder).canonicalize().ok());
    let mut solutions = authorings()
        .flat_map(|own| own.places())
        .flat_map(|path| path.canonicalize());
    if place.is_some_and(|place| solutions.any(|solution| solution.starts_with(&place))) {
        return Vec::new();
    }
    let is_the_exercises = |file: &File| {
        let text = decode(&file.bytes).unwrap_or_default();
        let hashes = [&file.bytes[..], text.as_bytes()].map(blake3::hash);
        authorings().any(|own| hashes.iter().any(|hash| own.hashes.contains(hash)))
    };
    let mut files = starter_files(source, folder).unwrap_or_default();
    files.retain(|file| !is_the_exercises(file));
    files
}
