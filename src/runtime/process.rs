//! The runtime for any language: its own commands, and a new process for each run.

use std::path::Path;

use tempfile::TempDir;

use super::interface::{Build, Runtime};
use super::sources::Sources;
use super::stop::Stop;
use super::tools::Tools;
use super::{compile, entry};
use crate::model::{Fault, File, Finding, Language, Note};

pub struct ProcessRuntime;

struct BuildFolder {
    folder: TempDir,
    main: Option<String>,
}

impl Runtime for ProcessRuntime {
    fn arrange(
        &self,
        own: Vec<File>,
        language: &Language,
        needs_main: bool,
        notes: &mut Vec<Note>,
    ) -> Result<Sources, Finding> {
        entry::arrange(own, language, needs_main, notes)
    }

    fn build(&self, tools: &Tools, sources: &Sources) -> Result<Box<dyn Build>, Stop> {
        let command = match sources.main {
            Some(_) => &tools.language().compile,
            None => &tools.language().compile_alone,
        };
        let folder = compile::in_new_process(tools, command, sources)?;
        Ok(Box::new(BuildFolder {
            folder,
            main: sources.main.clone(),
        }))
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

    fn find_main(&self, _: &Language, _: &mut Vec<Note>) -> Result<String, Finding> {
        let main = self.main.as_ref().ok_or(Finding::NoMain)?;
        Ok(self.folder.path().join(main).display().to_string())
    }
}
