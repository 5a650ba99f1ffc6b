//! The folder `{support}`: testat's own code that runs with a student's, to seed its randomness.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::build::write_files;
use super::java;
use crate::model::{Fault, Language, Limits};
use crate::sandbox::{Command, End, Level, Outcome, Sandbox, Until, Workdir, private_folder};
use crate::toolchain::{Placeholders, Toolchain, support_files};

pub enum Support {
    Cached(PathBuf),
    Temporary(TempDir),
}

impl Support {
    pub fn provide(toolchain: &Toolchain) -> Result<Self, Fault> {
        let language = &toolchain.language;
        if language.is_java() {
            return java::provide_host(toolchain);
        }
        let folder = private_folder("support")?;
        write_files(folder.path(), &support_files(language))?;
        if !language.prepare.is_empty() {
            let workdir = Workdir::Kept(folder.path().to_owned());
            run_to_success(
                &toolchain.command(
                    &language.prepare,
                    &Placeholders::new(language),
                    workdir,
                    Limits::COMPILER,
                ),
                language,
            )?;
        }
        Ok(Self::Temporary(folder))
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Cached(path) => path,
            Self::Temporary(folder) => folder.path(),
        }
    }
}

/// For a tool that works on testat's own code, which needs no more than limits.
pub(super) fn run_to_success(command: &Command, language: &Language) -> Result<(), Fault> {
    let outcome = run_to_end(&Sandbox::new(Level::None)?, command)?;
    if outcome.end == End::Exited(0) {
        return Ok(());
    }
    let log = String::from_utf8_lossy(&[outcome.stderr, outcome.stdout].concat()).into_owned();
    let cause = log
        .lines()
        .find(|line| line.contains("rror"))
        .or(log.lines().next())
        .unwrap_or("it failed");
    Err(Fault(format!(
        "{} does not work ({cause}): {}",
        command.program.display(),
        language.install
    )))
}

pub(super) fn run_to_end(sandbox: &Sandbox, command: &Command) -> Result<Outcome, Fault> {
    let mut process = sandbox.spawn(command)?;
    process.close_input();
    process.wait(Until::End)?;
    Ok(process.finish()?)
}
