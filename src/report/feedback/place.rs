//! The line of the student's own code that a failure points to.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::{
    CaseResult, Diagnostic, Excerpt, Finding, SourceText, SubmissionResult, Verdict,
};

/// `Main.java:12`, `main.rs:3:5` or `"main.py", line 7`.
static FRAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"([^ \t():"]+\.[a-z]+)(?::|", line )([0-9]+)"#).expect("it is valid")
});

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub source: &'a SourceText,
    /// Both are counted from 1.
    pub line: usize,
    pub column: Option<usize>,
}

impl<'a> Place<'a> {
    pub fn of(submission: &'a SubmissionResult, case: &CaseResult) -> Option<Self> {
        match case.finding.as_ref()? {
            Finding::CompileError { .. } => {
                Self::of_error(submission, submission.compiler.as_ref()?.errors.first()?)
            }
            finding if finding.verdict() == Verdict::RuntimeError => {
                Self::of_trace(submission, case.evidence.as_ref()?.stderr.as_ref()?)
            }
            _ if case.usage.is_some() => None,
            finding => {
                let fields = serde_json::to_value(finding).ok()?;
                let line = fields["line"].as_u64()?.try_into().ok()?;
                Self::find(submission, fields["file"].as_str()?, line)
            }
        }
    }

    pub fn of_error(submission: &'a SubmissionResult, error: &Diagnostic) -> Option<Self> {
        Some(Self {
            column: error.column,
            ..Self::find(submission, &error.file, error.line)?
        })
    }

    /// The innermost frame of a stack trace that is the student's own.
    fn of_trace(submission: &'a SubmissionResult, stderr: &Excerpt) -> Option<Self> {
        let frames = stderr.lines.iter().filter_map(|line| FRAME.captures(line));
        let mut own =
            frames.filter_map(|frame| Self::find(submission, &frame[1], frame[2].parse().ok()?));
        let innermost_is_last = submission.language.as_deref() == Some("python");
        if innermost_is_last {
            own.last()
        } else {
            own.next()
        }
    }

    /// Java's traces name a file without its folders.
    fn find(submission: &'a SubmissionResult, file: &str, line: usize) -> Option<Self> {
        let file = file.trim_start_matches("./");
        let sources = || submission.sources.iter();
        let source = sources()
            .find(|source| source.path == file)
            .or_else(|| sources().find(|source| source.path.rsplit('/').next() == Some(file)))?;
        (line > 0).then_some(Self {
            source,
            line,
            column: None,
        })
    }
}
