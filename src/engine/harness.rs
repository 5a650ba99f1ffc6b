//! All that it takes to run programs for one exercise.

use std::sync::{Arc, OnceLock};

use crate::exercise::Exercise;
use crate::intake::Entry;
use crate::judge::{Checkers, Judges};
use crate::model::{Fault, Finding, Start};
use crate::project::{Brief, Project};
use crate::runner::{Builder, Program};
use crate::runtime::{Sources, Stop};
use crate::sandbox::Sandbox;

pub struct Harness<'a> {
    pub exercise: &'a Exercise,
    pub sandbox: Sandbox,
    pub(super) fresh: bool,
    brief: [Brief<'a>; 1],
    checkers: Checkers,
    starts: Arc<[Start]>,
    /// One for each of the exercise's languages. Only those that somebody uses need to be installed.
    builders: Vec<OnceLock<Result<Arc<Builder>, Fault>>>,
}

impl<'a> Harness<'a> {
    /// If `fresh`, nothing is reused: neither a process nor an earlier result.
    pub fn new(exercise: &'a Exercise, sandbox: Sandbox, fresh: bool) -> Self {
        let places = exercise.authoring.places();
        let sandbox = sandbox.hiding(places.iter().flat_map(|place| place.canonicalize()));
        Self {
            exercise,
            brief: [Brief::of_exercise(exercise)],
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

    /// For a program that is about this exercise alone, such as its author's.
    pub fn open(&self, entry: &Entry) -> Result<Project<'_>, Finding> {
        let is_source = |name: &str| self.brief[0].takes(name);
        let upload = entry.open(&is_source, &self.exercise.authoring.files);
        Ok(Project::new(
            &self.brief,
            0,
            upload.map_err(Finding::Unusable)?,
            &[],
        ))
    }

    /// Builds as much as the exercise's cases need.
    pub fn build(&self, program: &mut Program) -> Result<(), Stop> {
        match self.exercise.needs_main {
            true => program.starts(),
            false => program.compiles(),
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
