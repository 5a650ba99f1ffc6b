//! Why a results folder can't be used.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::document::Invalid;
use crate::intake;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The call has to change.
    #[error("{0}")]
    Refused(String),
    /// The same call may work later.
    #[error("{0}")]
    Disk(String),
}

impl From<intake::Error> for Error {
    fn from(error: intake::Error) -> Self {
        Self::Refused(error.to_string())
    }
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Self::Refused(invalid.to_string())
    }
}

impl Error {
    pub fn refused(path: &Path, cause: impl Display) -> Self {
        Self::Refused(format!("{}: {cause}", path.display()))
    }

    pub fn disk(path: &Path, error: io::Error) -> Self {
        let is_full = matches!(
            error.kind(),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge
        );
        let advice = if is_full {
            "; make room, and the same command goes on where it stopped"
        } else {
            ""
        };
        Self::Disk(format!("{}: {error}{advice}", path.display()))
    }
}
