//! Registers the runtimes.

use super::commands::Commands;
use super::interface::Runtime;
use super::jvm::Jvm;
use super::native::Native;
use super::python::Python;
use crate::model::{Language, RuntimeKind};

pub fn runtime_of(language: &Language) -> Box<dyn Runtime> {
    match language.runtime {
        RuntimeKind::Commands => Box::new(Commands),
        RuntimeKind::Jvm => Box::new(Jvm::default()),
        RuntimeKind::Native => Box::new(Native::default()),
        RuntimeKind::Python => Box::new(Python::default()),
    }
}
