//! Which failed cases come from the same mistake.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use super::Place;
use crate::model::{CaseResult, Diagnosis, Finding, SubmissionResult};

pub struct Mistake<'a> {
    /// The case that explains it.
    pub first: &'a CaseResult,
    pub others: Vec<&'a CaseResult>,
    pub cause: Cause<'a>,
}

/// What two failures have to share to count as one mistake, even in two students' programs.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Cause<'a> {
    Diagnosed(Discriminant<Diagnosis>),
    /// The type of the error, without its details.
    Crash(&'a str),
    /// What the compiler said first, without the place.
    Compiler(&'a str),
    /// A kind of difference in the output, and the group of cases if there is one.
    Difference(Discriminant<Finding>, Option<&'a str>),
    /// Likewise for what another judge found.
    Judged(&'static str, Option<&'a str>),
    NoSource,
    ExitCode,
    Exactly(&'a Finding),
}

/// In the order of their first cases. Concealed cases have no finding, and so are in none.
pub fn mistakes(submission: &SubmissionResult) -> Vec<Mistake<'_>> {
    let mut mistakes: Vec<Mistake> = Vec::new();
    let mut by_finding = HashMap::new();
    let mut by_cause = HashMap::new();
    // A visible case explains a mistake best: the student can replay it.
    let (hidden, visible): (Vec<_>, Vec<_>) = submission.cases.iter().partition(|case| case.hidden);
    for case in visible.into_iter().chain(hidden) {
        let Some(finding) = &case.finding else {
            continue;
        };
        let cause = cause(submission, case, finding);
        let place = Place::of(submission, case).map(|place| (&place.source.path, place.line));
        let task = submission.code_of(&case.name).task;
        let index = *by_finding.entry((task, finding, place)).or_insert_with(|| {
            *by_cause
                .entry((task, cause.clone(), place))
                .or_insert(mistakes.len())
        });
        // Further runs look for the line in only one of several equal failures.
        by_finding.entry((task, finding, None)).or_insert(index);
        match mistakes.get_mut(index) {
            Some(mistake) => mistake.others.push(case),
            None => mistakes.push(Mistake {
                first: case,
                others: Vec::new(),
                cause,
            }),
        }
    }
    mistakes
}

/// Whether it is about the whole submission, and no case has run.
pub(super) fn spoils_all(finding: &Finding) -> bool {
    finding.is_about_the_build() || finding.needs_a_choice()
}

fn cause<'a>(
    submission: &'a SubmissionResult,
    case: &'a CaseResult,
    finding: &'a Finding,
) -> Cause<'a> {
    if let Some(diagnosis) = case.diagnosis() {
        return Cause::Diagnosed(discriminant(diagnosis));
    }
    // Without groups, as with plain pairs of files, one wrong formula would be told for each case.
    let group = (case.group != case.name).then_some(&*case.group);
    let compiler_error = submission
        .code_of(&case.name)
        .compiler
        .and_then(|report| report.errors.first());
    match (finding, compiler_error) {
        (Finding::Crashed { error, .. }, _) => {
            Cause::Crash(error.split(": ").next().unwrap_or(error))
        }
        (Finding::CompileError { .. }, Some(error)) => Cause::Compiler(&error.message),
        (Finding::ExitCode { .. }, _) => Cause::ExitCode,
        (Finding::NoSource { .. }, _) => Cause::NoSource,
        (Finding::Judge(judged), _) if !case.verdict.is_open() && judged.is_broad() => {
            Cause::Judged(judged.into(), group)
        }
        _ if finding.line().is_some() => Cause::Difference(discriminant(finding), group),
        _ => Cause::Exactly(finding),
    }
}
