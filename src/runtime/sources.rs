//! The files of one program: those that it is built from, and those that lie around it while it runs.

use std::collections::HashSet;
use std::sync::Arc;

use lazy_regex::regex_is_match;

use crate::model::{File, Language, Start};
use crate::source::frameworks::includes_in;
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
    /// A test may start or read any of the student's files, so a suite finds more than a program does.
    pub for_tests: Option<Arc<Surroundings>>,
    /// Where a language reads its files only as it runs, a broken one is left for the run to find.
    pub is_unchecked: bool,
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
    /// For a small program of testat's own.
    pub fn of_one_file(code: &str, language: &Language) -> Self {
        let extension = language.extensions.first();
        let path = format!("Probe.{}", extension.map_or("", String::as_str));
        Self {
            own: vec![File::new(&path, code)],
            main: Some(path),
            ..Self::default()
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.own.iter().chain(&self.provided)
    }

    pub fn surroundings_for(&self, start: &Start) -> &Surroundings {
        let for_tests = self.for_tests.as_ref().filter(|_| start.suite().is_some());
        for_tests.unwrap_or(&self.surroundings)
    }

    /// Whether the course's own `main` calls the student's code.
    pub fn is_started_by_course(&self) -> bool {
        let mut provided = self.provided.iter();
        provided.any(|file| Some(&file.path) == self.main.as_ref())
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
        let code = self.files().filter(|file| language.reads(&file.path));
        let included: HashSet<String> = code
            .flat_map(|file| names_included_in(&file.text(), language))
            .collect();
        sources.retain(|file| {
            Some(&file.path) == self.main.as_ref() || !included.contains(file_name(&file.path))
        });
        sources
    }
}

/// The grammar takes long over a driver's macros, and is only needed where a line may not be what it seems.
fn names_included_in(text: &str, language: &Language) -> Vec<String> {
    let name = |path: &str| file_name(path).to_owned();
    if !regex_is_match!(r#"/\*|R"|\\\r?\n|\x{FEFF}"#, text) {
        return includes_in(text).map(name).collect();
    }
    let imports = &outline(language.syntax, text).imports;
    imports.iter().map(|import| name(&import.path)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Syntax;

    #[test]
    fn an_include_in_a_comment_or_a_string_is_none() {
        let language = Language {
            syntax: Some(Syntax::Cpp),
            ..Language::default()
        };
        for (text, expected) in [
            ("#include \"src/a.cpp\"\n// #include \"b.cpp\"\n", "a.cpp"),
            (
                "/* x */ #include \"a.cpp\"\n/*\n#include \"b.cpp\"\n*/\n",
                "a.cpp",
            ),
            ("auto text = R\"(\n#include \"b.cpp\"\n)\";\n", ""),
        ] {
            assert_eq!(
                names_included_in(text, &language).join(" "),
                expected,
                "{text}"
            );
        }
    }
}
