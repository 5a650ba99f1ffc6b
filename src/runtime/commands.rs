//! The runtime for a language that is nothing but its commands, such as Rust or one that an exercise adds.

use std::path::Path;

use super::build::Build;
use super::compile;
use super::interface::Runtime;
use super::sources::Sources;
use super::stop::Stop;
use super::tools::Tools;
use crate::model::{Fault, Finding, Language, Note, Profile};
use crate::sandbox::PrivateFolder;

pub struct Commands;

impl Runtime for Commands {
    fn build(&self, tools: &Tools, sources: &Sources, _: Profile) -> Result<Box<dyn Build>, Stop> {
        let folder = compile::with_own_command(tools, sources, &[])?;
        Ok(Box::new(BuildFolder::new(folder, sources)))
    }
}

/// The sources, and what the compiler has made of them.
pub struct BuildFolder {
    folder: PrivateFolder,
    main: Option<String>,
}

impl BuildFolder {
    pub fn new(folder: PrivateFolder, sources: &Sources) -> Self {
        Self {
            folder,
            main: sources.main.clone(),
        }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Build for BuildFolder {
    fn folder(&self) -> Result<&Path, Fault> {
        Ok(self.path())
    }

    fn find_main(&self, _: &Language, _: &mut Vec<Note>) -> Result<String, Finding> {
        let main = self.main.as_ref().ok_or(Finding::NoMain)?;
        Ok(self.path().join(main).display().to_string())
    }
}
