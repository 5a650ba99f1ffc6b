//! From `exercise.toml` to an [`Exercise`], or to a list of all that is wrong with it.

use std::path::Path;

use super::authoring::Authoring;
use super::folder::Folder;
use super::lister::Lister;
use super::loaded::Exercise;
use super::values::{at_least_one, not_blank, read_wording};
use super::{
    answers, authoring, case, checks, generated, languages, limits, marks, opposites, rules, suites,
};
use crate::document;
use crate::document::{Invalid, Table};
use crate::model::{Marks, Start, Wording};
use crate::source::resolved;

const FORMAT: u32 = 1;

/// `source` is a folder with an `exercise.toml`, a TOML file, or the name of a bundled exercise.
pub fn load(source: &Path, lister: &dyn Lister) -> Result<Exercise, Invalid> {
    load_from(&Folder::open(source)?, lister)
}

pub(super) fn load_from(folder: &Folder, lister: &dyn Lister) -> Result<Exercise, Invalid> {
    let (file, text) = folder.exercise_file()?;
    if has_tasks(&file, &text)? {
        return Err(Invalid::file(
            &file,
            "it is a sheet of tasks; name one of its exercises here",
        ));
    }
    document::read(&file, &text, |table| read_exercise(table, folder, lister))
}

/// It refuses a newer format too, whose keys would all look like mistakes.
pub(super) fn has_tasks(file: &str, text: &str) -> Result<bool, Invalid> {
    let mut format = None;
    let mut has_tasks = false;
    let _ = document::read(file, text, |table| {
        has_tasks = table.keys().contains(&"task");
        format = table.get::<u32>("format");
    });
    match format {
        Some(format) if format > FORMAT => Err(Invalid::file(
            file,
            format!(
                "it has format {format}, and this testat reads format {FORMAT}; upgrade testat"
            ),
        )),
        _ => Ok(has_tasks),
    }
}

/// Returns the title.
pub(super) fn read_header(table: &Table) -> Wording {
    table.convert("format", at_least_one);
    if !table.has("title") {
        table.mistake("`title` is missing");
    }
    read_wording(table, "title").unwrap_or_default()
}

pub(super) fn read_folder(table: &Table) -> Option<String> {
    table.convert("folder", |path: String| {
        let folder = resolved("", &path).filter(|folder| !folder.trim().is_empty());
        folder.ok_or("expected a folder inside each submission, such as \"lab3\"".to_owned())
    })
}

fn read_exercise(table: &Table, folder: &Folder, lister: &dyn Lister) -> Exercise {
    let title = read_header(table);
    let (limits, compiler_limits) = limits::read_for_exercise(table);
    let mut languages = languages::read(table, folder);
    let defaults = case::Defaults {
        seed: table.get("seed").unwrap_or(0),
        limits,
        feed: table.get("feed").unwrap_or_default(),
        checks: checks::Shared::read(table, folder, &languages),
    };
    let reference = table.convert("reference", not_blank);
    let starter = table.convert("starter", not_blank);
    let part_to_grade = read_folder(table);
    let ask = |language, start| {
        let mut case = case::plain_case(String::new(), &defaults);
        case.setup.start = start;
        lister.list(&Exercise {
            name: folder.exercise_name(),
            title: Wording::default(),
            hash: String::new(),
            seed: defaults.seed,
            limits,
            compiler_limits,
            skip_after_timeouts: None,
            folder: part_to_grade.clone(),
            languages: vec![language],
            cases: vec![case],
            cases_before_choice: None,
            needs_main: false,
            advice: Vec::new(),
            marks: Marks::default(),
            authoring: Authoring::new(folder, reference.clone(), starter.clone()),
        })
    };
    let reader = suites::Reader {
        folder,
        defaults: &defaults,
        languages: &languages,
        ask: &ask,
    };
    let suites = reader.read_all(table);
    suites::add_needs(&suites, &mut languages, table.has("language"));
    let tests = suites.iter().flat_map(|suite| suite.cases.clone());
    let mut cases = case::read_all(table, folder, &defaults, tests.collect());
    suites::complete(&suites, &mut cases);
    answers::relate(&mut cases);
    opposites::mark(&mut cases);
    let generated = generated::read_all(table, folder, &defaults, &mut cases);
    let advice = rules::read_all(table, &languages, &defaults, &mut cases);
    if cases.is_empty() && !table.has("pairs") && !table.has_items("suite") {
        table.mistake("there is nothing to check: add a [[case]], or `pairs`");
    }
    Exercise {
        name: folder.exercise_name(),
        title,
        seed: defaults.seed,
        limits,
        compiler_limits,
        skip_after_timeouts: table.convert("skip-after-timeouts", at_least_one),
        folder: part_to_grade,
        languages,
        marks: marks::read(table, &mut cases),
        authoring: authoring::read(
            table,
            Authoring::new(folder, reference, starter),
            generated,
            &cases,
        ),
        needs_main: cases
            .iter()
            .any(|case| case.check.runs_program() && case.setup.start == Start::Main),
        cases,
        cases_before_choice: None,
        advice,
        // Last, when all files have been read.
        hash: folder.hash(),
    }
}
