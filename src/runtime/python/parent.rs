//! How an interpreter that forks is started, and asked for a fork.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::model::{Fault, Limits, Setup};
use crate::runtime::forking::halved;
use crate::runtime::new_process;
use crate::runtime::tools::Tools;
use crate::sandbox::{Command, Forker};

/// The language's `prepare` compiles it.
const FORK_SCRIPT: &str = "testat_forks.pyc";

/// Idle interpreters that serve one program after the other. None of them ever holds a student's code or a test.
#[derive(Default)]
pub struct SharedParents(Mutex<Vec<(Forker, Limits)>>);

impl SharedParents {
    /// One that was started under limits which fit these.
    pub fn take(&self, limits: &Limits) -> Option<Forker> {
        let mut idle = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut fitting = idle.extract_if(.., |(_, own)| have_same_room(own, limits));
        fitting.next().map(|(parent, _)| parent)
    }

    pub fn give_back(&self, parent: Forker, limits: Limits) {
        if parent.is_ready() {
            let mut idle = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            idle.push((parent, limits));
        }
    }
}

/// Whether they agree in the limits that hold for a parent and all its forks.
pub fn have_same_room(one: &Limits, other: &Limits) -> bool {
    (one.memory, one.scratch, one.processes) == (other.memory, other.scratch, other.processes)
}

pub fn can_fork(tools: &Tools) -> bool {
    let language = tools.language();
    tools.keeps_processes
        && !language.has_own_commands
        && language.run_flags.is_empty()
        && language.env.keys().eq(["PYTHONHASHSEED", "PYTHONPATH"])
}

/// Starts our script as the language would start a program in `folder`.
pub fn parent_command(
    tools: &Tools,
    folder: &Path,
    args: Vec<String>,
    limits: Limits,
) -> Result<Command, Fault> {
    let script = tools.support()?.join(FORK_SCRIPT).display().to_string();
    let setup = Setup {
        args,
        limits,
        ..Setup::default()
    };
    let mut command = new_process::command(tools, folder, &script, &setup, false)?;
    command.limits = halved(command.limits);
    Ok(command)
}

/// The number of variables that may differ from the parent's, these, and the arguments.
pub fn request(command: &Command, setup: &Setup) -> Vec<u8> {
    let may_differ = |name: &str| name.starts_with("TESTAT_") || name == "PYTHONUNBUFFERED";
    let variables = command.env.iter().filter(|(name, _)| may_differ(name));
    let variables = variables.map(|(name, value)| format!("{name}={}", value.display()));
    let folder = Some(&command.start_in).filter(|folder| !folder.is_empty());
    let folder = folder.map(|folder| format!("TESTAT_START_IN={folder}"));
    let variables: Vec<String> = variables.chain(folder).collect();
    let count = [variables.len().to_string()];
    [&count[..], &variables, &setup.args]
        .concat()
        .join("\0")
        .into()
}
