//! The bundle for students: an exercise of the visible cases, with its handouts.

use std::path::Path;

use itertools::Itertools;
use toml_edit::{DocumentMut, Item, TableLike};

use super::toml_text::{parse_without_comments, retain_tables, tables};
use super::{Bundle, Error, copy, starters};
use crate::document::Invalid;
use crate::exercise::{self, Assignment, Case, Contents, Lister};
use crate::model::{File, Points};
use crate::text::file_name;

/// An accepted mutant quotes the reference, and a solution's name tells its mistake.
const AUTHORS_KEYS: [&str; 5] = [
    "rubric",
    "reference",
    "starter",
    "solution",
    "accepted-mutant",
];
const GENERATORS_KEYS: [&str; 2] = ["generator", "generator-args"];

pub fn for_students(source: &Path, lister: &dyn Lister) -> Result<Bundle, Error> {
    let assignment = Assignment::load(source, lister)?;
    let all = || assignment.cases().map(|(.., case)| case);
    let visible = || all().filter(|case| !case.hidden);
    if visible().next().is_none() {
        return Err(Invalid::file(
            &assignment.name,
            "all its cases are hidden, so students would have nothing to run",
        )
        .into());
    }
    let mut files = copy::of_tasks(
        &assignment,
        |task| {
            task.exercise
                .cases
                .iter()
                .any(|case| !case.hidden)
                .then(|| visible_part(&task.source, lister))
        },
        |sheet| {
            remove_authors_keys(sheet);
            fit_marks_to(&[], sheet);
        },
    )?;
    files.extend(assignment.handouts.clone());
    starters::add(&mut files, source, &assignment, lister)?;
    let [shown, total] = [
        visible().map(|case| case.points).sum::<Points>(),
        all().map(|case| case.points).sum(),
    ];
    Ok(Bundle {
        folder: format!("{}/", assignment.name),
        files,
        summary: format!(
            "{} of {} cases, worth {shown} of the cases' {total} points",
            visible().count(),
            all().count()
        ),
        ..Bundle::default()
    })
}

fn visible_part(source: &Path, lister: &dyn Lister) -> Result<Vec<File>, Error> {
    let Contents {
        exercise,
        toml,
        files,
        handouts,
    } = exercise::contents(source, lister)?;
    let name = &exercise.name;
    let (hidden, visible): (Vec<&Case>, Vec<&Case>) =
        exercise.cases.iter().partition(|case| case.hidden);
    let mut toml = parse_without_comments(name, &toml)?;
    remove_authors_keys(&mut toml);
    let files =
        without_hidden_tests(files, &exercise.cases).map_err(|cause| Invalid::file(name, cause))?;
    let files = without_pairs(&hidden, &files, &mut toml);
    if !hidden.is_empty() {
        fit_suites_to(&visible, &mut toml);
        remove_sources_without_files(&files, &mut toml);
        remove_tables_of(&hidden, &mut toml);
        remove_unused_checker(&visible, &mut toml);
        fit_marks_to(&visible, &mut toml);
    }
    let mut files = copy::standalone(name, toml, &files, &visible)?;

    // Students need the built-in helpers as files, to compile in their own editor.
    let provided = exercise
        .languages
        .iter()
        .flat_map(|language| language.provided.clone());
    for file in handouts.into_iter().chain(provided) {
        if files
            .iter()
            .all(|known| file_name(&known.path) != file_name(&file.path))
        {
            files.push(file);
        }
    }
    Ok(files)
}

/// The files that are not the pair of a `hidden` case. If no pair is left, the key `pairs` goes too.
fn without_pairs<'a>(hidden: &[&Case], files: &'a [File], toml: &mut DocumentMut) -> Vec<&'a File> {
    let Some(folder) = toml.get("pairs").and_then(Item::as_str) else {
        return files.iter().collect();
    };
    let case_of = |file: &File| exercise::pair_name(folder, &file.path);
    let is_secret =
        |file: &File| case_of(file).is_some_and(|name| hidden.iter().any(|case| case.name == name));
    let kept: Vec<&File> = files.iter().filter(|file| !is_secret(file)).collect();
    if kept.iter().all(|file| case_of(file).is_none()) {
        toml.remove("pairs");
    }
    kept
}

/// A suite that has hidden tests is handed out with blank lines in their place.
fn without_hidden_tests(mut files: Vec<File>, cases: &[Case]) -> Result<Vec<File>, String> {
    let suites = cases
        .iter()
        .filter_map(|case| case.check.suite_test())
        .map(|test| &test.suite);
    for part in suites
        .unique_by(|suite| suite.number)
        .flat_map(|suite| &suite.visible)
    {
        if let Some(id) = part.uncut.first() {
            return Err(format!(
                "it can't be packed, as the hidden test {id} has no code of its own that could be cut out; put it into a suite with `hidden = true`"
            ));
        }
        if let Some(path) = part.unclear_data.first() {
            return Err(format!(
                "it can't be packed, as it is not clear whether only hidden tests read {path}; \
                 write its name in the tests that read it, or keep the hidden tests' files in a folder that only they name"
            ));
        }
        files.retain(|file| !part.left_out.contains(&file.path));
        for edited in &part.edited_files {
            for file in files.iter_mut().filter(|file| file.path == edited.path) {
                file.bytes.clone_from(&edited.bytes);
            }
        }
    }
    Ok(files)
}

/// A suite's visible tests stay worth what they were, and one without any goes.
fn fit_suites_to(visible: &[&Case], toml: &mut DocumentMut) {
    for (number, suite) in toml
        .get_mut("suite")
        .into_iter()
        .flat_map(tables)
        .enumerate()
    {
        let own = visible.iter().filter(|case| {
            case.check
                .suite_test()
                .is_some_and(|test| test.suite.number == number)
        });
        match own
            .map(|case| case.points)
            .reduce(|sum, points| sum + points)
        {
            Some(points) if suite.contains_key("points") => {
                drop(suite.insert("points", toml_edit::value(points.to_f64())))
            }
            Some(_) => {}
            None => drop(suite.insert("hidden", toml_edit::value(true))),
        }
    }
}

/// A suite's `source` may name data that only its hidden tests read.
fn remove_sources_without_files(files: &[&File], toml: &mut DocumentMut) {
    let has_a_file = |entry: &str| {
        let entry = entry.trim_end_matches(['/', '\\']);
        let mut rests = files
            .iter()
            .filter_map(|file| file.path.strip_prefix(entry));
        rests.any(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    for suite in toml.get_mut("suite").into_iter().flat_map(tables) {
        if let Some(source) = suite.get_mut("source").and_then(Item::as_array_mut) {
            source.retain(|entry| entry.as_str().is_none_or(has_a_file));
        }
    }
}

fn remove_authors_keys(toml: &mut DocumentMut) {
    toml.retain(|key, _| !AUTHORS_KEYS.contains(&key));
    for group in toml.get_mut("generated").into_iter().flat_map(tables) {
        for key in GENERATORS_KEYS {
            group.remove(key);
        }
    }
}

fn remove_tables_of(hidden: &[&Case], toml: &mut DocumentMut) {
    for (key, list) in toml.iter_mut() {
        retain_tables(list, |table| {
            let name = table.get("name").and_then(Item::as_str);
            let is_hidden_case =
                key == "case" && hidden.iter().any(|case| Some(&*case.name) == name);
            !is_hidden_case && table.get("hidden").and_then(Item::as_bool) != Some(true)
        });
    }
}

/// A checker often holds a solution.
fn remove_unused_checker(visible: &[&Case], toml: &mut DocumentMut) {
    let cases = toml.get_mut("case").into_iter().flat_map(tables);
    let with_their_own = cases.filter(|case| case.get("checker").is_some_and(Item::is_table_like));
    let checked = visible
        .iter()
        .filter(|case| case.check.checker_call().is_some());
    if with_their_own.count() == checked.count() {
        toml.remove("checker");
    }
}

/// Each visible case stays worth what it was. The pass mark is one for all cases, so it goes.
fn fit_marks_to(visible: &[&Case], toml: &mut DocumentMut) {
    let points_left = |group: &dyn TableLike| {
        let name = group.get("name").and_then(Item::as_str);
        let members = visible.iter().filter(|case| Some(&*case.group) == name);
        members
            .map(|case| case.points)
            .reduce(|sum: Points, points| sum + points)
    };
    if let Some(groups) = toml.get_mut("group") {
        retain_tables(groups, |group| points_left(group).is_some());
        for group in tables(groups)
            .into_iter()
            .filter(|group| group.contains_key("points"))
        {
            let points = points_left(group).unwrap_or_default();
            group.insert("points", toml_edit::value(points.to_f64()));
        }
    }
    if let Some(marks) = toml.get_mut("marks").and_then(Item::as_table_like_mut) {
        marks.remove("pass");
    }
}
