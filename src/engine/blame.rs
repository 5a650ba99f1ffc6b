//! A failure inside the course's code may come from what the student left out. It does not if the
//! reference fails there too.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::authored::{Reference, reference_at_hand};
use super::harness::Harness;
use crate::exercise::Case;
use crate::model::{CompilerReport, Fault, Finding, Judgement};
use crate::runner::Program;
use crate::runtime::Rejection;
use crate::words::Lang;

pub struct Blame<'a> {
    harness: &'a Harness<'a>,
    /// It is built and run only once a student's failure asks for that.
    reference: OnceLock<Option<Mutex<Program>>>,
    judgements: Mutex<HashMap<String, Judgement>>,
}

impl<'a> Blame<'a> {
    pub fn new(harness: &'a Harness) -> Self {
        Self {
            harness,
            reference: OnceLock::new(),
            judgements: Mutex::default(),
        }
    }

    pub fn for_build(
        &self,
        program: &Program,
        report: Option<&CompilerReport>,
    ) -> Result<(), Fault> {
        let Some(report) = report else { return Ok(()) };
        let mut suspects = report
            .errors
            .iter()
            .filter(|error| program.is_provided(&error.file))
            .peekable();
        // The linker names no line.
        if suspects.peek().is_none() && !(report.errors.is_empty() && program.has_provided_code()) {
            return Ok(());
        }
        let own = self.with_reference(program, |reference| {
            Rejection::from(reference.starts().err()?).report
        });
        let Some(own) = own.flatten() else {
            return Ok(());
        };
        match suspects.find(|error| own.errors.contains(error)) {
            Some(error) => Err(error.as_courses_fault()),
            None if own.errors.is_empty() && report.errors.is_empty() => Err(Fault(format!(
                "the exercise's reference does not build either: {}",
                own.log.lines().take(2).collect::<String>()
            ))),
            None => Ok(()),
        }
    }

    pub fn for_case(
        &self,
        case: &Case,
        judgement: &Judgement,
        program: &Program,
    ) -> Result<(), Fault> {
        let Some(finding) = &judgement.finding else {
            return Ok(());
        };
        let may_be_courses = finding.is_misfit()
            || (matches!(finding, Finding::Crashed { .. })
                && passes_provided_code(judgement, program));
        let Some(own) = may_be_courses
            .then(|| self.judgement_of_reference(case, program))
            .flatten()
        else {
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

    fn judgement_of_reference(&self, case: &Case, program: &Program) -> Option<Judgement> {
        self.with_reference(program, |reference| {
            let mut known = self
                .judgements
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            let judge = || {
                self.harness
                    .judges()
                    .judge(case, reference)
                    .unwrap_or_default()
            };
            known.entry(case.name.clone()).or_insert_with(judge).clone()
        })
    }

    /// `None` unless it is at hand, and in the language of `program`.
    fn with_reference<T>(
        &self,
        program: &Program,
        work: impl FnOnce(&mut Program) -> T,
    ) -> Option<T> {
        let start = || {
            Reference::open(self.harness, &reference_at_hand(self.harness)?)
                .ok()?
                .start(self.harness)
                .ok()
        };
        let reference = self
            .reference
            .get_or_init(|| start().map(Mutex::new))
            .as_ref()?;
        let mut reference = reference.lock().unwrap_or_else(PoisonError::into_inner);
        (reference.language_name() == program.language_name()).then(|| work(&mut reference))
    }
}

/// Whether the stack trace names one of the course's files.
fn passes_provided_code(judgement: &Judgement, program: &Program) -> bool {
    let trace = judgement
        .evidence
        .iter()
        .flat_map(|evidence| &evidence.stderr)
        .flat_map(|stderr| stderr.lines.iter());
    let mut words = trace.flat_map(|line| line.split(['"', '(', ':', ' ']));
    words.any(|word| program.is_provided(word))
}
