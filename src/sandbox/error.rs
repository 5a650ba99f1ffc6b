//! Faults of the host.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

/// The sandbox could not do its job. This is always the host's fault, never the student's.
#[derive(Clone, Debug, thiserror::Error, Serialize, Deserialize)]
#[error("could not {step}: {cause}")]
pub struct Error {
    step: String,
    cause: String,
}

impl Error {
    /// `step` completes the words "could not".
    pub(super) fn new(step: impl Display, cause: impl Display) -> Error {
        Error {
            step: step.to_string(),
            cause: cause.to_string(),
        }
    }
}

/// Names the step that a failure belongs to.
pub(super) trait Step<T> {
    fn step(self, step: impl Display) -> Result<T, Error>;
}

impl<T, E: Display> Step<T> for Result<T, E> {
    fn step(self, step: impl Display) -> Result<T, Error> {
        self.map_err(|cause| Error::new(step, cause))
    }
}
