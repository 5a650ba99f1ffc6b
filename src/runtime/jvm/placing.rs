//! Puts each file of a suite into its own package, unless the student's classes can't be seen from there.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use lazy_regex::regex;

use super::layout::folder_of;
use super::workbench::Workbench;
use crate::model::{File, Syntax};
use crate::source::{Outline, outline};
use crate::text::{file_name, file_stem, split_folder};

/// A student's own class `Test` or `Assert` would come before one that is imported with `*`.
const WELL_KNOWN: [(&str, &str); 4] = [
    ("org.junit", "Test Assert Assume Before After Rule"),
    (
        "org.junit.jupiter.api",
        "Test Assertions Assumptions Order Tag Timeout",
    ),
    ("org.hamcrest", "MatcherAssert CoreMatchers"),
    ("org.assertj.core.api", "Assertions"),
];

/// Each line stays where it was.
pub fn placed(bench: &Workbench, sources: &[File]) -> Vec<File> {
    let outlines = sources
        .iter()
        .map(|file| outline(Some(Syntax::Java), &file.text()));
    let outlines = outlines.collect_vec();
    let is_the_suites = |name: &str| outlines.iter().any(|outline| outline.defines(name));
    let classes = bench
        .classes
        .iter()
        .map(|class| (file_stem(&class.path), split_folder(&class.path).0));
    let folders_by_class = classes
        .filter(|(name, _)| !is_the_suites(name))
        .into_group_map();

    // Files that share a package move together, so that they still see each other.
    let mut moves = BTreeMap::new();
    for (file, outline) in sources.iter().zip(&outlines) {
        let unseen = out_of_sight(&file.text(), outline, &folders_by_class).join(" ");
        if !unseen.is_empty() {
            moves
                .entry(&outline.package)
                .or_insert_with(|| bench.home_of(&unseen));
        }
    }
    let mut renamings = Vec::new();
    for outline in outlines.iter().filter(|own| !own.package.is_empty()) {
        if let Some((folder, _)) = moves.get(&outline.package) {
            renamings.extend(outline.definitions.iter().map(|class| {
                let old = format!("{}.{}", outline.package, class.name);
                (old, format!("{}{}", folder.replace('/', "."), class.name))
            }));
        }
    }

    let mut files = Vec::new();
    for (file, outline) in sources.iter().zip(&outlines) {
        let package = &outline.package;
        let own_place = || match package.is_empty() {
            true => Default::default(),
            false => (folder_of(package), format!("package {package}; ")),
        };
        let (folder, header) = moves.get(package).cloned().unwrap_or_else(own_place);
        let mut text = regex!(r"(?m)^[ \t]*package[ \t]+[\w.]+[ \t]*;")
            .replace(&file.text(), "")
            .into_owned();
        for (old, new) in &renamings {
            // A class that is in no package can't be imported, and need not be.
            text = text
                .replace(&format!("import {old};"), &import_of(new))
                .replace(old, new);
        }
        let imports = well_known_imports(&text);
        let path = format!("{folder}{}", file_name(&file.path));
        files.push(File::new(path, format!("{header}{imports}{text}")));
    }
    files
}

/// The student's classes that a file names, and that are neither in its package nor in one that it imports.
fn out_of_sight<'a>(
    text: &str,
    file: &'a Outline,
    folders_by_class: &HashMap<&str, Vec<&str>>,
) -> Vec<&'a str> {
    let can_see = |folder: &&str| {
        let is_named = !folder.is_empty() && text.contains(&folder.replace('/', "."));
        is_named || *folder == folder_of(&file.package)
    };
    let means_a_library = |name: &str| {
        let mut imports = file.imports.iter().map(|import| &import.path);
        name == "Test"
            || imports.any(|path| path.starts_with("java") && path.ends_with(&format!(".{name}")))
    };
    let is_out_of_sight = |name: &&str| {
        let folders = folders_by_class.get(name);
        folders.is_some_and(|folders| !folders.iter().any(can_see)) && !means_a_library(name)
    };
    file.uses
        .iter()
        .map(String::as_str)
        .filter(is_out_of_sight)
        .collect()
}

fn import_of(class: &str) -> String {
    match class.contains('.') {
        true => format!("import {class};"),
        false => String::new(),
    }
}

fn well_known_imports(text: &str) -> String {
    let is_opened = |package: &str| text.contains(&format!("import {package}.*;"));
    let known = WELL_KNOWN.iter().filter(|(package, _)| is_opened(package));
    let known =
        known.flat_map(|(package, names)| names.split(' ').map(move |name| (package, name)));
    known
        .filter(|(_, name)| !text.contains(&format!(".{name};")))
        .unique_by(|(_, name)| *name)
        .map(|(package, name)| format!("import {package}.{name}; "))
        .join("")
}
