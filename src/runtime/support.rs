//! The folder `{support}`: testat's own code that runs with a student's, to seed its randomness.

use std::path::{Path, PathBuf};

use super::files::write_files;
use crate::model::{Fault, File, Language, Limits};
use crate::sandbox::{Command, End, Level, PrivateFolder, Sandbox, Workdir, private_folder};
use crate::toolchain::{Placeholders, Toolchain};

pub type Provider = fn(&Toolchain) -> Result<Support, Fault>;

pub enum Support {
    Cached(PathBuf),
    Temporary(PrivateFolder),
}

impl Support {
    /// Writes `files` into a new folder, and runs the command `prepare` there.
    pub fn provide(
        toolchain: &Toolchain,
        files: &[File],
        prepare: &[String],
    ) -> Result<Self, Fault> {
        let language = &toolchain.language;
        let folder = private_folder("support")?;
        write_files(folder.path(), files)?;
        if !prepare.is_empty() {
            let workdir = Workdir::Kept(folder.path().to_owned());
            let placeholders = Placeholders::new(language);
            let command = toolchain.command(prepare, &placeholders, workdir, Limits::COMPILER);
            run_to_success(&command, language)?;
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
pub fn run_to_success(command: &Command, language: &Language) -> Result<(), Fault> {
    let outcome = Sandbox::new(Level::None)?.spawn(command)?.run_out()?;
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

/// Whether `path` can stand in a list such as Java's class path or `PYTHONPATH`.
pub fn fits_a_list(path: &Path) -> bool {
    path.to_str().is_some() && std::env::join_paths([path]).is_ok()
}
