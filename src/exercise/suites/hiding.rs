//! Cuts the hidden tests out of a suite that also has visible ones.

use std::collections::HashSet;

use itertools::Itertools;

use super::classes::Part;
use super::files::SuiteFile;
use super::source::SuiteSource;
use crate::model::{ID_SEPARATOR, ListedTest};
use crate::text::file_stem;

pub struct Cuts {
    pub parts: Vec<Part>,
    /// The ids of the hidden tests whose code has to stay.
    pub uncut: Vec<String>,
}

pub fn cuts(source: &SuiteSource, hidden: &[&ListedTest], visible: &[&ListedTest]) -> Cuts {
    let needed: HashSet<&Part> = visible
        .iter()
        .flat_map(|test| source.parts_of(test))
        .collect();
    let homes = |tests: &[&ListedTest]| -> HashSet<String> {
        tests
            .iter()
            .flat_map(|test| homes_of(test, source))
            .collect()
    };
    let [of_hidden, of_visible] = [hidden, visible].map(homes);
    let is_all_hidden = |own: &&SuiteFile| {
        let path = &own.file.path;
        of_hidden.contains(path) && !of_visible.contains(path) && !is_named_by_others(own, source)
    };
    let whole_files = source.files.iter().filter(is_all_hidden).collect_vec();
    let whole = |own: &&SuiteFile| Part {
        file: own.file.path.clone(),
        range: 0..own.file.bytes.len(),
        filling: String::new(),
    };
    let mut parts = whole_files.iter().map(whole).collect_vec();
    let mut uncut = Vec::new();
    for test in hidden {
        let own = source.parts_of(test);
        let has_own_code = !own.is_empty() && own.iter().all(|part| !needed.contains(part));
        let goes_with_its_files = || {
            let is_gone = |home: &String| whole_files.iter().any(|own| own.file.path == *home);
            let homes = homes_of(test, source);
            !homes.is_empty() && homes.iter().all(is_gone)
        };
        if has_own_code {
            parts.extend(own.into_iter().cloned());
        } else if !goes_with_its_files() {
            uncut.push(test.id.clone());
        }
    }
    Cuts { parts, uncut }
}

/// The file in which the test is found, and the one in which its method stands.
fn homes_of(test: &ListedTest, source: &SuiteSource) -> Vec<String> {
    let first = test.id.split(ID_SEPARATOR).next().unwrap_or_default();
    let paths = source.files.iter().map(|own| &own.file.path);
    let found_in = paths.filter(|path| *path == first || file_stem(path) == first);
    let stands_in = source.parts_of(test).into_iter().map(|part| &part.file);
    found_in.chain(stands_in).cloned().collect()
}

fn is_named_by_others(own: &SuiteFile, source: &SuiteSource) -> bool {
    let stem = file_stem(&own.file.path);
    let mut others = source
        .files
        .iter()
        .filter(|other| other.file.path != own.file.path);
    others
        .any(|other| source.language.is_source(&other.written) && other.file.text().contains(stem))
}
