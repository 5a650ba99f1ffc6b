//! The line of the student's own code that a failure points to.

use lazy_regex::{Lazy, Regex, lazy_regex};

use crate::model::{
    CaseResult, CompilerReport, Diagnostic, Finding, JudgeFinding, SourceText, SubmissionResult,
    Verdict,
};

/// `(Main.java:12)`, `File "main.py", line 7`, `panicked at main.rs:3:5`, or C's failed `assert`.
static FRAME: Lazy<Regex> =
    lazy_regex!(r#"(?:\(|File "|panicked at |: )([^():"]+\.[a-z]+)(?::|"?, line )([0-9]+)"#);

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
                Self::of_report(submission, submission.compiler.as_ref()?)
            }
            finding
                if matches!(
                    finding,
                    Finding::Judge(
                        JudgeFinding::AssertionFailed { .. } | JudgeFinding::NotThrown { .. }
                    )
                ) || matches!(
                    finding.verdict(),
                    Verdict::RuntimeError | Verdict::MemoryLimit
                ) =>
            {
                let stderr = case.printed()?.stderr.as_ref()?;
                Self::of_trace(submission, stderr.lines.iter().map(String::as_str))
            }
            Finding::Rule(finding) => {
                let (file, line) = finding.place()?;
                Self::find(submission, file, line)
            }
            _ => None,
        }
    }

    /// Of the first error. Python names a wrong indentation only in its log.
    pub fn of_report(submission: &'a SubmissionResult, report: &CompilerReport) -> Option<Self> {
        match report.errors.first() {
            Some(error) => Self::of_error(submission, error),
            None => Self::of_trace(submission, report.log.lines().take(1)),
        }
    }

    pub fn of_error(submission: &'a SubmissionResult, error: &Diagnostic) -> Option<Self> {
        Some(Self {
            column: error.column,
            ..Self::find(submission, &error.file, error.line)?
        })
    }

    /// The innermost frame of a stack trace that is the student's own.
    fn of_trace<'t>(
        submission: &'a SubmissionResult,
        trace: impl Iterator<Item = &'t str>,
    ) -> Option<Self> {
        let frames = trace.filter_map(|line| FRAME.captures(line));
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
