//! Tools for those who write exercises.

mod bundle;
mod copy;
mod gradescope;
mod students;
mod toml_text;

pub use bundle::{Bundle, is_bundle};
pub use gradescope::for_gradescope;
pub use students::for_students;

use crate::document::Invalid;
use crate::model::Fault;

pub enum Error {
    Invalid(Invalid),
    Fault(Fault),
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Self::Invalid(invalid)
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}
