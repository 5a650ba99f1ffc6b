//! What a runtime works with, for all programs in one language.

use std::path::Path;
use std::sync::OnceLock;

use super::support::{Provider, Support, fits_a_list};
use crate::model::{Fault, Language, Limits};
use crate::sandbox::{PrivateFolder, Sandbox};
use crate::toolchain::Toolchain;

pub struct Tools {
    pub sandbox: Sandbox,
    pub toolchain: Toolchain,
    pub compiler_limits: Limits,
    /// Otherwise each build and each run gets a new process.
    pub keeps_processes: bool,
    /// The commands name files in it.
    pub _libraries: Option<PrivateFolder>,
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
        let provide = || {
            let temporary = std::env::temp_dir();
            let is_listed = !self
                .language()
                .run
                .iter()
                .all(|argument| argument == "{program}");
            if is_listed && !fits_a_list(&temporary) {
                return Err(Fault(format!(
                    "{} programs can't be run from {}, whose path has a `:` or is not UTF-8; set TMPDIR to another folder",
                    self.language().name,
                    temporary.display()
                )));
            }
            (self.provide_support)(&self.toolchain)
        };
        let support = self.provided_support.get_or_init(provide);
        support.as_ref().map(Support::path).map_err(Fault::clone)
    }
}
