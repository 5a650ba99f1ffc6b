//! Which of a Python suite's files hold tests, which hold doctests, and which only help.

use std::collections::HashSet;

use itertools::Itertools;
use lazy_regex::regex_is_match;

use super::files::SuiteFile;
use crate::model::{Doctest, File, ID_SEPARATOR, ListedTest, Syntax};
use crate::source::{doctest_code, is_python_module, outline};
use crate::text::{file_name, file_stem};

#[derive(Default)]
pub struct Roles {
    pub test_files: Vec<String>,
    pub doctests: Vec<Doctest>,
}

/// `guessed` are the tests that the syntax shows.
pub fn roles(files: &[SuiteFile], guessed: &[ListedTest]) -> Roles {
    let imported = imported_names(files);
    let with_tests: HashSet<&str> = guessed
        .iter()
        .filter_map(|test| test.id.split(ID_SEPARATOR).next())
        .collect();
    let shows_tests = |own: &SuiteFile| with_tests.contains(&*own.file.path);
    let is_helper = |own: &SuiteFile| {
        let stem = file_stem(&own.file.path);
        imported.contains(stem) || ["conftest", "__init__"].contains(&stem)
    };
    let (with_examples, modules): (Vec<&SuiteFile>, Vec<&SuiteFile>) = files
        .iter()
        .filter(|own| is_module(&own.file))
        .partition(|own| holds_only_examples(&own.file) && !shows_tests(own) && !is_helper(own));

    // The frameworks go by a file's name, and so does testat unless the exercise has picked the file.
    let choices: [&dyn Fn(&SuiteFile) -> bool; 3] = [
        &|own| {
            is_named_as_test(&own.file) || (own.is_listed && shows_tests(own) && !is_helper(own))
        },
        &|own| shows_tests(own),
        &|own| !is_helper(own) && with_examples.is_empty(),
    ];
    let chosen_by = |is_chosen: &dyn Fn(&SuiteFile) -> bool| {
        let chosen = modules.iter().filter(|own| is_chosen(own));
        Some(chosen.map(|own| own.file.path.clone()).collect_vec())
            .filter(|paths| !paths.is_empty())
    };
    let test_files = choices.into_iter().find_map(chosen_by).unwrap_or_default();

    // Beside other tests, a text with examples may well be the output that one of them expects.
    let is_a_text_of_examples = |own: &&SuiteFile| {
        let is_meant = test_files.is_empty() || own.file.path.ends_with(".doctest");
        is_meant && is_text_with_examples(&own.file)
    };
    let texts = files.iter().filter(is_a_text_of_examples);
    let doctests = with_examples
        .into_iter()
        .chain(texts)
        .map(|own| doctest(&own.file));
    Roles {
        doctests: doctests.collect(),
        test_files,
    }
}

pub fn is_text_with_examples(file: &File) -> bool {
    regex_is_match!(r"(?i)\.(txt|rst|md|doctest)$", &file.path)
        && !doctest_code(&file.text()).is_empty()
}

fn is_module(file: &File) -> bool {
    file.path.ends_with(".py")
}

fn is_named_as_test(file: &File) -> bool {
    regex_is_match!(r"^test.*\.py$|_test\.py$", file_name(&file.path))
}

/// A file with `load_tests` hands its examples to unittest by itself.
fn holds_only_examples(file: &File) -> bool {
    let text = file.text();
    !doctest_code(&text).is_empty() && !outline(Some(Syntax::Python), &text).defines("load_tests")
}

/// Each part of each module that the files import.
fn imported_names(files: &[SuiteFile]) -> HashSet<String> {
    let mut names = HashSet::new();
    for own in files.iter().filter(|own| is_module(&own.file)) {
        let text = own.file.text();
        let code = format!("{text}\n{}", doctest_code(&text));
        for import in &outline(Some(Syntax::Python), &code).imports {
            let parts = import.path.split('.').map(str::to_owned);
            let parts = parts.chain(import.names.iter().cloned());
            names.extend(parts.filter(|part| part != file_stem(&own.file.path)));
        }
    }
    names
}

/// A file whose examples try its own functions would give the same result whatever a student hands in.
fn doctest(file: &File) -> Doctest {
    let text = file.text().into_owned();
    let module = outline(Some(Syntax::Python), &text);
    let examples = outline(Some(Syntax::Python), &doctest_code(&text));
    let tries_its_own = module
        .definitions
        .iter()
        .any(|own| !own.is_variable() && examples.uses.contains(&own.name));
    let imports_other_code = module
        .imports
        .iter()
        .any(|import| !is_python_module(&import.path));
    Doctest {
        path: file.path.clone(),
        is_template: is_module(file) && tries_its_own,
        may_be_only_tests: imports_other_code,
        text,
    }
}
