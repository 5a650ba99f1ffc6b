//! Opens an upload for one task of an exercise or a sheet.

use std::collections::HashSet;
use std::path::PathBuf;

use crate::exercise::Assignment;
use crate::intake::Entry;
use crate::model::{Choice, Finding};
use crate::project::{Brief, Project};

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
        let upload = entry.open(&|name| self.assignment.reads(name), &self.secrets);
        let upload = upload.map_err(Finding::Unusable)?;
        Ok(Project::new(&self.briefs, task, upload, choices))
    }
}
