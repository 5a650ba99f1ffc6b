//! The files of one program: those that it is built from, and those that lie around it while it runs.

use std::collections::HashSet;
use std::sync::Arc;

use crate::model::{File, Language};
use crate::source::outline;
use crate::text::file_name;

/// Each path starts in the build folder.
#[derive(Debug, Clone, Default, PartialEq, Hash)]
pub struct Sources {
    /// The student's files, in UTF-8.
    pub own: Vec<File>,
    pub provided: Vec<File>,
    /// The file in which the program starts, if it has one.
    pub main: Option<String>,
    /// The files that have what the course's calls and tests ask for, the likeliest first.
    pub called: Vec<String>,
    /// The folders from which its imports and includes lead to their files.
    pub search_folders: Vec<String>,
    pub surroundings: Arc<Surroundings>,
}

/// What each run finds in its working folder. Each path starts there.
#[derive(Debug, Clone, Default, PartialEq, Hash)]
pub struct Surroundings {
    /// The path of an empty folder ends in `/`.
    pub files: Vec<File>,
    /// The folder in which the program is started.
    pub start_in: String,
    /// The folder that the build folder is a copy of.
    pub sources_in: String,
    /// The program looks at its own folder, so it has to run from there.
    pub holds_sources: bool,
}

impl Sources {
    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.own.iter().chain(&self.provided)
    }

    /// Java's traces name a file without its folders.
    pub fn is_provided(&self, path: &str) -> bool {
        let mut provided = self.provided.iter();
        provided.any(|file| file.path == path || file_name(&file.path) == path)
    }

    /// After `#include "calc.c"`, compiling that file as well would define its functions twice.
    pub fn to_compile(&self, language: &Language) -> Vec<&File> {
        let mut sources =
            Vec::from_iter(self.files().filter(|file| language.is_source(&file.path)));
        if sources.len() < 2 || language.headers.is_empty() {
            return sources;
        }
        let mut included = HashSet::new();
        for file in self.files() {
            let imports = &outline(language.syntax, &file.text()).imports;
            included.extend(
                imports
                    .iter()
                    .map(|import| file_name(&import.path).to_owned()),
            );
        }
        sources.retain(|file| {
            Some(&file.path) == self.main.as_ref() || !included.contains(file_name(&file.path))
        });
        sources
    }
}
