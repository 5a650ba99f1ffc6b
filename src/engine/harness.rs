//! All that it takes to run programs for one exercise.

use std::sync::{Arc, OnceLock};

use crate::exercise::Exercise;
use crate::intake::Entry;
use crate::judge::{Checkers, Judges};
use crate::model::{Fault, Finding, Note, Start, Submission};
use crate::runner::{Builder, Program};
use crate::runtime::{Sources, collect_sources};
use crate::sandbox::Sandbox;

pub struct Harness<'a> {
    pub exercise: &'a Exercise,
    pub sandbox: Sandbox,
    pub(super) fresh: bool,
    checkers: Checkers,
    starts: Arc<[Start]>,
    /// One for each of the exercise's languages. Only those that somebody uses need to be installed.
    builders: Vec<OnceLock<Result<Arc<Builder>, Fault>>>,
}

/// A submission that is unpacked, and not yet built.
pub struct Prepared {
    pub submission: Submission,
    pub notes: Vec<Note>,
    /// The index of its language, and its sources.
    pub sources: Result<(usize, Sources), Finding>,
}

impl<'a> Harness<'a> {
    /// If `fresh`, nothing is reused: neither a process nor an earlier result.
    pub fn new(exercise: &'a Exercise, sandbox: Sandbox, fresh: bool) -> Self {
        let places = exercise.authoring.places();
        let sandbox = sandbox.hiding(places.iter().flat_map(|place| place.canonicalize()));
        Self {
            exercise,
            checkers: Checkers::new(&sandbox),
            starts: exercise
                .cases
                .iter()
                .map(|case| case.setup.start.clone())
                .collect(),
            sandbox,
            fresh,
            builders: exercise.languages.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    pub fn prepare(&self, entry: &Entry) -> Prepared {
        let opened = entry.open_for(&self.exercise.languages, &self.exercise.authoring.files);
        self.arrange(opened.map_err(Finding::Unusable))
    }

    pub(super) fn arrange(&self, opened: Result<Submission, Finding>) -> Prepared {
        let Exercise {
            languages,
            needs_main,
            ..
        } = self.exercise;
        let repairs = opened.iter().flat_map(|submission| &submission.repairs);
        let mut notes = repairs.cloned().map(Note::Repair).collect();
        let collect = |submission| collect_sources(submission, languages, *needs_main, &mut notes);
        Prepared {
            sources: opened.as_ref().map_err(Clone::clone).and_then(collect),
            submission: opened.unwrap_or_default(),
            notes,
        }
    }

    pub fn program(&self, language: usize, sources: Sources) -> Result<Program, Fault> {
        let Exercise {
            languages,
            compiler_limits,
            ..
        } = self.exercise;
        let set_up = || {
            Builder::new(
                &languages[language],
                &self.sandbox,
                *compiler_limits,
                self.fresh,
            )
        };
        let builder = self.builders[language].get_or_init(set_up).clone()?;
        let mut program = Program::new(builder, sources);
        program.upcoming = Arc::clone(&self.starts);
        Ok(program)
    }

    pub fn judges(&self) -> Judges<'_> {
        Judges::new(&self.checkers)
    }
}
