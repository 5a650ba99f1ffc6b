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

/// The finding that takes the place of a failure which is not the student's, or may not be.
///
/// `of_reference` judges the reference in the same case, and is only called if the failure could be the course's.
/// That holds for any failure of a case that `is_courses_code`, such as a call or a test.
pub fn check_case_against(
    of_reference: impl FnOnce() -> Option<Judgement>,
    judgement: &Judgement,
    is_courses_code: bool,
    sources: &Sources,
) -> Option<Finding> {
    let finding = judgement
        .finding
        .as_ref()
        .filter(|own| !own.verdict().is_open())?;
    let has_crashed = matches!(finding, Finding::Crashed { .. });
    let may_be_courses =
        is_courses_code || (has_crashed && passes_provided_code(judgement, sources));
    let has_doubt = judgement.unless_confirmed.is_some();
    let Some(own) = (may_be_courses || has_doubt).then(of_reference).flatten() else {
        return judgement.unless_confirmed.as_deref().cloned();
    };
    let cause = own
        .finding
        .filter(|cause| is_courses_code || cause == finding)?;
    let place = own.misfit_at.as_deref().unwrap_or("the course's code");
    let cause = match (own.unless_confirmed.as_deref(), &cause) {
        (_, Finding::Internal { .. }) => return Some(cause),
        (Some(Finding::Internal { cause }), _) => {
            format!("the exercise's reference fails too, as {cause}")
        }
        _ => format!(
            "{place} fails with the exercise's reference too: {}",
            Lang::En.describe("finding", &cause)
        ),
    };
    Some(Fault(cause).into())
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
