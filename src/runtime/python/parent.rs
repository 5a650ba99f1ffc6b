//! How an interpreter that forks is started, and asked for a fork.

use std::path::Path;

use crate::model::{Fault, Limits, Setup};
use crate::runtime::new_process;
use crate::runtime::tools::Tools;
use crate::sandbox::{self, Command};

pub fn can_fork(tools: &Tools) -> bool {
    let language = tools.language();
    tools.keeps_processes
        && language.fork_script.is_some()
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
    let script = tools.language().fork_script.as_deref().unwrap_or_default();
    let script = tools.support()?.join(script).display().to_string();
    let setup = Setup {
        args,
        limits,
        ..Setup::default()
    };
    let mut command = new_process::command(tools, folder, &script, &setup, false)?;
    command.limits = halved(command.limits);
    Ok(command)
}

/// Whatever ends well within these is far from any limit in a new process.
pub fn halved(limits: sandbox::Limits) -> sandbox::Limits {
    sandbox::Limits {
        cpu: limits.cpu / 2,
        wall: limits.wall / 2,
        memory: limits.memory / 2,
        ..limits
    }
}

/// The number of variables that may differ from the parent's, these, and the arguments.
pub fn request(command: &Command, setup: &Setup) -> Vec<u8> {
    let may_differ = |name: &str| name.starts_with("TESTAT_") || name == "PYTHONUNBUFFERED";
    let variables = command.env.iter().filter(|(name, _)| may_differ(name));
    let variables = variables.map(|(name, value)| format!("{name}={}", value.display()));
    let variables: Vec<String> = variables.collect();
    let count = [variables.len().to_string()];
    [&count[..], &variables, &setup.args]
        .concat()
        .join("\0")
        .into()
}
