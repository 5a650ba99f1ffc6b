//! Fills in the `{placeholders}` of a language's commands. No shell is involved.

use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::model::{Language, MIB};

const LISTS: [&str; 3] = ["{sources}", "{flags}", "{run-flags}"];
const VALUES: [&str; 5] = [
    "{main}",
    "{main-folder}",
    "{build}",
    "{program}",
    "{memory-mib}",
];
static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{[a-z-]+\}").expect("a valid pattern"));

pub struct Placeholders<'a> {
    pub sources: &'a [String],
    /// A path; in Java's `run`, the name of a class.
    pub main: &'a str,
    pub build: &'a Path,
    pub memory: u64,
}

impl Placeholders<'_> {
    pub fn fill(&self, template: &[String], language: &Language) -> Vec<String> {
        let expand = |argument: &String| match argument.as_str() {
            "{sources}" => self.sources.to_vec(),
            "{flags}" => language.flags.clone(),
            "{run-flags}" => language.run_flags.clone(),
            // One pass, so that a placeholder in a student's file name stays text.
            text => vec![
                PLACEHOLDER
                    .replace_all(text, |found: &Captures| self.value(&found[0]))
                    .into_owned(),
            ],
        };
        template.iter().flat_map(expand).collect()
    }

    fn value(&self, placeholder: &str) -> String {
        let program = format!("testat-program{}", std::env::consts::EXE_SUFFIX);
        match placeholder {
            "{main}" => self.main.to_owned(),
            "{main-folder}" => Path::new(self.main)
                .parent()
                .unwrap_or(self.build)
                .display()
                .to_string(),
            "{build}" => self.build.display().to_string(),
            "{program}" => self.build.join(program).display().to_string(),
            "{memory-mib}" => self.memory.div_ceil(MIB).to_string(),
            other => other.to_owned(),
        }
    }
}

pub fn check_placeholders(argument: &str) -> Result<(), String> {
    match PLACEHOLDER
        .find_iter(argument)
        .map(|found| found.as_str())
        .find(|name| !VALUES.contains(name))
    {
        None => Ok(()),
        Some(_) if LISTS.contains(&argument) => Ok(()),
        Some(name) if LISTS.contains(&name) => Err(format!(
            "{name} is a list, and must be an argument by itself"
        )),
        Some(name) => Err(format!(
            "{name} is none of {}, {}",
            LISTS.join(", "),
            VALUES.join(", ")
        )),
    }
}
