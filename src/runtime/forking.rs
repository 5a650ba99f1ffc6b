//! What holds for every run that a kept process starts, in whatever language.

use std::path::Path;

use super::build::Stage;
use super::executor::{Attempt, Request};
use super::launch::Launch;
use crate::model::{Ending, Fault, Language, Run};
use crate::sandbox::{Command, Limits};

/// `fork` gets the run's command, and the folder of the code. It gives `None` if there is no process to fork from.
pub fn attempt(
    stage: &Stage,
    request: &Request,
    fork: impl FnOnce(&Command, &Path) -> Result<Option<Run>, Fault>,
) -> Result<Attempt, Fault> {
    let mut launch = Launch::prepare(stage, request)?;
    launch.command.limits = halved(launch.command.limits);
    let folder = launch.folder.clone();
    let run = launch.run(|command| {
        let run = fork(command, &folder)?;
        Ok(Run {
            forked: run.is_some(),
            ..run.unwrap_or_default()
        })
    })?;
    Ok(match doubt(&run, stage.tools.language()) {
        Some(reason) => Attempt::InDoubt(reason),
        None => Attempt::Ran(Box::new(run)),
    })
}

/// Whatever ends well within these is far from any limit in a new process.
pub fn halved(limits: Limits) -> Limits {
    Limits {
        cpu: limits.cpu / 2,
        wall: limits.wall / 2,
        memory: limits.memory / 2,
        ..limits
    }
}

/// The reason why `run` might have gone otherwise in a new process, if there is one.
fn doubt(run: &Run, language: &Language) -> Option<&'static str> {
    let trouble = language.host_trouble.as_ref();
    if !run.forked {
        Some("no process could be kept for it")
    } else if !matches!(run.ending, Ending::Exited(_) | Ending::Waiting) {
        Some("it was killed, or went over half of a limit")
    } else if run.waiting_was_guessed {
        Some("it could not be seen to wait for input")
    } else if run.ending.is_failure() && trouble.is_some_and(|signs| signs.is_match(&run.stderr)) {
        Some("this computer may have refused it something")
    } else {
        None
    }
}
