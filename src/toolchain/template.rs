//! Fills in the `{placeholders}` of a language's commands. No shell is involved.

use std::path::Path;

use lazy_regex::{Captures, Lazy, Regex, lazy_regex};

use crate::model::{Language, MIB};

const LISTS: [&str; 3] = ["{sources}", "{flags}", "{run-flags}"];
const VALUES: [&str; 7] = [
    "{main}",
    "{main-folder}",
    "{build}",
    "{program}",
    "{support}",
    "{path-separator}",
    "{memory-mib}",
];
static PLACEHOLDER: Lazy<Regex> = lazy_regex!(r"\{[a-z-]+\}");

pub struct Placeholders<'a> {
    pub sources: &'a [String],
    pub flags: &'a [String],
    pub run_flags: &'a [String],
    /// A path; in Java's `run`, the name of a class.
    pub main: &'a str,
    pub build: &'a Path,
    pub support: &'a Path,
    pub memory: u64,
}

impl<'a> Placeholders<'a> {
    /// With the language's flags, and all else empty.
    pub fn new(language: &'a Language) -> Self {
        let nowhere = Path::new("");
        Self {
            sources: &[],
            flags: &language.flags,
            run_flags: &language.run_flags,
            main: "",
            build: nowhere,
            support: nowhere,
            memory: 0,
        }
    }

    pub fn fill(&self, template: &[String]) -> Vec<String> {
        let expand = |argument: &String| match argument.as_str() {
            "{sources}" => self.sources.to_vec(),
            "{flags}" => self.flags.to_vec(),
            "{run-flags}" => self.run_flags.to_vec(),
            text => vec![self.fill_text(text)],
        };
        template.iter().flat_map(expand).collect()
    }

    /// In one pass, so that a placeholder in a student's file name stays text.
    pub fn fill_text(&self, text: &str) -> String {
        PLACEHOLDER
            .replace_all(text, |found: &Captures| self.value(&found[0]))
            .into_owned()
    }

    fn value(&self, placeholder: &str) -> String {
        let shown = |path: &Path| path.display().to_string();
        match placeholder {
            "{main}" => self.main.to_owned(),
            "{main-folder}" => shown(Path::new(self.main).parent().unwrap_or(self.build)),
            "{build}" => shown(self.build),
            "{program}" => shown(
                &self
                    .build
                    .join(format!("testat-program{}", std::env::consts::EXE_SUFFIX)),
            ),
            "{support}" => shown(self.support),
            "{path-separator}" => if cfg!(windows) { ";" } else { ":" }.to_owned(),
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
