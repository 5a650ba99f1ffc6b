//! Finds the file in which a program starts.

use super::comments::code_only;
use super::sources::{Sources, file_stem, guessed, is_named_as_test, prefer, several_programs};
use crate::model::{File, Finding, Language, Note};
use crate::text::{file_name, split_folder};

pub fn arrange(
    mut own: Vec<File>,
    borrowed: &[String],
    language: &Language,
    needs_main: bool,
    notes: &mut Vec<Note>,
) -> Result<Sources, Finding> {
    let mut guess = None;
    let own_main = choose(&own, borrowed, language, &mut guess);
    // A course's driver calls the student's functions, so the program starts there.
    let driver = language.provided.iter().find(|file| {
        is_expected_main(&file.path, language)
            || (language.entry.is_some()
                && language.is_source(&file.path)
                && can_start(file, language))
    });
    let own_main = if driver.is_some() {
        own_main.unwrap_or_default()
    } else if own_main.is_err() && !needs_main {
        let provided = language.provided.clone();
        return Ok(Sources {
            own,
            provided,
            ..Sources::default()
        });
    } else {
        notes.extend(guess);
        own_main?
    };
    let beside_main = |name: &str| format!("{}{name}", split_folder(&own_main).0);
    let main = driver.map_or(own_main.clone(), |driver| beside_main(&driver.path));

    if let Some(expected) = language
        .main
        .clone()
        .filter(|_| !is_expected_main(&main, language))
    {
        notes.push(Note::OtherMain {
            expected,
            found: main.clone(),
        });
    }
    if language.entry.is_some() && driver.is_none() {
        // The linker would refuse a second `main`.
        let is_other_program = |file: &mut File| {
            file.path != main && language.is_source(&file.path) && can_start(file, language)
        };
        let links_all = language
            .compile
            .iter()
            .any(|argument| argument == "{sources}");
        notes.extend(
            own.extract_if(.., |file| links_all && is_other_program(file))
                .map(|file| Note::LeftOut { file: file.path }),
        );
    }
    let provided = language
        .provided
        .iter()
        .map(|file| File::new(beside_main(&file.path), file.bytes.clone()));
    Ok(Sources {
        own,
        provided: provided.collect(),
        main: Some(main),
        ..Sources::default()
    })
}

fn choose(
    own: &[File],
    borrowed: &[String],
    language: &Language,
    guess: &mut Option<Note>,
) -> Result<String, Finding> {
    let mut candidates: Vec<&File> = own
        .iter()
        .filter(|file| language.is_source(&file.path) || language.main.as_ref() == Some(&file.path))
        .filter(|file| !borrowed.contains(&file_name(&file.path).to_lowercase()))
        .collect();
    prefer(&mut candidates, |file| {
        is_expected_main(&file.path, language)
    });
    prefer(&mut candidates, |file| can_start(file, language));
    let rivals = candidates.clone();
    prefer(&mut candidates, |file| is_usual_main(&file.path, language));
    prefer(&mut candidates, |file| {
        !is_named_as_test(file_stem(&file.path))
    });
    let is_imported = |file: &File, among: &[&File]| {
        among
            .iter()
            .any(|other| other.path != file.path && imports(other, file, language))
    };
    let importers = candidates.clone();
    prefer(&mut candidates, |file| !is_imported(file, &importers));
    match candidates[..] {
        [only] => {
            let programs = rivals
                .iter()
                .filter(|file| can_start(file, language) && !is_imported(file, &rivals));
            *guess = guessed(&only.path, programs.map(|file| &file.path));
            Ok(only.path.clone())
        }
        [] if !borrowed.is_empty() => Err(Finding::NoMain),
        // With no start anywhere, the compiler says best what is missing.
        [first, ..] if !can_start(first, language) => Ok(first.path.clone()),
        _ => Err(several_programs(candidates.iter().map(|file| &file.path))),
    }
}

pub fn is_expected_main(path: &str, language: &Language) -> bool {
    language
        .main
        .as_deref()
        .is_some_and(|main| [path, file_name(path), file_stem(path)].contains(&main))
}

pub fn is_usual_main(path: &str, language: &Language) -> bool {
    language.usual_main.as_deref() == Some(file_name(path))
}

pub fn can_start(file: &File, language: &Language) -> bool {
    language
        .entry
        .as_ref()
        .is_none_or(|entry| entry.is_match(&code_only(&file.text())))
}

fn imports(importer: &File, module: &File, language: &Language) -> bool {
    let Some(import) = &language.import else {
        return false;
    };
    let is_package_marker = file_stem(&module.path) == "__init__";
    let names_module = |names: &str| {
        names
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .any(|name| name == file_stem(&module.path))
    };
    is_package_marker
        || import
            .captures_iter(&importer.text())
            .any(|found| names_module(&found[1]))
}
