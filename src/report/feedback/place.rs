//! The line of the student's own code that a failure points to.

use itertools::Itertools;

use crate::model::{
    CaseResult, Code, CompilerReport, Diagnostic, Finding, JudgeFinding, SourceText, Spot,
    SubmissionResult, Verdict,
};

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub source: &'a SourceText,
    /// Both are counted from 1.
    pub line: usize,
    pub column: Option<usize>,
}

impl<'a> Place<'a> {
    pub fn of(submission: &'a SubmissionResult, case: &CaseResult) -> Option<Self> {
        Self::with_callers(submission, case).into_iter().next()
    }

    /// The innermost line comes first.
    pub fn with_callers(submission: &'a SubmissionResult, case: &CaseResult) -> Vec<Self> {
        let code = submission.code_of(&case.name);
        let found = case
            .evidence
            .as_ref()
            .map_or(&[][..], |evidence| &evidence.trace);
        let has_stack_trace = |finding: &Finding| {
            matches!(
                finding,
                Finding::Judge(
                    JudgeFinding::AssertionFailed { .. } | JudgeFinding::NotThrown { .. }
                )
            ) || matches!(
                finding.verdict(),
                Verdict::RuntimeError | Verdict::MemoryLimit
            )
        };
        match case.finding.as_ref().map(Finding::failure) {
            _ if !found.is_empty() => found
                .iter()
                .filter_map(|spot| Self::at(code, spot))
                .collect(),
            Some(Finding::CompileError { .. }) => code
                .compiler
                .iter()
                .filter_map(|report| Self::of_report(code, report))
                .collect(),
            Some(Finding::Rule(finding)) => finding
                .place()
                .and_then(|(file, line)| Self::find(code, file, line))
                .into_iter()
                .collect(),
            Some(finding) if has_stack_trace(finding) => {
                let stderr = case.printed().and_then(|printed| printed.stderr.as_ref());
                stderr.map_or(Vec::new(), |stderr| {
                    Self::in_trace(code, stderr.lines.text())
                })
            }
            _ => Vec::new(),
        }
    }

    /// Of the first error. Python names a wrong indentation only in its log.
    pub fn of_report(code: Code<'a>, report: &CompilerReport) -> Option<Self> {
        match report.errors.first() {
            Some(error) => Self::of_error(code, error),
            None => Self::in_trace(code, report.log.lines().next()?).pop(),
        }
    }

    pub fn of_error(code: Code<'a>, error: &Diagnostic) -> Option<Self> {
        Some(Self {
            column: error.column,
            ..Self::find(code, &error.file, error.line)?
        })
    }

    fn in_trace(code: Code<'a>, trace: &str) -> Vec<Self> {
        let spots = Spot::in_trace(trace, code.sources);
        spots
            .iter()
            .dedup()
            .filter_map(|spot| Self::at(code, spot))
            .collect()
    }

    fn find(code: Code<'a>, file: &str, line: usize) -> Option<Self> {
        Self::at(code, &Spot::among(code.sources, file, line)?)
    }

    fn at(code: Code<'a>, spot: &Spot) -> Option<Self> {
        let source = code
            .sources
            .iter()
            .find(|source| source.path == spot.file)?;
        Some(Self {
            source,
            line: spot.line,
            column: None,
        })
    }
}
