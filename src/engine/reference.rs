//! Builds and runs the exercise's reference, once a student's failure asks whether it fails there too.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::authored::{Reference, reference_at_hand};
use super::harness::Harness;
use crate::exercise::Case;
use crate::model::{CompilerReport, Judgement};
use crate::runner::Program;
use crate::runtime::Rejection;

pub struct LazyReference<'a> {
    harness: &'a Harness<'a>,
    /// With what it came to in each case, by the case's name.
    started: OnceLock<Option<Mutex<Started>>>,
}

type Started = (Program, HashMap<String, Judgement>);

impl<'a> LazyReference<'a> {
    pub fn new(harness: &'a Harness) -> Self {
        Self {
            harness,
            started: OnceLock::new(),
        }
    }

    /// `None` if it builds.
    pub fn compiler_report(&self, language: &str) -> Option<CompilerReport> {
        let rejection = self.with(language, |(program, _)| program.starts().err())??;
        Rejection::from(rejection).report
    }

    pub fn judgement(&self, language: &str, case: &Case) -> Option<Judgement> {
        self.with(language, |(program, known)| {
            let judge = || {
                tracing::info!(
                    "running the reference on {:?}, in case the course's code is to blame",
                    case.name
                );
                self.harness
                    .judges()
                    .judge(case, program)
                    .unwrap_or_default()
            };
            known.entry(case.name.clone()).or_insert_with(judge).clone()
        })
    }

    /// `None` unless it is at hand, and in this `language`.
    fn with<T>(&self, language: &str, work: impl FnOnce(&mut Started) -> T) -> Option<T> {
        let start = || {
            let reference =
                Reference::open(self.harness, &reference_at_hand(self.harness)?).ok()?;
            Some(Mutex::new((
                reference.start(self.harness).ok()?,
                HashMap::new(),
            )))
        };
        let started = self.started.get_or_init(start).as_ref()?;
        let mut started = started.lock().unwrap_or_else(PoisonError::into_inner);
        (started.0.language_name() == language).then(|| work(&mut started))
    }
}
