//! Python's fast path: an interpreter for each program, which forks for each run.
//! Importing pytest takes longer than most suites do, so their forks come from an interpreter that all programs share.
//! The other end is `testat_forks.py`.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use lazy_regex::{BytesRegex, Lazy, bytes_lazy_regex};

use super::fork_safety::ForkSafety;
use super::parent::{self, SharedParents, can_fork, have_same_room, parent_command};
use crate::model::{Fault, Framework, Limits, Run, Start};
use crate::runtime::build::Stage;
use crate::runtime::executor::{Attempt, Executor, Fitness, Request, Talk};
use crate::runtime::{forking, new_process};
use crate::sandbox::{Command, Forker};

/// An address, as in `<Board object at 0x7f3a2c>`, or one of our own frames in a traceback.
static GIVEAWAY: Lazy<BytesRegex> = bytes_lazy_regex!(r"(?-u) at 0x[0-9a-f]{4}|testat_forks");

const LOADED_FOR_PYTEST: [&str; 2] = ["testat_suites", "testat_pytest"];

pub struct Forks {
    stage: Arc<Stage>,
    fork_safety: ForkSafety,
    /// Otherwise only its suites can run in a fork.
    can_have_own_parent: bool,
    /// For each file in which a run starts.
    parents: HashMap<String, (Forker, Limits)>,
    pytest_parents: Arc<SharedParents>,
}

impl Forks {
    /// `None` if the exercise or the user wants a new process for each run.
    pub fn new(
        stage: &Arc<Stage>,
        fork_safety: ForkSafety,
        can_have_own_parent: bool,
        pytest_parents: &Arc<SharedParents>,
    ) -> Option<Self> {
        can_fork(&stage.tools).then(|| Self {
            stage: Arc::clone(stage),
            fork_safety,
            can_have_own_parent,
            parents: HashMap::new(),
            pytest_parents: Arc::clone(pytest_parents),
        })
    }

    /// The kept one, if it was started under limits that fit.
    fn parent(&mut self, request: &Request) -> Result<Option<Forker>, Fault> {
        let limits = &request.setup.limits;
        let kept = match request.setup.start.suite() {
            Some(_) => self.pytest_parents.take(limits),
            None => {
                let own = self.parents.remove(request.main);
                own.and_then(|(parent, own)| have_same_room(&own, limits).then_some(parent))
            }
        };
        match kept {
            None => Ok(self
                .stage
                .tools
                .sandbox
                .start_forker(&self.command(request)?)?),
            kept => Ok(kept),
        }
    }

    fn command(&self, request: &Request) -> Result<Command, Fault> {
        let Stage { tools, sources, .. } = &*self.stage;
        if request.setup.start.suite().is_some() {
            let args = [request.main].into_iter().chain(LOADED_FOR_PYTEST);
            let args = args.map(str::to_owned).collect();
            return parent_command(tools, tools.support()?, args, request.setup.limits);
        }
        let folder = self.stage.build.folder()?;
        let mut args = vec![request.main.to_owned()];
        if request.setup.start != Start::Main {
            args.extend(["testat_driver", "testat_calls"].map(str::to_owned));
        }
        let code = sources
            .files()
            .filter(|file| tools.language().is_source(&file.path));
        let paths = code.map(|file| folder.join(&file.path).display().to_string());
        args.extend(paths.filter(|path| path != request.main));
        args.extend(self.fork_safety.modules.iter().cloned());
        parent_command(tools, folder, args, request.setup.limits)
    }

    fn fork(
        &mut self,
        request: &Request,
        command: &Command,
        talk: &mut Talk,
    ) -> Result<Option<Run>, Fault> {
        let Some(parent) = self.parent(request)? else {
            return Ok(None);
        };
        let fork = parent.fork(&parent::request(command, request.setup), command)?;
        let folder = self.stage.build.folder()?;
        let run =
            new_process::follow(&self.stage.tools, fork, command.limits.memory, folder, talk)?;
        if request.setup.start.suite().is_some() {
            self.pytest_parents.give_back(parent, request.setup.limits);
        } else if parent.is_ready() {
            self.parents
                .insert(request.main.to_owned(), (parent, request.setup.limits));
        }
        Ok(Some(run))
    }
}

impl Executor for Forks {
    fn name(&self) -> &'static str {
        "a fork"
    }

    fn fitness(&mut self, request: &Request) -> Fitness {
        if let Some(suite) = request.setup.start.suite() {
            let is_safe = self.stage.tools.sandbox.keeps_forks_from_their_parent();
            return match suite.framework == Framework::Pytest && is_safe {
                true => Fitness::Fit,
                false => Fitness::Unfit,
            };
        }
        // `random` would be stuck for good.
        if request.setup.is_stuck || !self.can_have_own_parent {
            Fitness::Unfit
        } else if self.fork_safety.may_depend_on_addresses {
            Fitness::FitIfChecked
        } else {
            Fitness::Fit
        }
    }

    fn execute(&mut self, request: &Request, talk: &mut Talk) -> Result<Attempt, Fault> {
        let stage = Arc::clone(&self.stage);
        let fork = |command: &Command, _: &Path| self.fork(request, command, talk);
        Ok(match forking::attempt(&stage, request, fork)? {
            Attempt::Ran(run) if shows_an_address(&run) => {
                Attempt::InDoubt("its output shows an address")
            }
            attempt => attempt,
        })
    }

    fn start_afresh(&mut self) {
        self.parents.clear();
    }
}

fn shows_an_address(run: &Run) -> bool {
    let files = run.files.iter().map(|(_, bytes)| &bytes[..]);
    let reports = serde_json::to_vec(&run.reports).unwrap_or_default();
    let mut written = files.chain([&run.stdout[..], run.stderr.as_bytes(), &reports]);
    written.any(|bytes| GIVEAWAY.is_match(bytes))
}
