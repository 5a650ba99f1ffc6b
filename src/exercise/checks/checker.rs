//! The `checker` table of an exercise or of a case: a tutor's own program that decides.

use std::sync::Arc;
use std::time::Duration;

use lazy_regex::regex;

use crate::document::Table;
use crate::exercise::folder::file_name;
use crate::exercise::{Folder, limits};
use crate::model::{File, Language, Limits, MIB, Points};
use crate::toolchain::{built_in_languages, check_placeholders};

#[derive(Debug, Clone, Hash)]
pub struct CheckerCall {
    pub checker: Arc<Checker>,
    /// The case's expected output, which only the checker interprets.
    pub answer: Vec<u8>,
    /// The checker gets them beside those that the program has written.
    pub writes: Vec<crate::model::File>,
    /// The most that `score.txt` may give: the case's own points, before a group scales them.
    pub points: Points,
}

#[derive(Debug, Hash)]
pub struct Checker {
    pub language: Language,
    pub files: Vec<File>,
    pub args: Vec<String>,
    pub is_interactive: bool,
    pub limits: Limits,
}

/// Generous, because a checker that goes over a limit leaves the case undecided.
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(30),
    output: 64 * MIB,
    ..Limits::COMPILER
};

impl Checker {
    pub fn call(self: &Arc<Self>, answer: Vec<u8>, points: Points) -> CheckerCall {
        CheckerCall {
            writes: Vec::new(),
            checker: Arc::clone(self),
            answer,
            points,
        }
    }
}

/// A case may have its own checker, or turn off the `shared` one with `checker = false`.
pub fn of_case(
    case: &Table,
    folder: &Folder,
    languages: &[Language],
    shared: &Option<Arc<Checker>>,
) -> Option<Arc<Checker>> {
    if case.is_table("checker") {
        return read(case, folder, languages);
    }
    let is_off = case.convert("checker", |is_on: bool| match is_on {
        true => Err("expected a table with `source`, or false".to_owned()),
        false => Ok(()),
    });
    shared.clone().filter(|_| is_off.is_none())
}

pub fn read(parent: &Table, folder: &Folder, languages: &[Language]) -> Option<Arc<Checker>> {
    parent
        .table("checker", |table| read_checker(table, folder, languages))?
        .map(Arc::new)
}

fn read_checker(table: &Table, folder: &Folder, languages: &[Language]) -> Option<Checker> {
    if !table.has_items("source") {
        table.mistake("`source` is missing");
    }
    let mut files: Vec<File> = Vec::new();
    table.each("source", |path: String| {
        add_with_headers(&path, file_name(&path), folder, &mut files)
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
        language: Language {
            main: Some(main.clone()),
            ..language.unseeded()
        },
        files,
        args,
        is_interactive,
        limits,
    })
}

/// Adds the file at `path` as `name`, and all that it includes from its own folder or one below.
fn add_with_headers(
    path: &str,
    name: &str,
    folder: &Folder,
    files: &mut Vec<File>,
) -> Result<(), String> {
    if files.iter().any(|file| file.path == name) {
        return Ok(());
    }
    let file = File::new(name, folder.text(path)?);
    let text = file.text().into_owned();
    files.push(file);
    for found in
        regex!(r#"(?m)^\s*#\s*include\s*"(?:\./)?((?:[\w-]+/)*[\w.-]+)""#).captures_iter(&text)
    {
        let beside = |file: &str| {
            format!(
                "{}{}",
                &file[..file.len() - file_name(file).len()],
                &found[1]
            )
        };
        if folder.exists(&beside(path)) {
            add_with_headers(&beside(path), &beside(name), folder, files)?;
        }
    }
    Ok(())
}

/// A language for the checker alone, which students can't hand in.
fn read_commands(table: &Table, files: &[File]) -> Option<Language> {
    let argument = |text: String| check_placeholders(&text).map(|()| text);
    let compile = table.each("compile", argument);
    let run = table.each("run", argument);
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
