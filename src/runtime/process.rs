//! The runtime for any language: its own commands, and a process for each run.

use std::path::Path;

use itertools::Itertools;
use serde_json::json;

use super::headers::{Headers, leave_no_trace_in};
use super::interface::{Build, Launch, Runtime, Talk};
use super::python::{Forks, SyntaxCheck};
use super::sources::Sources;
use super::stop::Stop;
use super::tools::Tools;
use super::{compile, entry};
use crate::model::{Fault, File, Finding, Language, Note, Run, Start};
use crate::runtime::Driver;
use crate::sandbox::PrivateFolder;
use crate::text::file_name;

#[derive(Default)]
pub struct ProcessRuntime {
    headers: Headers,
    syntax: SyntaxCheck,
}

struct BuildFolder {
    folder: PrivateFolder,
    sources: Sources,
    forks: Option<Forks>,
}

impl Runtime for ProcessRuntime {
    fn arrange(
        &self,
        own: Vec<File>,
        borrowed: &[String],
        language: &Language,
        needs_main: bool,
        notes: &mut Vec<Note>,
    ) -> Result<Sources, Finding> {
        entry::arrange(own, borrowed, language, needs_main, notes)
    }

    fn build(&self, tools: &Tools, sources: &Sources) -> Result<Box<dyn Build>, Stop> {
        let command = match sources.main {
            Some(_) => &tools.language().compile,
            None => &tools.language().compile_alone,
        };
        let compile = |sources: &Sources| compile::in_new_process(tools, command, sources);
        let with = |flags| Sources {
            flags,
            ..sources.clone()
        };
        let quickly = self
            .headers
            .flags(tools, sources)
            .map(|it| compile(&with(it)));
        let folder = match quickly {
            Some(Ok(folder)) => folder,
            Some(Err(Stop::Rejected(rejection)))
                if rejection.report.as_ref().is_some_and(leave_no_trace_in) =>
            {
                return Err(Stop::Rejected(rejection));
            }
            None if self.syntax.accepts(tools, sources)? => {
                compile::in_new_process(tools, &[], sources)?
            }
            _ => compile(sources)?,
        };
        Ok(Box::new(BuildFolder {
            forks: Forks::new(tools, sources, folder.path()),
            folder,
            sources: sources.clone(),
        }))
    }

    /// The student may have written a stand-in's functions into a file of another name.
    fn without_unused(&self, sources: &Sources, language: &Language) -> Option<Sources> {
        let mut fewer = sources.clone();
        let stands_in = |file: &File| {
            language
                .stand_ins
                .iter()
                .any(|own| own.path == file_name(&file.path))
        };
        fewer
            .provided
            .retain(|file| !(stands_in(file) && language.is_source(&file.path)));
        (fewer.provided.len() < sources.provided.len()).then_some(fewer)
    }

    fn library(&self, sources: &Sources, language: &Language) -> Option<Sources> {
        let is_main = |file: &File| sources.main.as_ref() == Some(&file.path);
        let starts_itself = sources
            .own
            .iter()
            .any(|file| is_main(file) && entry::can_start(file, language));
        if starts_itself || sources.main.is_none() || language.compile_alone.is_empty() {
            return None;
        }
        let mut library = sources.clone();
        library.provided.retain(|file| !is_main(file));
        library.main = None;
        Some(library)
    }
}

impl Build for BuildFolder {
    fn folder(&self) -> Result<&Path, Fault> {
        Ok(self.folder.path())
    }

    fn drivers(&self, tools: &Tools, starts: &[&Start]) -> Result<Vec<Driver>, Fault> {
        let language = tools.language();
        let source = language
            .driver
            .as_ref()
            .ok_or_else(|| Fault(format!("{} code can't be called", language.name)))?;
        let main = format!("testat-driver.{}", language.extensions[0]);
        let modules = self
            .sources
            .files()
            .filter(|file| language.is_source(&file.path));
        let modules = self
            .sources
            .main
            .iter()
            .chain(modules.map(|file| &file.path))
            .unique()
            .collect_vec();
        let driver = |start: &&Start| {
            let (mut plan, mut files) = (
                json!({ "modules": modules, "own": self.sources.own.len() }),
                Vec::new(),
            );
            match start {
                Start::Calls(steps) => plan["steps"] = json!(**steps),
                Start::Suite(suite) => {
                    plan["framework"] = json!(suite.framework);
                    files.extend(suite.files.iter().map(|file| {
                        File::new(format!("testat-suite/{}", file.path), file.bytes.clone())
                    }));
                }
                Start::Outline(class) => plan["class"] = json!(class),
                Start::Main => {}
            }
            files.extend([
                File::new(&main, source.clone()),
                File::new("testat-plan.json", plan.to_string()),
            ]);
            Driver {
                files,
                main: Some(self.folder.path().join(&main).display().to_string()),
                ..Driver::default()
            }
        };
        Ok(starts.iter().map(driver).collect())
    }

    fn find_main(&self, _: &Language, _: &mut Vec<Note>) -> Result<String, Finding> {
        let main = self.sources.main.as_ref().ok_or(Finding::NoMain)?;
        Ok(self.folder.path().join(main).display().to_string())
    }

    fn begin_case(&mut self, is_hidden: bool) {
        if let Some(forks) = &mut self.forks {
            forks.begin_case(is_hidden);
        }
    }

    fn run_forked(
        &mut self,
        tools: &Tools,
        launch: &Launch,
        talk: &mut Talk,
    ) -> Result<Option<Run>, Fault> {
        let forks = self.forks.as_mut();
        forks.map_or(Ok(None), |forks| forks.attempt(tools, launch, talk))
    }

    fn learn_from(&mut self, run: &Run) {
        if let Some(forks) = &mut self.forks {
            forks.trust.compare(run);
        }
    }
}
