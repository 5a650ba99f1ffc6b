//! A C or C++ program that has been built, or whose code has been checked.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use lazy_regex::regex_captures;

use super::driver_builder::DriverBuilder;
use super::objects::Objects;
use super::restarts::Restarts;
use super::{adapt, calls, declarations, memory, suites};
use crate::model::{Diagnostic, Fault, Finding, Language, Note, Profile, Report, Start};
use crate::runtime::build::{Build, Driver, Invocation, Stage};
use crate::runtime::commands::BuildFolder;
use crate::runtime::executor::{Executor, Request};
use crate::runtime::sources::Sources;
use crate::runtime::tools::Tools;
use crate::sandbox::PrivateFolder;

pub struct NativeBuild {
    folder: BuildFolder,
    /// As they were built, with all that had to be adapted.
    sources: Sources,
    has_stand_ins: bool,
    objects: Arc<Objects>,
    /// Each holds a program that testat has linked with the student's code. A driver's `main` names one.
    driver_folders: Mutex<Vec<PrivateFolder>>,
}

impl NativeBuild {
    pub fn new(
        folder: PrivateFolder,
        sources: &Sources,
        has_stand_ins: bool,
        objects: Arc<Objects>,
    ) -> Self {
        Self {
            folder: BuildFolder::new(folder, sources),
            sources: sources.clone(),
            has_stand_ins,
            objects,
            driver_folders: Mutex::default(),
        }
    }
}

impl Build for NativeBuild {
    fn folder(&self) -> Result<&Path, Fault> {
        self.folder.folder()
    }

    fn find_main(&self, language: &Language, notes: &mut Vec<Note>) -> Result<String, Finding> {
        notes.extend(self.has_stand_ins.then_some(Note::FunctionsMissing));
        self.folder.find_main(language, notes)
    }

    fn drivers(
        &self,
        tools: &Tools,
        starts: &[&Start],
        profile: Profile,
    ) -> Result<Vec<Driver>, Fault> {
        let mut sources = self.sources.clone();
        let (drivers, folder) = loop {
            let builder = DriverBuilder::new(tools, &sources, profile, &self.objects)?;
            let (drivers, folder) = build_drivers(builder, starts)?;
            // A function in a header is first compiled here. If it is mistyped, it only counts as missing too.
            let error = drivers.first().and_then(error_in_header);
            let note = error.and_then(|error| {
                adapt::without_mistyped_function(&mut sources, &error, tools.language())
            });
            if note.is_none() {
                break (drivers, folder);
            }
        };
        let folders = self.driver_folders.lock();
        folders
            .unwrap_or_else(PoisonError::into_inner)
            .extend(folder);
        Ok(drivers)
    }

    fn adjust(&self, _: &Tools, request: &Request, invocation: &mut Invocation) {
        if request.setup.start != Start::Main {
            invocation.folder = Some(request.main.into());
        }
        invocation
            .env
            .extend(memory::variables(request.setup.profile));
        invocation.env.extend(suites::variable(request.setup));
    }

    fn fast_executor(&self, stage: &Arc<Stage>) -> Option<Box<dyn Executor>> {
        Some(Box::new(Restarts::new(stage)?))
    }
}

fn build_drivers(builder: DriverBuilder, starts: &[&Start]) -> Result<calls::Drivers, Fault> {
    let cases = starts.iter().filter_map(|start| match start {
        Start::Calls(steps) => Some(&steps[..]),
        _ => None,
    });
    // Only calls are asked for together.
    Ok(match starts {
        [Start::Suite(suite)] => {
            suites::driver(builder, suite).map(|(one, folder)| (vec![one], folder))?
        }
        [Start::Declarations(wanted)] => (vec![declarations::driver(builder, wanted)?], None),
        _ => calls::drivers(&builder, &Vec::from_iter(cases), calls::Purpose::Run)?,
    })
}

/// The error that has kept all of a `driver` from being built, as [`DriverBuilder::students_error`] gives it.
fn error_in_header(driver: &Driver) -> Option<Diagnostic> {
    let text = match driver.misfits.first()? {
        Report::Misfit { error, .. } => error,
        Report::Failed { thrown, .. } => &thrown.error,
        _ => return None,
    };
    let (_, file, line, message) = regex_captures!(r"^([^:]+):([0-9]+): (.*)", text)?;
    Some(Diagnostic {
        file: file.to_owned(),
        line: line.parse().ok()?,
        column: None,
        message: message.to_owned(),
    })
}
