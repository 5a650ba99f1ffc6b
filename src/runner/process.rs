//! A run in a process of its own.

use std::path::Path;

use bstr::ByteSlice;

use super::Workshop;
use super::build::Build;
use super::session::{Channel, Remains, State};
use crate::model::{Ending, Fault, Language, Setup};
use crate::sandbox::{Command, End, Event, Process, Until, Workdir};
use crate::toolchain::Placeholders;

pub(super) struct ProcessChannel {
    /// `None` once it is finished.
    process: Option<Process>,
    scrubber: Scrubber,
}

impl ProcessChannel {
    pub fn start(
        workshop: &Workshop,
        build: &Build,
        setup: &Setup,
        is_dialogue: bool,
    ) -> Result<Self, Fault> {
        let process = workshop
            .sandbox
            .spawn(&command(workshop, build, setup, is_dialogue)?)?;
        Ok(Self {
            scrubber: Scrubber::new([build.folder()?, workshop.support()?, process.workdir()]),
            process: Some(process),
        })
    }
}

impl Channel for ProcessChannel {
    fn send(&mut self, bytes: &[u8]) {
        self.process
            .iter_mut()
            .for_each(|process| process.send(bytes));
    }

    fn close_input(&mut self) {
        self.process.iter_mut().for_each(Process::close_input);
    }

    fn listen(&mut self) -> Result<(Vec<u8>, State), Fault> {
        let Some(process) = &mut self.process else {
            return Ok((Vec::new(), State::Ended));
        };
        let state = match process.wait(Until::Input)? {
            Event::WantsInput { observed: true } => State::Waiting,
            Event::WantsInput { observed: false } => State::Quiet,
            Event::Ended | Event::Output => State::Ended,
        };
        Ok((self.scrubber.scrub(process.take_stdout()), state))
    }

    fn finish(&mut self) -> Result<Remains, Fault> {
        let outcome = self
            .process
            .take()
            .ok_or(Fault("a run was finished twice".to_owned()))?
            .finish()?;
        Ok(Remains {
            ending: outcome.end.into(),
            stdout: self.scrubber.scrub(outcome.stdout),
            stderr: self.scrubber.scrub(outcome.stderr),
            cpu_ms: outcome.cpu.as_millis() as u64,
        })
    }
}

impl From<End> for Ending {
    fn from(end: End) -> Self {
        match end {
            End::Exited(code) => Self::Exited(code),
            End::Signalled(signal) => Self::Signalled(signal),
            End::Exceeded(limit) => Self::Exceeded(limit),
            End::Stopped => Self::Waiting,
        }
    }
}

pub(super) fn command(
    workshop: &Workshop,
    build: &Build,
    setup: &Setup,
    is_dialogue: bool,
) -> Result<Command, Fault> {
    let language = workshop.language();
    let placeholders = Placeholders {
        main: &build.main,
        build: build.folder()?,
        support: workshop.support()?,
        memory: setup.limits.memory,
        ..Placeholders::new(language)
    };
    let files = setup
        .files
        .iter()
        .map(|file| (file.path.clone(), file.bytes.clone()))
        .collect();
    let mut command = workshop.toolchain.command(
        &language.run,
        &placeholders,
        Workdir::Fresh(files),
        setup.limits,
    );
    command.args.extend(setup.args.iter().map(Into::into));
    command
        .env
        .extend(draw_variables(setup).map(|(name, value)| (name.to_owned(), value.into())));
    if is_dialogue {
        command.env.extend(
            language
                .dialogue_env
                .iter()
                .map(|(name, value)| (name.clone(), value.into())),
        );
    }
    Ok(command)
}

/// The harness's side of the protocol for random draws.
pub(super) fn draw_variables(setup: &Setup) -> [(&'static str, String); 3] {
    let draws: Vec<String> = setup.draws.iter().map(u64::to_string).collect();
    [
        ("TESTAT_SEED", setup.seed.to_string()),
        ("TESTAT_DRAWS", draws.join(",")),
        ("TESTAT_TRACE", setup.traced_draws.to_string()),
    ]
}

/// Takes the random names of temporary folders out of output, so that results repeat.
pub(super) struct Scrubber(Vec<String>);

impl Scrubber {
    pub fn new<const N: usize>(folders: [&Path; N]) -> Self {
        // A fixed name such as /tmp repeats anyway, and a right answer may hold it.
        Self(
            folders
                .iter()
                .map(|folder| folder.display().to_string())
                .filter(|name| name.contains("testat-"))
                .collect(),
        )
    }

    pub fn scrub(&self, mut output: Vec<u8>) -> Vec<u8> {
        for folder in &self.0 {
            output = output
                .replace(format!("{folder}{}", std::path::MAIN_SEPARATOR), "")
                .replace(folder, ".");
        }
        output
    }
}

pub(super) fn without_volatile_parts(text: &str, language: &Language) -> String {
    let Some(pattern) = &language.volatile else {
        return text.to_owned();
    };
    pattern
        .replace_all(text, |found: &regex::Captures| {
            found[0].replacen(&found[1], "", 1)
        })
        .into_owned()
}
