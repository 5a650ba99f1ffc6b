//! The sources of one program, and what all runtimes go by when they choose among files.

use std::collections::HashSet;

use lazy_regex::{Lazy, Regex, lazy_regex};

use super::comments::without_comments;
use crate::model::{File, Finding, Language, Note};
use crate::text::file_name;

pub const MOST_NAMED: usize = 5;

static INCLUDE: Lazy<Regex> = lazy_regex!(r#"(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)""#);

/// What is copied into the build folder.
#[derive(Debug, Clone, Default, Hash)]
pub struct Sources {
    /// The student's files, in UTF-8.
    pub own: Vec<File>,
    pub provided: Vec<File>,
    /// What the program may read while it runs.
    pub data: Vec<File>,
    /// The file in which the program starts. `None` if there is none, or if only the build can tell.
    pub main: Option<String>,
    /// The files and classes in which it must not start.
    pub borrowed: Vec<String>,
    /// For the compiler, after the language's own.
    pub flags: Vec<String>,
}

impl Sources {
    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.own.iter().chain(&self.provided)
    }

    /// After `#include "calc.c"`, compiling that file as well would define its functions twice.
    pub fn to_compile(&self, language: &Language) -> Vec<&File> {
        let texts: Vec<_> = self
            .files()
            .map(|file| without_comments(&file.text()))
            .collect();
        let includes = texts.iter().flat_map(|text| INCLUDE.captures_iter(text));
        let included: HashSet<&str> = includes
            .map(|found| file_name(found.extract::<1>().1[0]))
            .collect();
        let is_compiled = |file: &&File| {
            Some(&file.path) == self.main.as_ref() || !included.contains(file_name(&file.path))
        };
        self.files()
            .filter(|file| language.is_source(&file.path))
            .filter(is_compiled)
            .collect()
    }
}

/// Keeps the candidates that `is_better` accepts, unless it accepts none.
pub fn prefer<T>(candidates: &mut Vec<T>, is_better: impl Fn(&T) -> bool) {
    if candidates.len() > 1 && candidates.iter().any(&is_better) {
        candidates.retain(is_better);
    }
}

/// `test_game`, `TestGame` and `GameTest` try a program out; `Contest` and `Testament` don't.
pub fn is_named_as_test(name: &str) -> bool {
    let rest = name.strip_prefix("test").or(name.strip_prefix("Test"));
    rest.is_some_and(|rest| !rest.starts_with(char::is_lowercase))
        || ["Test", "Tests", "Tester", "_test"]
            .iter()
            .any(|end| name.ends_with(end))
}

/// `None` if `chosen` had no rival.
pub fn guessed<'a>(chosen: &str, rivals: impl Iterator<Item = &'a String>) -> Option<Note> {
    let others: Vec<String> = rivals
        .filter(|rival| *rival != chosen)
        .take(MOST_NAMED)
        .cloned()
        .collect();
    (!others.is_empty()).then(|| Note::ProgramGuessed {
        chosen: chosen.to_owned(),
        others,
    })
}

pub fn several_programs<'a>(names: impl Iterator<Item = &'a String>) -> Finding {
    Finding::SeveralPrograms {
        candidates: names.take(MOST_NAMED).cloned().collect(),
    }
}

pub fn file_stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
