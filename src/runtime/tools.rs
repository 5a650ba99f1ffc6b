//! What a runtime works with, for all programs in one language.

use std::path::Path;
use std::sync::OnceLock;

use super::support::{Provider, Support};
use crate::model::{Fault, Language, Limits};
use crate::sandbox::Sandbox;
use crate::toolchain::Toolchain;

pub struct Tools {
    pub sandbox: Sandbox,
    pub toolchain: Toolchain,
    pub compiler_limits: Limits,
    /// Otherwise each build and each run gets a new process.
    pub keeps_processes: bool,
    pub provide_support: Provider,
    pub provided_support: OnceLock<Result<Support, Fault>>,
}

impl Tools {
    pub fn language(&self) -> &Language {
        &self.toolchain.language
    }

    /// The folder `{support}`, which is made when it is first needed.
    pub fn support(&self) -> Result<&Path, Fault> {
        if !self.language().uses_support() {
            return Ok(Path::new(""));
        }
        let provide = || (self.provide_support)(&self.toolchain);
        let support = self.provided_support.get_or_init(provide);
        support.as_ref().map(Support::path).map_err(Fault::clone)
    }
}
