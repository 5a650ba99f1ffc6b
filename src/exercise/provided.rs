//! `provide` and `provide-if-missing`: the course's files that go beside each student's.

use itertools::Itertools;

use super::Folder;
use super::folder::{file_name, inner_part};
use crate::document::Table;
use crate::model::{File, Language, RuntimeKind};
use crate::source::{Starts, outline};

/// Needs the language's extensions, commands and `main`.
pub fn read(table: &Table, folder: &Folder, language: &mut Language) {
    let files_under = |key| {
        let files = table.each(key, |path: String| files_at(&path, folder, language));
        let files = files.into_iter().flatten();
        files.unique_by(|file| file.path.clone()).collect_vec()
    };
    let provided = files_under("provide");
    let stand_ins = files_under("provide-if-missing");
    let is_provided = |file: &&File| provided.iter().any(|other| other.path == file.path);
    if let Some(twice) = stand_ins.iter().find(is_provided) {
        let mistake = format!("{} is under `provide` too; keep one of the two", twice.path);
        table.mistake_at("provide-if-missing", &mistake);
    }
    let is_another_program =
        |file: &&File| !language.expects_main_in(&file.path) && has_main(file, language);
    if let Some(program) = stand_ins.iter().find(is_another_program) {
        let mistake = format!(
            "{} has a main, which would run in place of the student's; take it out, or name the file under `main`",
            program.path
        );
        table.mistake_at("provide-if-missing", &mistake);
    }
    language.provided = provided;
    language.stand_ins = stand_ins;
}

/// A folder keeps its shape. A file that is listed by itself is also found under its bare name.
fn files_at(path: &str, folder: &Folder, language: &Language) -> Result<Vec<File>, String> {
    let read = |path: &str| {
        let bytes = folder.provided(path, language.reads(path))?;
        Ok(File::new(inner_part(path), bytes))
    };
    if folder.is_folder(path) {
        let path = path.trim_end_matches(['/', '\\']);
        let inside = folder.list(path)?.into_iter().sorted();
        let inside = inside.filter(|name| !name.contains("__pycache__/"));
        let files: Vec<File> = inside
            .map(|name| read(&format!("{path}/{name}")))
            .try_collect::<_, _, String>()?;
        let is_the_exercise = inner_part(path).is_empty();
        return match is_the_exercise {
            true => {
                Err("that would hand out the whole exercise; name a folder inside it".to_owned())
            }
            false => Ok(files),
        };
    }
    let file = read(path)?;
    let bare = File::new(file_name(path), file.bytes.clone());
    // Compiled twice, it would define everything twice.
    let is_compiled = language.compiles_all() && language.is_source(path);
    Ok(match is_compiled {
        true if language.has_own_commands => vec![bare],
        true => vec![file],
        false => vec![bare, file],
    })
}

/// Only where a program can have just one start.
fn has_main(file: &File, language: &Language) -> bool {
    match &language.entry {
        Some(entry) => entry.is_match(&file.text()),
        None if language.runtime == RuntimeKind::Native => {
            outline(language.syntax, &file.text()).starts == Starts::Yes
        }
        None => false,
    }
}
