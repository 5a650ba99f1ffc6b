//! All that it takes to run programs for one exercise.

use std::sync::{Arc, OnceLock};

use super::starter::{self, Part};
use crate::exercise::{Case, Exercise};
use crate::intake::Entry;
use crate::judge::{Checkers, Judges};
use crate::model::{Fault, Finding, Profile, SuiteOrder};
use crate::project::{Brief, Project};
use crate::runner::{Builder, Entrance, Entrances, Program};
use crate::runtime::{Sources, Stop};
use crate::sandbox::Sandbox;

pub struct Harness<'a> {
    pub exercise: &'a Exercise,
    pub sandbox: Sandbox,
    pub(super) fresh: bool,
    brief: [Brief<'a>; 1],
    checkers: Checkers,
    entrances: Arc<Entrances>,
    /// One for each of the exercise's languages. Only those that somebody uses need to be installed.
    builders: Vec<OnceLock<Result<Arc<Builder>, Fault>>>,
}

impl<'a> Harness<'a> {
    /// If `fresh`, nothing is reused: neither a process nor an earlier result.
    pub fn new(exercise: &'a Exercise, sandbox: Sandbox, fresh: bool) -> Self {
        let places = exercise.authoring.places();
        let sandbox = sandbox.hiding(places.iter().flat_map(|place| place.canonicalize()));
        let entrances = exercise.all_cases().iter().flat_map(entrances_of);
        Self {
            exercise,
            brief: [Brief::of_exercise(exercise)],
            checkers: Checkers::new(&sandbox),
            entrances: Arc::new(Entrances::new(entrances.collect())),
            sandbox,
            fresh,
            builders: exercise.languages.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// For a program that is about this exercise alone, such as its author's.
    pub fn open(&self, entry: &Entry) -> Result<Project<'_>, Finding> {
        let is_source = |name: &str| self.brief[0].takes(name);
        let upload = entry.open(&is_source, &self.exercise.authoring.files);
        let mut upload = upload.map_err(Finding::Unusable)?;
        starter::complete(&mut upload, &[Part::alone(self.exercise)], 0);
        Ok(Project::new(&self.brief, 0, upload, &[]))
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
        program.upcoming = Arc::clone(&self.entrances);
        Ok(program)
    }

    /// Builds each suite in C or C++ with a program that does nothing, which shows whether its framework is installed.
    pub fn try_native_frameworks(&self) -> Result<(), Fault> {
        let Exercise {
            cases, languages, ..
        } = self.exercise;
        for case in cases {
            let Some(test) = case.check.suite_test().filter(|test| test.is_last) else {
                continue;
            };
            let is_native = case
                .setup
                .start
                .suite()
                .is_some_and(|suite| suite.framework.is_native());
            let own = languages
                .iter()
                .position(|language| language.name == test.suite.language);
            let Some(index) = own.filter(|_| is_native) else {
                continue;
            };
            let probe = languages[index].probe.as_deref().unwrap_or_default();
            let mut program =
                self.program(index, Sources::of_one_file(probe, &languages[index]))?;
            if let Err(Stop::Fault(fault)) = program.list_tests(&case.setup, &SuiteOrder::ListAlone)
            {
                return Err(fault);
            }
        }
        Ok(())
    }

    pub fn judges(&self) -> Judges<'_> {
        Judges::new(&self.checkers)
    }
}

fn entrances_of(case: &Case) -> impl Iterator<Item = Entrance> {
    let checked = case.checks_memory.then_some(Profile::MemoryChecked);
    [Profile::Normal]
        .into_iter()
        .chain(checked)
        .map(|profile| Entrance {
            start: case.setup.start.clone(),
            profile,
            is_hidden: case.hidden,
        })
}
