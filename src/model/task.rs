//! The tasks of a sheet in its results. Their cases and groups are named `TASK/NAME`.

use serde::{Deserialize, Serialize};

use super::{CompilerReport, SourceText};

/// For one task, what a submission to a plain exercise has itself.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TaskResult {
    pub name: String,
    pub source_hash: String,
    pub language: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compiler: Option<CompilerReport>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<SourceText>,
}

/// One program of a submission.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub task: Option<&'a str>,
    pub language: Option<&'a str>,
    pub compiler: Option<&'a CompilerReport>,
    pub sources: &'a [SourceText],
}

impl<'a> Code<'a> {
    /// In a sheet, that of the task which has the `case`.
    pub fn or_of_task(self, tasks: &'a [TaskResult], case: &str) -> Self {
        let task = tasks.iter().find(|task| task.name == task_of(case));
        task.map_or(self, |task| Self {
            task: Some(&task.name),
            language: task.language.as_deref(),
            compiler: task.compiler.as_ref(),
            sources: &task.sources,
        })
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TaskVersion {
    pub name: String,
    pub source_hash: String,
}

/// All the names by which a tutor's decision may say that it is about one attempt.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Versions {
    /// It covers all files of the upload.
    pub attempt: String,
    /// It covers only the source files.
    pub sources: String,
    /// Those of each task of a sheet.
    pub tasks: Vec<TaskVersion>,
}

impl Versions {
    pub fn new(attempt: &str, sources: &str, tasks: &[TaskResult]) -> Self {
        let version = |task: &TaskResult| TaskVersion {
            name: task.name.clone(),
            source_hash: task.source_hash.clone(),
        };
        Self {
            attempt: attempt.to_owned(),
            sources: sources.to_owned(),
            tasks: tasks.iter().map(version).collect(),
        }
    }

    /// The hash of the task that a case, a group or a file with this name belongs to.
    pub fn of_task(&self, name: Option<&str>) -> Option<&str> {
        let wanted = task_of(name?);
        let task = self.tasks.iter().find(|task| task.name == wanted)?;
        Some(&task.source_hash)
    }

    /// Whether a decision on `name` that gives this `version` is about this attempt.
    pub fn include(&self, version: &str, name: Option<&str>) -> bool {
        let hashes = [
            Some(&*self.attempt),
            Some(&self.sources),
            self.of_task(name),
        ];
        hashes
            .into_iter()
            .flatten()
            .any(|hash| is_same_version(hash, version))
    }
}

/// People copy only the start of a hash.
pub fn is_same_version(one: &str, other: &str) -> bool {
    let is_named = !one.is_empty() && !other.is_empty();
    is_named && (one.starts_with(other) || other.starts_with(one))
}

pub fn qualified(task: Option<&str>, name: &str) -> String {
    task.map_or(name.to_owned(), |task| format!("{task}/{name}"))
}

/// What would be the task in `name`.
pub fn task_of(name: &str) -> &str {
    name.split('/').next().unwrap_or(name)
}

/// As much of a hash as people get to copy.
pub fn version_of(hash: &str) -> String {
    hash.chars().take(12).collect()
}
