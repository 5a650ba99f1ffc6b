//! Python's fast path: an interpreter for each program, which forks for each run.
//! The other end is `testat_forks.py`.

mod nature;
mod parent;
mod syntax;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use lazy_regex::{BytesRegex, Lazy, bytes_lazy_regex};

use self::nature::Nature;
use self::parent::{can_fork, halved, parent_command, request};
pub use self::syntax::SyntaxCheck;
use super::interface::{Launch, Talk};
use super::new_process;
use super::sources::Sources;
use super::tools::Tools;
use super::trust::Trust;
use crate::model::{Ending, Fault, File, Limits, Run, Start};
use crate::sandbox::{Command, Forker};

/// An address, as in `<Board object at 0x7f3a2c>`, or one of our own frames in a traceback.
static GIVEAWAY: Lazy<BytesRegex> = bytes_lazy_regex!(r"(?-u) at 0x[0-9a-f]{4}|testat_forks");

pub struct Forks {
    nature: Nature,
    folder: PathBuf,
    files: Vec<String>,
    /// For each file in which a run starts.
    parents: HashMap<String, (Forker, Limits)>,
    pub trust: Trust,
}

impl Forks {
    /// `None` if each run of `sources`, which lie in `folder`, needs a new process.
    pub fn new(tools: &Tools, sources: &Sources, folder: &Path) -> Option<Self> {
        if !can_fork(tools) {
            return None;
        }
        let language = tools.language();
        let code = sources.files().filter(|it| language.is_source(&it.path));
        let code: Vec<&File> = code.collect();
        let placed = |file: &&File| folder.join(&file.path).display().to_string();
        Some(Self {
            nature: Nature::of(&code)?,
            folder: folder.to_owned(),
            files: code.iter().map(placed).collect(),
            parents: HashMap::new(),
            trust: Trust::default(),
        })
    }

    pub fn begin_case(&mut self, is_hidden: bool) {
        if self.trust.begin_case(is_hidden) {
            self.parents.clear();
        }
    }

    /// `None` leaves the run to a new process.
    pub fn attempt(
        &mut self,
        tools: &Tools,
        launch: &Launch,
        talk: &mut Talk,
    ) -> Result<Option<Run>, Fault> {
        let (main, setup) = (launch.main, launch.setup);
        let is_fickle = self.nature.may_depend_on_addresses;
        // Test frameworks look at the stack, and `random` would be stuck for good.
        let is_special = setup.is_stuck || matches!(setup.start, Start::Suite(_));
        if !self.trust.begin_run(is_fickle) || is_special {
            return Ok(None);
        }
        let kept = self.parents.remove(main);
        let kept = kept.filter(|(_, limits)| limits.memory == setup.limits.memory);
        let kept = kept.filter(|(_, limits)| {
            (limits.scratch, limits.processes) == (setup.limits.scratch, setup.limits.processes)
        });
        let parent = match kept {
            Some((parent, _)) => Some(parent),
            None => tools.sandbox.start_forker(&self.command(tools, launch)?)?,
        };
        let Some(parent) = parent else {
            self.trust.doubt();
            return Ok(None);
        };
        let mut command = launch.command.clone();
        command.limits = halved(command.limits);
        let fork = parent.fork(&request(&command, setup), &command)?;
        let run = new_process::follow(tools, fork, command.limits.memory, &self.folder, talk)?;
        if parent.is_ready() {
            self.parents.insert(main.to_owned(), (parent, setup.limits));
        }
        if is_in_doubt(&run, tools) {
            self.trust.doubt();
            return Ok(None);
        }
        let run = Run {
            forked: true,
            ..run
        };
        Ok(self.trust.accept(run, is_fickle))
    }

    fn command(&self, tools: &Tools, launch: &Launch) -> Result<Command, Fault> {
        let others = self.files.iter().filter(|file| *file != launch.main);
        let driver = ["testat_driver", "testat_calls"].into_iter();
        let driver = driver.filter(|_| launch.setup.start != Start::Main);
        let args = [launch.main].into_iter().chain(driver);
        let args = args.chain(others.chain(&self.nature.modules).map(String::as_str));
        let args = args.map(str::to_owned).collect();
        parent_command(tools, &self.folder, args, launch.setup.limits)
    }
}

fn is_in_doubt(run: &Run, tools: &Tools) -> bool {
    let files = run.files.iter().map(|(_, bytes)| &bytes[..]);
    let reports = serde_json::to_vec(&run.reports).unwrap_or_default();
    let mut written = files.chain([&run.stdout[..], run.stderr.as_bytes(), &reports]);
    let trouble = tools.language().host_trouble.as_ref();
    !matches!(run.ending, Ending::Exited(_) | Ending::Waiting)
        || run.waiting_was_guessed
        || written.any(|bytes| GIVEAWAY.is_match(bytes))
        || run.ending.is_failure() && trouble.is_some_and(|signs| signs.is_match(&run.stderr))
}
