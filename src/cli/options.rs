//! The options that all commands share.

use std::path::Path;

use clap::{Args, ValueEnum};

use super::exit::{Failure, tell};
use crate::model::{Case, Exercise};
use crate::sandbox::{Level, Sandbox};
use crate::text::nearest;
use crate::words::Lang;
use crate::{exercise, intake};

#[derive(Args)]
#[command(next_help_heading = "Shared options")]
pub struct Options {
    /// The seed for `run` and for judged cases; fixed expected output keeps its own
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// How programs are kept apart from this computer
    #[arg(long, global = true, value_name = "LEVEL", default_value = "auto")]
    pub sandbox: SandboxChoice,
    /// Start a new process for every case, and use no cache
    #[arg(long, global = true)]
    pub fresh: bool,
    /// The language of messages for students [default: from the locale]
    #[arg(long, global = true)]
    lang: Option<Lang>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum SandboxChoice {
    Auto,
    Namespaces,
    Landlock,
    None,
}

impl SandboxChoice {
    pub fn level(self) -> Option<Level> {
        match self {
            Self::Auto => None,
            Self::Namespaces => Some(Level::Namespaces),
            Self::Landlock => Some(Level::Landlock),
            Self::None => Some(Level::None),
        }
    }
}

/// Whose code is about to run.
#[derive(PartialEq)]
pub enum Author {
    User,
    Strangers,
}

impl Options {
    pub fn lang(&self) -> Lang {
        self.lang.unwrap_or_else(|| {
            let mut locales = ["LC_ALL", "LC_MESSAGES", "LANG"]
                .into_iter()
                .filter_map(|name| std::env::var(name).ok());
            let is_german = locales
                .find(|locale| !locale.is_empty())
                .is_some_and(|locale| locale.starts_with("de"));
            if is_german { Lang::De } else { Lang::En }
        })
    }

    pub fn exercise(&self, source: &Path) -> Result<Exercise, Failure> {
        let name = source.to_string_lossy();
        if intake::has_archive_name(&name) && source.is_file() {
            return Err(Failure::wrong_call(format!(
                "{name}: the exercise comes first, and is a folder or a TOML file; unpack it if it is in this archive"
            )));
        }
        if exercise::bundled_names().contains(&&*name)
            && source.join(exercise::EXERCISE_FILE).exists()
        {
            tell(
                "warning",
                &format!("`{name}` is the bundled exercise; write ./{name} for the folder here"),
            );
        }
        let mut exercise = exercise::load(source)?;
        if let Some(seed) = self.seed {
            exercise.reseed(seed);
        }
        Ok(exercise)
    }

    /// `secrets` are the files and folders that programs must not see.
    pub fn sandbox(&self, author: Author, secrets: &[&Path]) -> Result<Sandbox, Failure> {
        let sandbox = match self.sandbox.level() {
            None => Sandbox::best(),
            Some(level) => Sandbox::new(level).map_err(|error| {
                Failure::harness(format!("sandbox level {level} does not work here: {error}"))
            })?,
        };
        if self.sandbox == SandboxChoice::Auto && sandbox.level() == Level::None {
            if author == Author::Strangers {
                return Err(Failure::harness(
                    "no sandbox works here, so students' programs could read and change your files; \
                     `testat doctor` says how to get one, and `--sandbox none` grades without",
                ));
            }
            tell("testat", &self.lang().say("notice-no-sandbox", ()));
        }
        Ok(sandbox.hiding(secrets))
    }
}

pub fn find_case<'a>(exercise: &'a Exercise, name: &str) -> Result<&'a Case, Failure> {
    exercise
        .cases
        .iter()
        .find(|case| case.name == name)
        .ok_or_else(|| {
            let nearest = nearest(name, exercise.cases.iter().map(|case| case.name.as_str()))
                .unwrap_or_default();
            Failure::wrong_call(format!(
                "{} has no case `{name}`; the nearest is `{nearest}`",
                exercise.name
            ))
        })
}
