//! Lays a course's tests into the student's folder, and tells `testat_suites.py` what it needs to know of them.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::model::{Doctest, File, Language, SuiteCode, Syntax};
use crate::runtime::sources::{Sources, Surroundings};
use crate::source::{
    Import, Outline, doctest_code, folders_around, is_installed, outline, relative_path,
};
use crate::text::{file_name, file_stem, split_folder};

/// The files in which pytest looks for settings, in its order, each with what it has to hold.
const SETTINGS: [(&str, &str); 4] = [
    ("pytest.ini", ""),
    ("pyproject.toml", "[tool.pytest"),
    ("tox.ini", "[pytest]"),
    ("setup.cfg", "[tool:pytest]"),
];

/// What the plan has for a suite, on top of what it has for calls.
pub fn plan(
    suite: &SuiteCode,
    sources: &Sources,
    surroundings: &Surroundings,
    language: &Language,
) -> Value {
    let doctests = doctests_for(suite, sources);
    let course = course_files(suite, sources);
    let examples = doctests.iter().map(|own| doctest_code(&own.text));
    let texts = course.iter().map(|file| file.text().into_owned());
    let outlines = texts
        .chain(examples)
        .map(|text| outline(Some(Syntax::Python), &text));
    let mut outlines = outlines.collect_vec();
    let templates = doctests.iter().filter(|own| own.is_template);
    outlines.extend(templates.map(|template| {
        let examples = outline(Some(Syntax::Python), &doctest_code(&template.text));
        let imports = vec![Import::of(file_stem(&template.path))];
        Outline {
            imports,
            ..(*examples).clone()
        }
        .into()
    }));
    let outlines = outlines.iter().map(|outline| &**outline).collect_vec();
    let imports = outlines.iter().flat_map(|outline| &outline.imports);
    json!({
        "framework": suite.framework,
        "course": course.iter().map(|file| &file.path).collect_vec(),
        "test-files": suite.test_files,
        "doctests": doctests,
        "top": format!("{}.", relative_path(&surroundings.start_in, "")),
        "imports": imports.map(Import::package).unique().collect_vec(),
        "folders-of-tests": folders_of_tests(&outlines, sources),
        "other-names": other_names(&outlines, sources, language),
        "packages": language.packages,
        "settings": settings(suite, language),
    })
}

/// The suite's sources, and then those of `others` that can't get in their way.
pub fn files(suite: &SuiteCode, sources: &Sources, start_in: &str, others: Vec<File>) -> Vec<File> {
    let placed = |file: &File| File::new(format!("{start_in}{}", file.path), file.bytes.clone());
    let mut files = course_files(suite, sources)
        .iter()
        .map(placed)
        .collect_vec();
    let folders = files.iter().flat_map(|file| folders_around(&file.path));
    let folders = folders
        .filter(|folder| folder.len() > start_in.len())
        .collect_vec();
    // It would decide how the framework imports the course's tests.
    let makes_tests_a_package = |file: &File| {
        let (folder, name) = split_folder(&file.path);
        name == "__init__.py"
            && folders.contains(&folder)
            && !sources.files().any(|own| file.path.ends_with(&own.path))
    };
    let others = others
        .into_iter()
        .filter(|file| !makes_tests_a_package(file))
        .collect_vec();
    files.extend(others);
    files
}

/// A file that may be a template is none for a student who has no version of it.
fn doctests_for(suite: &SuiteCode, sources: &Sources) -> Vec<Doctest> {
    let has_a_version_of = |template: &Doctest| {
        let original = outline(Some(Syntax::Python), &template.text);
        sources.own.iter().any(|file| {
            let own = outline(Some(Syntax::Python), &file.text());
            let mut functions = original.definitions.iter().filter(|it| !it.is_variable());
            file_name(&file.path) == file_name(&template.path)
                || functions.any(|it| own.defines(&it.name))
        })
    };
    let decided = |doctest: &Doctest| Doctest {
        is_template: doctest.is_template
            && (!doctest.may_be_only_tests || has_a_version_of(doctest)),
        ..doctest.clone()
    };
    suite.doctests.iter().map(decided).collect()
}

fn course_files(suite: &SuiteCode, sources: &Sources) -> Vec<File> {
    let decided = doctests_for(suite, sources)
        .into_iter()
        .zip(&suite.doctests);
    let no_templates = decided.filter(|(now, before)| before.is_template && !now.is_template);
    let no_templates = no_templates.map(|(own, _)| File::new(own.path, own.text));
    suite.sources.iter().cloned().chain(no_templates).collect()
}

/// Those from which the imports in the course's code lead to a file of the program.
fn folders_of_tests<'a>(outlines: &[&Outline], sources: &'a Sources) -> Vec<&'a str> {
    let provided = sources
        .provided
        .iter()
        .map(|file| outline(Some(Syntax::Python), &file.text()));
    let provided = provided.collect_vec();
    let of_course = outlines
        .iter()
        .copied()
        .chain(provided.iter().map(|own| &**own));
    let imports = of_course.flat_map(|own| &own.imports);
    let modules = imports
        .map(|import| import.path.replace('.', "/"))
        .unique()
        .collect_vec();
    // The tests may also load a module by a name in a string.
    let is_called_there = |folder: &str| {
        sources
            .called
            .iter()
            .any(|path| split_folder(path).0 == folder)
    };
    let leads_to_a_file = |folder: &str| {
        let mut paths = sources
            .files()
            .filter_map(|file| file.path.strip_prefix(folder));
        paths.any(|path| {
            let mut rests = modules
                .iter()
                .filter_map(|module| path.strip_prefix(module));
            rests.any(|rest| rest == ".py" || rest.starts_with('/'))
        })
    };
    let is_provided_there = |folder: &str| {
        sources
            .provided
            .iter()
            .any(|file| split_folder(&file.path).0 == folder)
    };
    let folders = sources.search_folders.iter().map(String::as_str);
    let mut found = folders
        .clone()
        .filter(|folder| leads_to_a_file(folder) || is_provided_there(folder))
        .collect_vec();
    if found.is_empty() {
        found.extend(folders.filter(|folder| is_called_there(folder)));
    }
    found
}

fn settings<'a>(suite: &'a SuiteCode, language: &'a Language) -> Option<&'a str> {
    SETTINGS.iter().find_map(|(name, section)| {
        let mut of_course = suite.data.iter().chain(&language.provided);
        let found =
            of_course.find(|file| file_name(&file.path) == *name && file.text().contains(section));
        found.map(|file| file.path.as_str())
    })
}

/// For modules that the tests import, the student's file that is meant if Python finds none.
fn other_names<'a>(
    outlines: &[&Outline],
    sources: &'a Sources,
    language: &Language,
) -> BTreeMap<String, &'a str> {
    let imports = || outlines.iter().flat_map(|outline| &outline.imports);
    let is_imported = |file: &File| {
        let mut parts = imports().flat_map(|import| import.path.split('.'));
        parts.any(|part| part == file_stem(&file.path))
    };
    let called = sources
        .own
        .iter()
        .filter(|file| sources.called.contains(&file.path));
    let only = called
        .exactly_one()
        .ok()
        .or(sources.own.iter().exactly_one().ok());
    let renamed = only.filter(|file| !is_imported(file));

    let mut names = BTreeMap::new();
    for tests in outlines {
        for import in &tests.imports {
            let package = import.package();
            if package.is_empty() || is_installed(package, language) {
                continue;
            }
            let inner = import
                .names
                .iter()
                .map(|name| format!("{}.{name}", import.path));
            let modules = inner.chain([import.path.clone()]).collect_vec();
            let in_no_package = modules.into_iter().filter_map(|module| {
                let (_, name) = module.rsplit_once('.')?;
                let file = sources
                    .own
                    .iter()
                    .find(|file| file_stem(&file.path) == name)?;
                Some((module, file.path.as_str()))
            });
            let in_no_package = in_no_package.collect_vec();
            let fits =
                |file: &&File| in_no_package.is_empty() && has_what_is_wanted(file, import, tests);
            names.extend(
                renamed
                    .filter(fits)
                    .map(|file| (import.path.clone(), file.path.as_str())),
            );
            names.extend(in_no_package);
        }
    }
    names
}

fn has_what_is_wanted(file: &File, import: &Import, tests: &Outline) -> bool {
    let own = outline(Some(Syntax::Python), &file.text());
    match import.names.is_empty() {
        true => tests
            .uses
            .iter()
            .chain(&tests.members)
            .any(|name| own.defines(name)),
        false => import.names.iter().any(|name| own.defines(name)),
    }
}
