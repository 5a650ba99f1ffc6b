//! Tools for those who write exercises.

mod bundle;
mod copy;
mod gradescope;
mod new;
mod programs;
mod record;
mod students;
mod toml_text;
mod verify;

pub use bundle::Bundle;
pub use gradescope::for_gradescope;
pub use new::{Material, Stage, copy_of};
pub use record::{Changes, record};
pub use students::for_students;
pub use verify::{Item, Verifier};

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
