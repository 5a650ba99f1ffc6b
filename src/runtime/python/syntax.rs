//! Checks syntax in forks of a started interpreter. That never sees a student's code, and a fork never runs it.

use super::parent::{SharedParents, can_fork, parent_command, request};
use crate::model::{Fault, Setup};
use crate::runtime::sources::Sources;
use crate::runtime::tools::Tools;
use crate::sandbox::{End, Workdir};

#[derive(Default)]
pub struct SyntaxCheck(SharedParents);

impl SyntaxCheck {
    /// `false` leaves the decision, and the message, to the language's `compile` command.
    pub fn accepts(&self, tools: &Tools, sources: &Sources) -> Result<bool, Fault> {
        if !can_fork(tools) || !tools.language().flags.is_empty() {
            return Ok(false);
        }
        let support = tools.support()?;
        let checker = support.join("testat_compile.py").display().to_string();
        let mut command = parent_command(tools, support, vec![checker], tools.compiler_limits)?;
        let parent = match self.0.take(&tools.compiler_limits) {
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
        self.0.give_back(parent, tools.compiler_limits);
        Ok(!files.is_empty() && outcome.end == End::Exited(0))
    }
}
