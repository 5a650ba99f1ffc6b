//! Lays out the files of one run, and starts it in a process of its own. That way is always right.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::build::{Invocation, Stage};
use super::executor::{Attempt, Executor, Request, Talk};
use super::overlay::Overlay;
use super::{new_process, workdir};
use crate::model::{Fault, Run};
use crate::sandbox::{Command, Workdir};
use crate::text::split_folder;

/// A run whose files are in their places.
#[must_use]
pub struct Launch<'a> {
    stage: &'a Stage,
    pub command: Command,
    /// That of the code which runs.
    pub(super) folder: PathBuf,
    overlay: Overlay,
}

impl<'a> Launch<'a> {
    pub fn prepare(stage: &'a Stage, request: &Request) -> Result<Self, Fault> {
        if let Some(fault) = stage.spoilt.get() {
            return Err(fault.clone());
        }
        let Stage { tools, sources, .. } = stage;
        let mut invocation = Invocation {
            main: request.main.to_owned(),
            folder: None,
            flags: Vec::new(),
            env: Vec::new(),
            files: workdir::files(sources, request.setup, tools.language()),
            has_files_beside_code: true,
        };
        stage.build.adjust(tools, request, &mut invocation);
        let folder = match &invocation.folder {
            Some(folder) => folder.clone(),
            None => stage.build.folder()?.to_owned(),
        };
        let mut command = new_process::command(
            tools,
            &folder,
            &invocation.main,
            request.setup,
            request.is_dialogue,
        )?;
        let overlay = lay_beside_code(stage, &folder, request, &invocation);
        let overlay = overlay.inspect_err(|fault| drop(stage.spoilt.set(fault.clone())))?;

        let main_at = command
            .args
            .iter()
            .rposition(|own| *own == *invocation.main);
        if let Some(at) = main_at {
            command
                .args
                .splice(at..at, invocation.flags.iter().map(Into::into));
        }
        let start_in = &sources.surroundings_for(&request.setup.start).start_in;
        command.start_in.clone_from(start_in);
        for name in &mut command.collects {
            name.insert_str(0, start_in);
        }
        let is_replaced = |name: &str| invocation.env.iter().any(|(own, _)| *own == name);
        command.env.retain(|(name, _)| !is_replaced(name));
        let variables = invocation.env.into_iter();
        command
            .env
            .extend(variables.map(|(name, value)| (name.to_owned(), value.into())));
        let files = invocation.files.into_iter();
        command.workdir = Workdir::Fresh(files.map(|file| (file.path, file.bytes)).collect());
        Ok(Self {
            stage,
            command,
            folder,
            overlay,
        })
    }

    /// Has `start` do the run, and leaves the build folder as it was.
    pub(super) fn run(
        self,
        start: impl FnOnce(&Command) -> Result<Run, Fault>,
    ) -> Result<Run, Fault> {
        let run = start(&self.command);
        if let Err(fault) = self.overlay.remove() {
            self.stage.spoilt.get_or_init(|| fault);
        }
        let mut run = run?;
        for (name, _) in &mut run.files {
            name.drain(..self.command.start_in.len());
        }
        Ok(run)
    }
}

fn lay_beside_code(
    stage: &Stage,
    folder: &Path,
    request: &Request,
    invocation: &Invocation,
) -> Result<Overlay, Fault> {
    let sources = &stage.sources;
    let mut overlay = Overlay::default();
    if invocation.has_files_beside_code {
        let language = stage.tools.language();
        let first = sources.main.as_ref().or(sources.called.first());
        let (main_folder, _) = split_folder(first.map_or("", String::as_str));
        let surroundings = sources.surroundings_for(&request.setup.start);
        overlay.add_data(folder, &invocation.files, surroundings, language)?;
        let beside_main = folder.join(main_folder);
        overlay.add_seen_from(
            &beside_main,
            &invocation.files,
            &surroundings.start_in,
            language,
        )?;
    }
    overlay.add_driver(folder, request.driver)?;
    Ok(overlay)
}

pub struct PlainProcess(pub Arc<Stage>);

impl PlainProcess {
    pub fn run(&self, request: &Request, talk: &mut Talk) -> Result<Run, Fault> {
        let stage = &self.0;
        let launch = Launch::prepare(stage, request)?;
        let folder = launch.folder.clone();
        launch.run(|command| new_process::run(&stage.tools, command, &folder, talk))
    }
}

impl Executor for PlainProcess {
    fn name(&self) -> &'static str {
        "a new process"
    }

    fn execute(&mut self, request: &Request, talk: &mut Talk) -> Result<Attempt, Fault> {
        Ok(Attempt::Ran(Box::new(self.run(request, talk)?)))
    }
}
