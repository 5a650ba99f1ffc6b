//! The `checker` table of an exercise or of a case.

use std::sync::Arc;
use std::time::Duration;

use super::folder::file_name;
use super::{Folder, limits};
use crate::document::Table;
use crate::model::{Checker, File, Language, Limits, MIB};
use crate::toolchain::{built_in_languages, check_placeholders};

/// Generous, because a checker that goes over a limit leaves the case undecided.
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(30),
    output: 64 * MIB,
    ..Limits::COMPILER
};

pub fn read(parent: &Table, folder: &Folder, languages: &[Language]) -> Option<Arc<Checker>> {
    parent
        .table("checker", |table| read_checker(table, folder, languages))?
        .map(Arc::new)
}

fn read_checker(table: &Table, folder: &Folder, languages: &[Language]) -> Option<Checker> {
    if !table.has_items("source") {
        table.mistake("`source` is missing");
    }
    let files = table.each("source", |path: String| {
        Ok(File {
            path: file_name(&path).to_owned(),
            bytes: folder.text(&path)?,
        })
    });
    let args = table.each("args", Ok);
    let is_interactive = table.get("interactive").unwrap_or(false);
    let limits = limits::read_for_case(table, LIMITS);
    let own = read_commands(table, &files);
    let main = &files.first()?.path;
    // What the exercise changes in a built-in language is meant for students' programs.
    let mut known = built_in_languages().iter().chain(languages);
    let Some(language) = own.or_else(|| known.find(|language| language.is_source(main)).cloned())
    else {
        table.mistake_at(
            "source",
            &format!("no known language has files like {main}; say how to `run` it"),
        );
        return None;
    };
    Some(Checker {
        language,
        files,
        args,
        is_interactive,
        limits,
    })
}

/// A language for the checker alone, which students can't hand in.
fn read_commands(table: &Table, files: &[File]) -> Option<Language> {
    let argument = |text: String| check_placeholders(&text).map(|()| text);
    let (compile, run) = (table.each("compile", argument), table.each("run", argument));
    if table.has("compile") && !table.has_items("run") {
        table.mistake_at("compile", "`compile` needs `run` too");
    }
    let extension = files.first()?.path.rsplit('.').next();
    (!run.is_empty()).then(|| Language {
        name: "checker".to_owned(),
        extensions: extension.map(str::to_owned).into_iter().collect(),
        install: "install what the checker needs".to_owned(),
        compile,
        run,
        ..Language::default()
    })
}
