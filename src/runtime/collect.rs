//! From the files of a submission to the sources of one program in one language.

use itertools::Itertools;

use super::sources::{MOST_NAMED, Sources, prefer, several_programs};
use super::{data, entry, registry};
use crate::model::{File, Finding, Language, Note, Submission};
use crate::text::{Saved, file_name};

/// The index of the submission's language, and its sources. What was repaired goes into `notes`.
pub fn collect_sources(
    submission: &Submission,
    languages: &[Language],
    needs_main: bool,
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
    if !own.iter().any(|file| is_solution(file, language)) {
        return Err(unreadable.map_or(Finding::NoMain, |file| Finding::SourceNotText { file }));
    }
    leave_out_unit_tests(&mut own, language, notes);
    let runtime = registry::runtime_of(language);
    let mut language = language.clone();
    for file in std::mem::take(&mut language.stand_ins) {
        let is_in_data = submission
            .data
            .iter()
            .any(|own| file_name(&own.path) == file.path);
        if !is_in_data && !runtime.has_own(&own, &file) {
            notes.push(Note::StoodIn {
                file: file.path.clone(),
            });
            language.provided.push(file);
        }
    }
    let sources = runtime.arrange(own, &submission.borrowed, &language, needs_main, notes)?;
    let provided_data = language
        .provided
        .iter()
        .filter(|file| !language.reads(&file.path));
    let data = data::merged(&provided_data.cloned().collect_vec(), &submission.data);
    let borrowed = submission.borrowed.clone();
    Ok((
        index,
        Sources {
            data,
            borrowed,
            ..sources
        },
    ))
}

fn detect_language(submission: &Submission, languages: &[Language]) -> Result<usize, Finding> {
    let own_sources = |index: usize| {
        let language = &languages[index];
        submission.files.iter().filter(move |file| {
            is_solution(file, language) && provided_twin(file, language).is_none()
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

/// A header is enough where the course's code includes it.
fn is_solution(file: &File, language: &Language) -> bool {
    let names_it = |provided: &File| provided.text().contains(file_name(&file.path));
    language.is_source(&file.path)
        || (language.reads(&file.path) && language.provided.iter().any(names_it))
}

fn provided_twin<'a>(file: &File, language: &'a Language) -> Option<&'a File> {
    language
        .provided
        .iter()
        .find(|provided| provided.path == file_name(&file.path))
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
    Some(File::new(
        format!("{stem}.{}", extension.to_lowercase()),
        text,
    ))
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
