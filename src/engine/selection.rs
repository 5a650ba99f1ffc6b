//! Opens an upload for one task of an exercise or a sheet.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::starter::{self, Part};
use crate::exercise::{Assignment, Task};
use crate::intake::Entry;
use crate::model::{Choice, EXERCISE_FILE, File, Finding, TASKS_FOLDER};
use crate::project::{Brief, Project};
use crate::text::{decode, file_name};

pub struct Selection<'a> {
    assignment: &'a Assignment,
    pub briefs: Vec<Brief<'a>>,
    secrets: HashSet<PathBuf>,
}

impl<'a> Selection<'a> {
    pub fn new(assignment: &'a Assignment) -> Self {
        Self {
            assignment,
            briefs: assignment.tasks.iter().map(Brief::of_task).collect(),
            secrets: assignment.files(),
        }
    }

    /// `choices` are the tutors' for this upload.
    pub fn open(
        &self,
        task: usize,
        entry: &Entry,
        choices: &[Choice],
    ) -> Result<Project<'_>, Finding> {
        let entry = entry.without(self.solutions_inside(entry));
        let upload = entry.open(&|name| self.assignment.reads(name), &self.secrets);
        let mut upload = upload.map_err(Finding::Unusable)?;
        if upload
            .others
            .iter()
            .any(|path| file_name(path) == EXERCISE_FILE)
        {
            upload.files.retain(|file| !self.came_with_the_bundle(file));
        }
        let parts = self.assignment.tasks.iter().map(|task| Part {
            name: task.name.as_deref(),
            number: task.number,
            exercise: &task.exercise,
        });
        starter::complete(&mut upload, &Vec::from_iter(parts), task);
        Ok(Project::new(&self.briefs, task, upload, choices))
    }

    /// If a tutor's exercise lies inside the folder that is checked, its reference must not stand in for a missing program.
    fn solutions_inside(&self, entry: &Entry) -> Vec<PathBuf> {
        let Some(folder) = entry.working_folder() else {
            return Vec::new();
        };
        let is_below = |inner: &Path, outer: &Path| inner != outer && inner.starts_with(outer);
        let mut found = Vec::new();
        for task in &self.assignment.tasks {
            let authoring = &task.exercise.authoring;
            let home = authoring
                .on_disk(".")
                .and_then(|home| home.canonicalize().ok());
            if let Some(home) = home.filter(|home| is_below(home, folder)) {
                let places = authoring
                    .places()
                    .into_iter()
                    .flat_map(|place| place.canonicalize());
                found.extend(places.filter(|place| is_below(place, &home)));
            }
        }
        found
    }

    /// Students work in the unpacked bundle, and may hand it in whole. Its checkers, and a sheet's exercises, are no programs of theirs.
    fn came_with_the_bundle(&self, file: &File) -> bool {
        let mut calls = self
            .assignment
            .cases()
            .filter_map(|(.., case)| case.check.checker_call());
        let is_same = |other: &File| starter::is_untouched(file, other);
        let is_checker = calls.any(|call| call.checker.files.iter().any(is_same));
        let hash = blake3::hash(decode(&file.bytes).unwrap_or_default().as_bytes());
        let is_of_task = |task: &Task| {
            let is_in_its_folder =
                |name| format!("/{}", file.path).contains(&format!("/{TASKS_FOLDER}/{name}/"));
            task.name.as_ref().is_some_and(is_in_its_folder)
                && task.exercise.authoring.hashes.contains(&hash)
        };
        is_checker || self.assignment.tasks.iter().any(is_of_task)
    }
}
