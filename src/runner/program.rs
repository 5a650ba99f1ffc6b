//! One submission's program: built when it is first needed, and run as often as the judges like.

use super::build::{self, Build, Built};
use super::process::{self, ProcessChannel};
use super::{Rejection, Session, Workshop};
use crate::model::{Ending, Fault, File, Note, Run, Setup};
use crate::sandbox::Limit;
use crate::toolchain::Sources;

/// Why there is no run.
#[derive(Debug)]
pub enum Stop {
    Rejected(Box<Rejection>),
    Fault(Fault),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<Rejection> for Stop {
    fn from(rejection: Rejection) -> Self {
        Self::Rejected(Box::new(rejection))
    }
}

impl From<Stop> for Rejection {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Rejected(rejection) => *rejection,
            Stop::Fault(fault) => Self {
                finding: fault.into(),
                report: None,
            },
        }
    }
}

pub struct Program<'a> {
    workshop: &'a Workshop,
    sources: &'a Sources,
    built: Option<Result<Built, Fault>>,
    notes: Vec<Note>,
}

impl<'a> Program<'a> {
    pub fn new(workshop: &'a Workshop, sources: &'a Sources) -> Self {
        Self {
            workshop,
            sources,
            built: None,
            notes: Vec::new(),
        }
    }

    pub fn language_name(&self) -> &'a str {
        &self.workshop.language().name
    }

    /// The student's files, without the provided ones.
    pub fn own_files(&self) -> &'a [File] {
        &self.sources.own
    }

    /// What building and running have brought up so far.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Builds now, to learn whether that works.
    pub fn prepare(&mut self) -> Result<(), Stop> {
        self.build().map(drop)
    }

    /// Runs with the fixed input of `setup`.
    pub fn run(&mut self, setup: &Setup) -> Result<Run, Stop> {
        self.converse(setup, |session| session.feed(setup))
            .map(|((), run)| run)
    }

    /// Starts the program and lets `talk` give it its input. When `talk` returns, a program that
    /// still waits is stopped. A run in doubt is done again, so `talk` must be able to start over.
    pub fn converse<T>(
        &mut self,
        setup: &Setup,
        mut talk: impl FnMut(&mut Session) -> Result<T, Fault>,
    ) -> Result<(T, Run), Stop> {
        let mut attempt = self.in_new_process(setup, &mut talk)?;
        if attempt.1.ending == Ending::Exceeded(Limit::Wall) || self.blames_host(&attempt.1) {
            attempt = self.in_new_process(setup, &mut talk)?;
        }
        if self.blames_host(&attempt.1) {
            self.workshop.check_runtime(setup.limits)?;
        }
        if attempt.1.waiting_was_guessed && !self.notes.contains(&Note::WaitingGuessed) {
            self.notes.push(Note::WaitingGuessed);
        }
        Ok(attempt)
    }

    /// Runs on the user's own terminal.
    pub fn run_attached(&mut self, setup: &Setup) -> Result<Ending, Stop> {
        let workshop = self.workshop;
        let command = process::command(workshop, self.build()?, setup);
        Ok(workshop
            .sandbox
            .run_attached(&command)
            .map_err(Fault::from)?
            .end
            .into())
    }

    fn in_new_process<T>(
        &mut self,
        setup: &Setup,
        talk: &mut impl FnMut(&mut Session) -> Result<T, Fault>,
    ) -> Result<(T, Run), Stop> {
        let workshop = self.workshop;
        let mut session = Session::new(ProcessChannel::start(workshop, self.build()?, setup)?);
        Ok((talk(&mut session)?, session.finish(workshop.language())?))
    }

    fn blames_host(&self, run: &Run) -> bool {
        let failed = matches!(run.ending, Ending::Exited(1..) | Ending::Signalled(_));
        failed
            && self
                .workshop
                .language()
                .host_trouble
                .as_ref()
                .is_some_and(|signs| signs.is_match(&run.stderr))
    }

    fn build(&mut self) -> Result<&Build, Stop> {
        match self
            .built
            .get_or_insert_with(|| build::build(self.workshop, self.sources, &mut self.notes))
        {
            Ok(Ok(build)) => Ok(build),
            Ok(Err(rejection)) => Err(rejection.clone().into()),
            Err(fault) => Err(fault.clone().into()),
        }
    }
}
