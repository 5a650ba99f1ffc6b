//! Exit codes, and the failures that end a command early.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::process::ExitCode;

use itertools::Itertools;

use crate::document::Invalid;
use crate::model::Fault;
use crate::text::printable;
use crate::{author, intake, store};

pub const HELP: &str = "Exit codes: 0 success, 1 something did not pass, 2 a wrong call or an invalid exercise, \
3 testat could not do its job, 4 a person has to review the result";
const MOST_FAULTS_SHOWN: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    NotPassed = 1,
    WrongCall = 2,
    HarnessFailed = 3,
    NeedsReview = 4,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

pub struct Failure {
    exit: Exit,
    message: String,
}

impl Failure {
    pub fn wrong_call(message: impl ToString) -> Self {
        Self {
            exit: Exit::WrongCall,
            message: message.to_string(),
        }
    }

    pub fn harness(message: impl ToString) -> Self {
        Self {
            exit: Exit::HarnessFailed,
            message: message.to_string(),
        }
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    pub fn report(self) -> Exit {
        tell("error", &self.message);
        self.exit
    }
}

impl From<Invalid> for Failure {
    fn from(invalid: Invalid) -> Self {
        Self::wrong_call(invalid)
    }
}

impl From<intake::Error> for Failure {
    fn from(error: intake::Error) -> Self {
        Self::wrong_call(error)
    }
}

impl From<author::Error> for Failure {
    fn from(error: author::Error) -> Self {
        match error {
            author::Error::Invalid(invalid) => invalid.into(),
            author::Error::Fault(fault) => Self::harness(format!("{fault} (internal-error)")),
        }
    }
}

impl From<store::Error> for Failure {
    fn from(error: store::Error) -> Self {
        match error {
            store::Error::Refused(_) => Self::wrong_call(error),
            store::Error::Disk(_) => Self::harness(error),
        }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::harness(fault)
    }
}

/// Says something on stderr. If that is closed, there is nobody left to tell.
pub fn tell(label: &str, message: &str) {
    let lines: Vec<String> = message.lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "{label}: {}", lines.join("\n"));
}

pub fn warn(message: impl AsRef<str>) {
    tell("warning", message.as_ref());
}

/// Shrinking changes no mark, so its failure changes no exit code either.
pub fn warn_of_shrinking(cause: &str) {
    warn(format!(
        "a failed case was not shrunk, as {cause} (internal-error)"
    ));
}

/// Writes to stdout. A reader that has seen enough, such as `head`, is no failure.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::harness(format!("could not print: {error}")))
        }
        _ => Ok(()),
    }
}

/// Fails, naming each cause once, if the harness could not do its job somewhere.
pub fn without_faults(mut causes: BTreeSet<String>) -> Result<(), Failure> {
    let is_any_concealed = causes.remove("");
    match causes.into_iter().take(MOST_FAULTS_SHOWN).join("\n") {
        named if !named.is_empty() => Err(Failure::harness(named)),
        _ if is_any_concealed => Err(Failure::harness("testat failed in a hidden case")),
        _ => Ok(()),
    }
}
