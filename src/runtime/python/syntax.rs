//! Checks syntax in forks of a started interpreter. That never sees a student's code, and a fork never runs it.

use std::sync::{Mutex, PoisonError};

use super::parent::{can_fork, parent_command, request};
use crate::model::{Fault, Setup};
use crate::runtime::sources::Sources;
use crate::runtime::tools::Tools;
use crate::sandbox::{End, Forker, Workdir};

/// The idle interpreters.
#[derive(Default)]
pub struct SyntaxCheck(Mutex<Vec<Forker>>);

impl SyntaxCheck {
    /// `false` leaves the decision, and the message, to the language's `compile` command.
    pub fn accepts(&self, tools: &Tools, sources: &Sources) -> Result<bool, Fault> {
        if !can_fork(tools) || !tools.language().flags.is_empty() {
            return Ok(false);
        }
        let support = tools.support()?;
        let checker = support.join("testat_compile.py").display().to_string();
        let mut command = parent_command(tools, support, vec![checker], tools.compiler_limits)?;
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = idle().pop();
        let parent = match kept {
            None => tools.sandbox.start_forker(&command)?,
            kept => kept,
        };
        let Some(parent) = parent else {
            return Ok(false);
        };
        let mut files = sources.to_compile(tools.language());
        files.retain(|file| sources.main.as_ref().is_none_or(|main| *main == file.path));
        let setup = Setup {
            args: files
                .iter()
                .map(|file| format!("./{}", file.path))
                .collect(),
            ..Setup::default()
        };
        let contents = files
            .iter()
            .map(|file| (file.path.clone(), file.bytes.clone()));
        command.workdir = Workdir::Fresh(contents.collect());
        let outcome = parent
            .fork(&request(&command, &setup), &command)?
            .run_out()?;
        idle().extend(Some(parent).filter(Forker::is_ready));
        Ok(!files.is_empty() && outcome.end == End::Exited(0))
    }
}
