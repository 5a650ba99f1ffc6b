//! The architecture, as a test.

use regex::Regex;
use walkdir::WalkDir;

use crate::support::repo;

/// A module may use only those in later rows.
const LAYERS: &[&[&str]] = &[
    &["cli"],
    &["author"],
    &["engine"],
    &["report"],
    &["judge"],
    &["runner", "store"],
    &["exercise"],
    &["rules"],
    &["intake", "toolchain", "compare"],
    &["words", "document"],
    &["model"],
    &["sandbox", "text"],
];

fn row(module: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&module))
}

fn sources() -> impl Iterator<Item = (String, String, String)> {
    let files = WalkDir::new(repo("src"))
        .min_depth(2)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    files
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .map(|path| {
            let module = path
                .strip_prefix(repo("src"))
                .unwrap()
                .iter()
                .next()
                .unwrap();
            (
                module.to_str().unwrap().to_owned(),
                path.display().to_string(),
                std::fs::read_to_string(&path).unwrap(),
            )
        })
}

#[test]
fn a_module_uses_only_those_below_it() {
    let import = Regex::new(r"crate::(\w+|\{[^}]*\})").unwrap();
    for (module, path, source) in sources() {
        let own = row(&module).unwrap_or_else(|| panic!("{module} is in no layer"));
        for found in import.captures_iter(&source) {
            for used in found[1]
                .split(|c: char| !c.is_alphanumeric())
                .filter(|used| *used != module)
            {
                assert!(row(used).is_none_or(|row| row > own), "{path} uses {used}");
            }
        }
    }
}

#[test]
fn only_the_sandbox_starts_processes_or_is_unsafe() {
    let forbidden = Regex::new(r"process::(\{[^}]*)?\bCommand\b|unsafe_code").unwrap();
    for (_, path, source) in sources().filter(|(module, ..)| module != "sandbox") {
        assert!(!forbidden.is_match(&source), "{path}");
    }
}
