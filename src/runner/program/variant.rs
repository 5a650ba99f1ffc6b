//! A copy of a program with other code or other flags, which is only run to explain a failure.

use std::cell::OnceCell;

use super::Program;
use crate::model::{Diagnostic, File, Language, Run};
use crate::runtime::{Sources, Stop};

impl Program {
    pub fn language(&self) -> &Language {
        self.builder.tools.language()
    }

    /// The `changed` files take the place of the student's.
    pub fn variant(&self, changed: &[File], flags: &[String]) -> Self {
        let current = |own: File| {
            changed
                .iter()
                .find(|file| file.path == own.path)
                .cloned()
                .unwrap_or(own)
        };
        let own = self.own_files().into_iter().map(current).collect();
        let sources = Sources {
            own,
            flags: flags.to_vec(),
            ..self.sources.clone()
        };
        Self {
            first_run: Some(OnceCell::new()),
            ..Self::new(self.builder.clone(), sources)
        }
    }

    /// A variant's first run since this was last asked.
    pub fn take_first_run(&mut self) -> Option<Run> {
        self.first_run.as_mut()?.take()
    }

    /// What the compiler refuses under the language's strict flags.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        match self.variant(&[], &self.language().strict_flags).starts() {
            Err(Stop::Rejected(rejection)) => rejection.report.unwrap_or_default().errors,
            _ => Vec::new(),
        }
    }
}
