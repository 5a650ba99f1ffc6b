//! What can go wrong with one file, before it is known whose file it is.

use std::io;

use crate::model::{MIB, Unusable};

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    Host(io::Error),
    #[error("it is damaged or incomplete")]
    Corrupt,
    #[error("it needs a password")]
    Encrypted,
    #[error("it is packed with {0}, which is not supported")]
    Unsupported(String),
    #[error("it unpacks to more than {} MiB", .0 / MIB)]
    TooLarge(u64),
    #[error("it holds more than {0} files")]
    TooManyFiles(usize),
    #[error("it is nested too deeply")]
    TooDeep,
}

impl From<io::Error> for Fault {
    /// Decoders make up their own errors; only the system's have a number.
    /// A damaged archive can also make a decoder seek to an invalid place.
    fn from(error: io::Error) -> Self {
        if error.raw_os_error().is_some() && error.kind() != io::ErrorKind::InvalidInput {
            Self::Host(error)
        } else {
            error
                .downcast::<zip::result::ZipError>()
                .map_or(Self::Corrupt, Self::from)
        }
    }
}

impl Fault {
    pub fn about(self, file: &str) -> Unusable {
        let file = file.to_owned();
        match self {
            Self::Host(error) => Unusable::Unreadable {
                cause: format!("{file}: {error}"),
            },
            Self::Corrupt => Unusable::CorruptArchive { file },
            Self::Encrypted => Unusable::EncryptedArchive { file },
            Self::Unsupported(format) => Unusable::UnsupportedArchive { file, format },
            Self::TooLarge(limit) => Unusable::TooLarge {
                file,
                mebibytes: limit / MIB,
            },
            Self::TooManyFiles(limit) => Unusable::TooManyFiles { limit },
            Self::TooDeep => Unusable::TooDeep { file },
        }
    }

    /// For a file that the platform packed: if that is damaged, the student is not to blame.
    pub fn in_download(self) -> Self {
        match self {
            Self::Corrupt | Self::Encrypted | Self::Unsupported(_) => {
                Self::Host(io::Error::other(format!("{self} in the class's archive")))
            }
            other => other,
        }
    }
}
