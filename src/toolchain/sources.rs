//! From the files of a submission to the sources of one program in one language.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::comments::without_comments;
use super::{entry, java};
use crate::model::{File, Finding, Language, Note, Submission};
use crate::text::Saved;

const MOST_NAMED: usize = 5;

static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)""#).expect("a valid pattern")
});

/// What is copied into the build folder.
#[derive(Debug, Clone, Hash)]
pub struct Sources {
    /// The student's files, in UTF-8.
    pub own: Vec<File>,
    pub provided: Vec<File>,
    /// The file in which the program starts. Java's is only known once it is compiled.
    pub main: String,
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
        let is_compiled =
            |file: &&File| file.path == self.main || !included.contains(file_name(&file.path));
        self.files()
            .filter(|file| language.is_source(&file.path))
            .filter(is_compiled)
            .collect()
    }
}

/// The index of the submission's language, and its sources. What was repaired goes into `notes`.
pub fn collect_sources(
    submission: &Submission,
    languages: &[Language],
    notes: &mut Vec<Note>,
) -> Result<(usize, Sources), Finding> {
    let index = detect_language(submission, languages)?;
    let language = &languages[index];
    let mut own = Vec::new();
    let mut unreadable = None;
    for file in submission
        .files
        .iter()
        .filter(|file| language.reads(&file.path))
    {
        let Some(file) = decode(file, language, notes) else {
            unreadable.get_or_insert(file.path.clone());
            notes.push(Note::LeftOut {
                file: file.path.clone(),
            });
            continue;
        };
        match provided_twin(&file, language) {
            Some(twin) if twin.bytes == file.bytes => {}
            Some(_) => notes.push(Note::Replaced { file: file.path }),
            None => own.push(file),
        }
    }
    if !own.iter().any(|file| language.is_source(&file.path)) {
        return Err(unreadable.map_or(Finding::NoMain, |file| Finding::SourceNotText { file }));
    }
    leave_out_unit_tests(&mut own, language, notes);
    let arrange = if language.is_java() {
        java::arrange
    } else {
        entry::arrange
    };
    Ok((index, arrange(own, language, notes)?))
}

fn detect_language(submission: &Submission, languages: &[Language]) -> Result<usize, Finding> {
    let own_sources = |index: usize| {
        let language = &languages[index];
        submission.files.iter().filter(move |file| {
            language.is_source(&file.path) && provided_twin(file, language).is_none()
        })
    };
    let mut candidates: Vec<usize> = (0..languages.len())
        .filter(|&index| own_sources(index).next().is_some())
        .collect();
    prefer(&mut candidates, |&index| {
        own_sources(index).any(|file| entry::is_expected_main(&file.path, &languages[index]))
    });
    prefer(&mut candidates, |&index| {
        own_sources(index).any(|file| entry::can_start(file, &languages[index]))
    });
    match candidates[..] {
        [only] => Ok(only),
        [] => {
            let found = submission
                .files
                .iter()
                .map(|file| &file.path)
                .chain(&submission.others);
            Err(Finding::NoSource {
                expected: languages
                    .iter()
                    .filter_map(|language| language.extensions.first())
                    .map(|end| format!(".{end}"))
                    .collect(),
                found: found.take(MOST_NAMED).cloned().collect(),
            })
        }
        _ => Err(several_programs(
            candidates
                .iter()
                .filter_map(|&index| own_sources(index).next())
                .map(|file| &file.path),
        )),
    }
}

/// Keeps the candidates that `is_better` accepts, unless it accepts none.
pub(super) fn prefer<T>(candidates: &mut Vec<T>, is_better: impl Fn(&T) -> bool) {
    if candidates.len() > 1 && candidates.iter().any(&is_better) {
        candidates.retain(is_better);
    }
}

/// `test_game`, `TestGame` and `GameTest` try a program out; `Contest` and `Testament` don't.
pub(super) fn is_named_as_test(name: &str) -> bool {
    let rest = name.strip_prefix("test").or(name.strip_prefix("Test"));
    rest.is_some_and(|rest| !rest.starts_with(char::is_lowercase))
        || ["Test", "Tests", "Tester", "_test"]
            .iter()
            .any(|end| name.ends_with(end))
}

/// `None` if `chosen` had no rival.
pub(super) fn guessed<'a>(chosen: &str, rivals: impl Iterator<Item = &'a String>) -> Option<Note> {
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

pub(super) fn several_programs<'a>(names: impl Iterator<Item = &'a String>) -> Finding {
    Finding::SeveralPrograms {
        candidates: names.take(MOST_NAMED).cloned().collect(),
    }
}

fn provided_twin<'a>(file: &File, language: &'a Language) -> Option<&'a File> {
    language
        .provided
        .iter()
        .find(|provided| provided.path == file_name(&file.path))
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub(super) fn file_stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Decided per file: one student's files often come from several editors.
fn decode(file: &File, language: &Language, notes: &mut Vec<Note>) -> Option<File> {
    let saved = Saved::read(&file.bytes, None);
    let text = saved.plain().ok()?;
    let own_encoding = language.own_encoding.as_ref();
    if !saved.is_unicode()
        && own_encoding.is_some_and(|pattern| pattern.is_match(&text))
        && !text.lines().take(2).any(names_utf8)
    {
        return Some(file.clone());
    }
    if !saved.is_plain_utf8() {
        notes.push(Note::Encoding {
            file: file.path.clone(),
            encoding: saved.encoding_name().to_owned(),
        });
    }
    // Compilers tell the language by the extension, and to gcc `.C` is C++.
    let (stem, extension) = file.path.rsplit_once('.')?;
    Some(File {
        path: format!("{stem}.{}", extension.to_lowercase()),
        bytes: text.into_bytes(),
    })
}

fn names_utf8(line: &str) -> bool {
    line.to_lowercase().contains("utf")
}

fn leave_out_unit_tests(own: &mut Vec<File>, language: &Language, notes: &mut Vec<Note>) {
    let is_test = |file: &File| {
        let marked = language
            .unit_test
            .as_ref()
            .is_some_and(|pattern| pattern.is_match(&file.text()));
        marked
            && !entry::is_expected_main(&file.path, language)
            && !entry::is_usual_main(&file.path, language)
    };
    if !own.iter().all(is_test) {
        notes.extend(
            own.extract_if(.., |file| is_test(file))
                .map(|file| Note::LeftOut { file: file.path }),
        );
    }
}
