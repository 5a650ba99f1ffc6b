//! What testat found out about one submission. No rule for marks and no override changes it.

use super::{
    CaseResult, CompilerReport, FailedCase, NoteResult, Origin, SourceText, TaskResult, Versions,
};

/// Its fields are those of a [`SubmissionResult`](super::SubmissionResult) that hold no mark.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Judged {
    pub id: String,
    pub name: String,
    pub origin: Origin,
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
    pub fn versions(&self) -> Versions {
        Versions::new(&self.source_hash, &self.tasks)
    }

    /// Whether it is only a row for someone on the roster.
    pub fn is_absent(&self) -> bool {
        self.cases
            .first()
            .and_then(|case| case.finding.as_ref())
            .is_some_and(super::Finding::is_absence)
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
