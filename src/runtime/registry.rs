//! Registers the runtimes.

use super::interface::Runtime;
use super::jvm::Jvm;
use super::process::ProcessRuntime;
use crate::model::{Language, RuntimeKind};

pub fn runtime_of(language: &Language) -> Box<dyn Runtime> {
    match language.runtime {
        RuntimeKind::Process => Box::new(ProcessRuntime::default()),
        RuntimeKind::Jvm => Box::new(Jvm::default()),
    }
}
