//! Builds tutors' checkers, once for a whole class, and starts them in the sandbox.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::exercise::checks::Checker;
use crate::model::{Fault, File, Finding, Limits, Setup, fingerprint};
use crate::runner::{Builder, Program};
use crate::runtime::{Rejection, Sources, Stop, runtime_of};
use crate::sandbox::{Command, Process, Sandbox, Workdir};
use crate::text::clip;
use crate::words::Lang;

const LONGEST_LOG: usize = 600;

pub struct Checkers {
    sandbox: Sandbox,
    programs: Mutex<HashMap<String, Result<Program, Stop>>>,
}

impl Checkers {
    pub fn new(sandbox: &Sandbox) -> Self {
        Self {
            sandbox: sandbox.clone(),
            programs: Mutex::default(),
        }
    }

    /// `workdir` is the only place where the checker may write.
    pub(super) fn start(
        &self,
        checker: &Checker,
        arguments: &[&str],
        workdir: &Path,
    ) -> Result<Process, Fault> {
        let arguments = arguments.iter().map(ToString::to_string);
        let setup = Setup {
            args: arguments.chain(checker.args.clone()).collect(),
            limits: checker.limits,
            ..Setup::default()
        };
        let mut command = self
            .command(checker, &setup)
            .map_err(|stop| as_fault(checker, stop))?;
        command.workdir = Workdir::Kept(workdir.to_owned());
        // The helpers would follow the seed, and a checker's random numbers must not be foreseeable.
        command.env.retain(|(name, _)| !name.starts_with("TESTAT_"));
        Ok(self.sandbox.spawn(&command)?)
    }

    fn command(&self, checker: &Checker, setup: &Setup) -> Result<Command, Stop> {
        let mut programs = self.programs.lock().unwrap_or_else(PoisonError::into_inner);
        let key = fingerprint(&(&checker.files, &checker.language));
        let program = programs.entry(key).or_insert_with(|| self.program(checker));
        program
            .as_mut()
            .map_err(|stop| stop.clone())?
            .command(setup, false)
    }

    fn program(&self, checker: &Checker) -> Result<Program, Stop> {
        let language = &checker.language;
        let is_code = |file: &File| file.path == main_file(checker) || language.reads(&file.path);
        let (own, provided) = checker.files.iter().cloned().partition(is_code);
        let sources = Sources {
            own,
            provided,
            main: Some(main_file(checker).to_owned()),
            ..Sources::default()
        };
        let sources = runtime_of(language).arrange(sources, language, &mut Vec::new())?;
        let builder = Builder::new(language, &self.sandbox, Limits::COMPILER, true)?;
        Ok(Program::new(builder, sources))
    }
}

/// Whatever is wrong with a checker, it is no student's fault.
fn as_fault(checker: &Checker, stop: Stop) -> Fault {
    let Rejection { finding, report } = stop.into();
    let cause = match (&finding, report) {
        (Finding::Internal { cause }, _) => return Fault(cause.clone()),
        (_, Some(report)) => format!("does not compile: {}", clip(report.log.trim(), LONGEST_LOG)),
        (_, None) => format!(
            "can't be started: {}",
            Lang::En.describe("finding", &finding)
        ),
    };
    Fault(format!("the checker {} {cause}", main_file(checker)))
}

pub(super) fn main_file(checker: &Checker) -> &str {
    checker.files.first().map_or("", |file| &file.path)
}
