//! The `[[suite]]` tables: a course's own test files, with a case for each test.

mod classes;
mod java;
mod python;

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use self::classes::{Parsed, Test, TestFiles};
use super::case::{self, Case, Defaults};
use super::checks::{Check, SuiteTest};
use super::folder::{Folder, file_name};
use super::values::{not_negative, read_wording};
use super::{limits, marks, syntax};
use crate::document::Table;
use crate::model::{File, Framework, Language, Points, Start, SuiteCode, Syntax, fingerprint};
use crate::text::blanked;

pub struct Suite {
    /// With the keys of its table, and not yet with their code.
    pub cases: Vec<Case>,
    points: Option<Points>,
    language: String,
    /// Under their paths in the exercise.
    files: Vec<File>,
    found: TestFiles,
}

pub fn read_all(
    exercise: &Table,
    folder: &Folder,
    defaults: &Defaults,
    languages: &[Language],
) -> Vec<Suite> {
    let mut names = HashSet::new();
    let mut number = 0;
    let suites = exercise.tables("suite", |table| {
        let suite = read(table, folder, defaults, languages, number)?;
        if let Some(twice) = suite
            .cases
            .iter()
            .find(|case| !names.insert(case.name.clone()))
        {
            table.mistake_at(
                "source",
                &format!("duplicate name: there already is a test `{}`", twice.name),
            );
        }
        number += 1;
        Some(suite)
    });
    suites.into_iter().flatten().collect()
}

fn read(
    table: &Table,
    folder: &Folder,
    defaults: &Defaults,
    languages: &[Language],
    number: usize,
) -> Option<Suite> {
    let points = table.convert("points", not_negative);
    let hidden = table.get("hidden").unwrap_or(false);
    let runs_disabled = table.get("run-disabled").unwrap_or(false);
    let group = table.get::<String>("group");
    let hint = read_wording(table, "hint");
    let limits = limits::read_for_case(table, defaults.limits);
    if !table.has_items("source") {
        table.mistake("`source` is missing");
    }
    let language_of = |path: &str| languages.iter().find(|language| language.is_source(path));
    let listed = table.each("source", |path: String| {
        let bytes = if language_of(&path).is_some() {
            folder.text(&path)
        } else {
            folder.text_or_bytes(&path)
        };
        Ok(File::new(&path, bytes?))
    });
    let refuse = |cause: String| table.mistake_at("source", &cause);
    let first = &listed.first()?.path;
    let language = language_of(first).filter(|language| {
        matches!(
            Syntax::of(&language.name),
            Some(Syntax::Java | Syntax::Python)
        )
    });
    let language = language.or_else(|| {
        refuse(format!("{first} is no test file in Java or Python, or the exercise does not accept that language"));
        None
    })?;
    let (files, data): (Vec<_>, Vec<_>) = listed
        .into_iter()
        .partition(|file| language.is_source(&file.path));
    let mut found = tests_in(Syntax::of(&language.name)?, &files)
        .map_err(refuse)
        .ok()?;
    found
        .tests
        .retain(|test| runs_disabled || !test.is_disabled);
    if found.tests.is_empty() {
        refuse(format!("{}:1: it holds no test that is run", files[0].path));
        return None;
    }
    if !runs_disabled {
        found.disabling.clear();
    }
    let case = |test: &Test| {
        let mut case = case::plain_case(test.name.clone(), defaults);
        (case.hidden, case.hint, case.setup.limits) = (hidden, hint.clone(), limits);
        case.group = group.clone().unwrap_or(case.group);
        case.setup.files = data
            .iter()
            .map(|file| File::new(file_name(&file.path), file.bytes.clone()))
            .collect();
        let id = test.id.clone();
        let language = language.name.clone();
        case.check = Check::Suite(SuiteTest {
            id,
            language,
            suite: number,
            visible_files: Arc::default(),
        });
        case.derive_seed(defaults.seed);
        case
    };
    Some(Suite {
        cases: found.tests.iter().map(case).collect(),
        points,
        language: language.name.clone(),
        files,
        found,
    })
}

fn tests_in(syntax: Syntax, files: &[File]) -> Result<TestFiles, String> {
    let parse = |file: &File| {
        let text = file.text().into_owned();
        let tree = syntax::parse(syntax, &text).map_err(|line| {
            format!("{}:{line}: it has a syntax error, or over 1 MiB", file.path)
        })?;
        Ok(Parsed {
            stem: file_name(&file.path)
                .split('.')
                .next()
                .unwrap_or_default()
                .to_owned(),
            text,
            tree,
        })
    };
    let parsed: Vec<Parsed> = files.iter().map(parse).collect::<Result<_, String>>()?;
    Ok(match syntax {
        Syntax::Python => python::tests_in(&parsed),
        _ => java::tests_in(&parsed),
    })
}

/// Gives each test its code, and the tests that it runs together with: all whose setup is the same.
pub fn complete(suites: &[Suite], cases: &mut [Case]) {
    for (number, suite) in suites.iter().enumerate() {
        let mut own = cases
            .iter_mut()
            .filter_map(|case| {
                let test = case
                    .check
                    .suite_test()
                    .filter(|test| test.suite == number)?
                    .clone();
                Some((case, test))
            })
            .collect_vec();
        if let Some(points) = suite.points {
            marks::share_out(
                points,
                own.iter_mut().map(|(case, _)| &mut case.points).collect(),
            );
        }
        let visible: HashSet<String> = own
            .iter()
            .filter(|(case, _)| !case.hidden)
            .map(|(_, test)| test.id.clone())
            .collect();
        let visible_files: Arc<[File]> = suite.files_with(|test| visible.contains(&test.id)).into();
        let code = [
            suite.code(&visible_files),
            suite.code(&suite.files_with(|_| true)),
        ];
        let batch = |case: &Case| (case.hidden, fingerprint(&case.setup));
        let batches = own
            .iter()
            .map(|(case, test)| (batch(case), test.id.clone()))
            .into_group_map();
        for (case, test) in own {
            case.setup.args = batches[&batch(case)]
                .iter()
                .cloned()
                .sorted_by_key(|id| suite.position(id))
                .collect();
            case.setup.start = code[usize::from(case.hidden)].clone();
            case.check = Check::Suite(SuiteTest {
                visible_files: Arc::clone(&visible_files),
                ..test
            });
        }
    }
}

/// Without a `[language]` table, the suites say which languages an exercise is for.
pub fn add_needs(suites: &[Suite], languages: &mut Vec<Language>, are_listed: bool) {
    if !are_listed && !suites.is_empty() {
        languages.retain(|language| suites.iter().any(|suite| suite.language == language.name));
    }
    for language in languages {
        for suite in suites
            .iter()
            .filter(|suite| suite.language == language.name)
        {
            language.test_libraries.extend(&suite.found.libraries);
            language
                .packages
                .extend((suite.found.framework == Framework::Pytest).then(|| "pytest".to_owned()));
        }
        language.packages = language.packages.iter().cloned().unique().collect();
    }
}

impl Suite {
    fn position(&self, id: &str) -> Option<usize> {
        self.found.tests.iter().position(|test| test.id == id)
    }

    /// With blanks in place of each method that no `wanted` test has.
    fn files_with(&self, is_wanted: impl Fn(&Test) -> bool) -> Vec<File> {
        let (wanted, others): (Vec<&Test>, Vec<&Test>) =
            self.found.tests.iter().partition(|test| is_wanted(test));
        let is_kept = |other: &&&Test| wanted.iter().any(|test| test.parts == other.parts);
        let gone = others
            .iter()
            .filter(|other| !is_kept(other))
            .flat_map(|test| &test.parts)
            .collect_vec();
        let edited = |(index, file): (usize, &File)| {
            let here = gone
                .iter()
                .copied()
                .chain(&self.found.disabling)
                .filter(|(own, _)| *own == index);
            let mut text = blanked(&file.text(), here.map(|(_, range)| range.clone()));
            // A Python class can't be left without a body.
            for (_, range) in gone
                .iter()
                .filter(|(own, _)| *own == index && self.found.framework >= Framework::Unittest)
            {
                let original = &file.text()[range.clone()];
                let start = range.start + original.len() - original.trim_start().len();
                text.replace_range(start..start + 3, "...");
            }
            File::new(&file.path, text)
        };
        self.files.iter().enumerate().map(edited).collect()
    }

    fn code(&self, files: &[File]) -> Start {
        Start::Suite(Arc::new(SuiteCode {
            framework: self.found.framework,
            files: files
                .iter()
                .map(|file| File::new(file_name(&file.path), file.bytes.clone()))
                .collect(),
            owners: self
                .found
                .tests
                .iter()
                .map(|test| (test.id.clone(), test.owner.clone()))
                .collect(),
        }))
    }
}
