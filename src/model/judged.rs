//! What testat found out about one upload. No rule for marks and no override changes it.

use serde::{Deserialize, Serialize};

use super::{
    CaseResult, Code, CompilerReport, FailedCase, File, Note, NoteResult, SourceText, TaskResult,
    hash_files, qualified,
};

/// Its fields are those of a [`SubmissionResult`](super::SubmissionResult) that say nothing about a person or a mark.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    pub source_hash: String,
    pub language: Option<String>,
    pub notes: Vec<NoteResult>,
    pub compiler: Option<CompilerReport>,
    /// Each with the points that its own verdict gives.
    pub cases: Vec<CaseResult>,
    pub sources: Vec<SourceText>,
    pub tasks: Vec<TaskResult>,
}

impl Judged {
    /// Joins what was judged in each task. An exercise that stands alone is one task without a name.
    pub fn joined<'a>(parts: impl IntoIterator<Item = (Option<&'a str>, Self)>) -> Self {
        let mut whole = Self::default();
        for (task, part) in parts {
            match task {
                Some(name) => whole.add_task(name, part),
                None => return part,
            }
        }
        let as_file = |task: &TaskResult| File::new(&task.name, task.source_hash.clone());
        whole.source_hash = hash_files(&Vec::from_iter(whole.tasks.iter().map(as_file)));
        whole
    }

    /// The program that the case with this name is about.
    pub fn code_of(&self, case: &str) -> Code<'_> {
        let own = Code {
            task: None,
            language: self.language.as_deref(),
            compiler: self.compiler.as_ref(),
            sources: &self.sources,
        };
        own.or_of_task(&self.tasks, case)
    }

    fn add_task(&mut self, name: &str, part: Self) {
        for mut note in part.notes {
            match &mut note.note {
                // These are about the upload, and each task finds them.
                Note::Repair(_) => {}
                Note::Remark(remark) => {
                    *remark.case_mut() = qualified(Some(name), remark.case_mut());
                }
                _ => note.task = Some(name.to_owned()),
            }
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
        for mut case in part.cases {
            case.name = qualified(Some(name), &case.name);
            case.group = qualified(Some(name), &case.group);
            self.cases.push(case);
        }
        self.tasks.push(TaskResult {
            name: name.to_owned(),
            source_hash: part.source_hash,
            language: part.language,
            compiler: part.compiler,
            sources: part.sources,
        });
    }

    pub fn failures(self) -> Vec<FailedCase> {
        let failure = |case: CaseResult| {
            Some(FailedCase {
                finding: case.finding?,
                case: case.name,
            })
        };
        self.cases.into_iter().filter_map(failure).collect()
    }
}
