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

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct TaskVersion {
    pub name: String,
    pub source_hash: String,
}

/// The hashes of a submission's sources. A change in one task leaves the marks for the others alone.
#[derive(Debug, Clone, Default)]
pub struct Versions {
    pub whole: String,
    pub tasks: Vec<TaskVersion>,
}

impl Versions {
    pub fn new(whole: &str, tasks: &[TaskResult]) -> Self {
        let version = |task: &TaskResult| TaskVersion {
            name: task.name.clone(),
            source_hash: task.source_hash.clone(),
        };
        Self {
            whole: whole.to_owned(),
            tasks: tasks.iter().map(version).collect(),
        }
    }

    /// Of the sources that a case, a group or a file with this name belongs to.
    pub fn of(&self, name: Option<&str>) -> &str {
        let task = self
            .tasks
            .iter()
            .find(|task| Some(&*task.name) == name.map(task_of));
        task.map_or(&self.whole, |task| &task.source_hash)
    }

    /// Whether a decision on `name` that was made for this `version` still holds.
    pub fn include(&self, version: Option<&str>, name: Option<&str>) -> bool {
        version.is_none_or(|version| {
            [&self.whole, self.of(name)]
                .iter()
                .any(|hash| hash.starts_with(version))
        })
    }
}

pub fn qualified(task: Option<&str>, name: &str) -> String {
    task.map_or(name.to_owned(), |task| format!("{task}/{name}"))
}

/// What would be the task in `name`.
pub fn task_of(name: &str) -> &str {
    name.split('/').next().unwrap_or(name)
}

/// As much of a `source_hash` as people get to copy.
pub fn version_of(source_hash: &str) -> String {
    source_hash.chars().take(12).collect()
}
