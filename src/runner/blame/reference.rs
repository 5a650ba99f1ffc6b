//! A failure inside the course's code may come from what the student left out. It does not if the
//! reference fails there too.

use crate::model::{CompilerReport, Fault, Finding, Judgement, Language};
use crate::runtime::Sources;
use crate::words::Lang;

/// `of_reference` builds the reference, and is only called if the errors could be the course's.
pub fn check_build_against(
    of_reference: impl FnOnce() -> Option<CompilerReport>,
    report: &CompilerReport,
    sources: &Sources,
    language: &Language,
) -> Result<(), Fault> {
    let errors = report.errors.iter();
    let suspects = Vec::from_iter(errors.filter(|error| sources.is_provided(&error.file)));
    let has_provided_code = sources
        .provided
        .iter()
        .any(|file| language.is_source(&file.path));
    // The linker names no line.
    let may_be_the_linker = report.errors.is_empty() && has_provided_code;
    if suspects.is_empty() && !may_be_the_linker {
        return Ok(());
    }
    let Some(own) = of_reference() else {
        return Ok(());
    };
    match suspects
        .into_iter()
        .find(|error| own.errors.contains(error))
    {
        Some(error) => Err(error.as_courses_fault()),
        None if own.errors.is_empty() && report.errors.is_empty() => Err(Fault(format!(
            "the exercise's reference does not build either: {}",
            own.log.lines().take(2).collect::<String>()
        ))),
        None => Ok(()),
    }
}

/// `of_reference` judges the reference in the same case, and is only called if the failure could be the course's.
pub fn check_case_against(
    of_reference: impl FnOnce() -> Option<Judgement>,
    judgement: &Judgement,
    sources: &Sources,
) -> Result<(), Fault> {
    let Some(finding) = &judgement.finding else {
        return Ok(());
    };
    let has_crashed = matches!(finding, Finding::Crashed { .. });
    let may_be_courses =
        finding.is_misfit() || (has_crashed && passes_provided_code(judgement, sources));
    let Some(own) = may_be_courses.then(of_reference).flatten() else {
        return Ok(());
    };
    match &own.finding {
        Some(cause) if cause == finding || (cause.is_misfit() && finding.is_misfit()) => {
            let place = own.misfit_at.as_deref().unwrap_or("the course's code");
            Err(Fault(format!(
                "{place} fails with the exercise's reference too: {}",
                Lang::En.describe("finding", cause)
            )))
        }
        _ => Ok(()),
    }
}

/// Whether the stack trace names one of the course's files.
fn passes_provided_code(judgement: &Judgement, sources: &Sources) -> bool {
    let stderr = judgement
        .evidence
        .iter()
        .flat_map(|evidence| &evidence.stderr);
    let trace = stderr.flat_map(|stderr| stderr.lines.iter());
    let mut words = trace.flat_map(|line| line.split(['"', '(', ':', ' ']));
    words.any(|word| sources.is_provided(word))
}
