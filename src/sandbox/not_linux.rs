//! Stands in for the `linux` module on hosts that have only the level `none`.

use super::policy::Policy;
use super::tree::Stdio;
use super::{Command, Error, Process};

#[derive(Clone, Debug, Default)]
pub struct Keepers {}

pub enum Forker {}

impl Forker {
    pub fn start(_: &Policy, _: &Keepers, _: &Command) -> Result<Option<Forker>, Error> {
        Ok(None)
    }

    pub fn start_spawner(_: &Policy, _: &Keepers, _: &Command) -> Result<Option<Forker>, Error> {
        Ok(None)
    }

    pub fn is_ready(&self) -> bool {
        match *self {}
    }

    pub fn fork(&self, _: &[u8], _: &Command) -> Result<Process, Error> {
        match *self {}
    }
}

pub fn run_helper_if_asked() {}

pub fn is_usable() -> bool {
    false
}

pub fn fixes_addresses() -> bool {
    false
}

pub fn landlock_covers_signals() -> bool {
    false
}

pub fn start(policy: &Policy, _: &Keepers, _: &Command, _: Stdio) -> Result<Process, Error> {
    Err(unavailable(policy))
}

pub fn probe(policy: &Policy, _: &Keepers) -> Result<(), Error> {
    Err(unavailable(policy))
}

fn unavailable(policy: &Policy) -> Error {
    let step = format!("set up the sandbox level {}", policy.level);
    Error::new(step, "it needs Linux on x86-64 or ARM64")
}

pub fn has_landlock() -> bool {
    false
}
