//! Stands in for the `linux` module on hosts that have only the level `none`.

use super::tree::Stdio;
use super::{Command, Error, Process, Sandbox};

#[derive(Clone, Debug, Default)]
pub struct Keepers {}

pub fn run_helper_if_asked() {}

pub fn is_usable() -> bool {
    false
}

pub fn landlock_covers_signals() -> bool {
    false
}

pub fn start(sandbox: &Sandbox, _: &Command, _: Stdio) -> Result<Process, Error> {
    Err(unavailable(sandbox))
}

pub fn probe(sandbox: &Sandbox) -> Result<(), Error> {
    Err(unavailable(sandbox))
}

fn unavailable(sandbox: &Sandbox) -> Error {
    let step = format!("set up the sandbox level {}", sandbox.level);
    Error::new(step, "it needs Linux on x86-64 or ARM64")
}
