//! Java's fast path: one JVM for all runs of a program that can't tell it from a new one.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::class_file::ClassFile;
use super::hashes::may_depend_on_identity_hashes;
use super::kept_run::{self, KeptChannel};
use super::reach::is_self_contained;
use crate::model::{Fault, File, MIB, Setup};
use crate::runtime::executor::{Attempt, Executor, Fitness, Request, Talk};
use crate::runtime::session::Session;
use crate::runtime::tools::Tools;
use crate::sandbox::Process;

/// Under tighter limits it matters that a new JVM has to start within them.
const LEAST_CPU: Duration = Duration::from_millis(500);
const LEAST_MEMORY: u64 = 32 * MIB;
const FEWEST_PROCESSES: u32 = 32;

pub struct KeptJvm {
    tools: Arc<Tools>,
    classes: Vec<File>,
    /// With the limit on memory that it was started under.
    process: Option<(Process, u64)>,
    /// What the class files say, for each class in which a run starts.
    fitness: HashMap<String, Fitness>,
}

impl KeptJvm {
    /// `None` if the exercise or the user wants a new process for each run.
    pub fn new(tools: &Arc<Tools>, classes: &[File]) -> Option<Self> {
        let language = tools.language();
        let is_standard = !language.has_own_commands
            && language.env.keys().all(|name| name == "CLASSPATH")
            && language.run_flags.iter().all(|flag| flag == "-ea");
        (tools.keeps_processes && is_standard).then(|| Self {
            tools: Arc::clone(tools),
            classes: classes.to_vec(),
            process: None,
            fitness: HashMap::new(),
        })
    }

    fn start(&self, first: &Setup) -> Result<Process, Fault> {
        let tools = &self.tools;
        let flags = &tools.language().run_flags;
        let command = kept_run::command(&tools.toolchain, tools.support()?, flags, first);
        let mut process = tools.sandbox.spawn(&command)?;
        kept_run::load(&mut process, &self.classes);
        Ok(process)
    }
}

impl Executor for KeptJvm {
    fn name(&self) -> &'static str {
        "the kept JVM"
    }

    fn fitness(&mut self, request: &Request) -> Fitness {
        let limits = request.setup.limits;
        let has_room = limits.cpu >= LEAST_CPU
            && limits.memory >= LEAST_MEMORY
            && limits.processes >= FEWEST_PROCESSES;
        if !has_room || !request.setup.collects.is_empty() {
            return Fitness::Unfit;
        }
        let read = || fitness_of(&[&self.classes[..], request.driver].concat(), request.main);
        *self
            .fitness
            .entry(request.main.to_owned())
            .or_insert_with(read)
    }

    fn execute(&mut self, request: &Request, talk: &mut Talk) -> Result<Attempt, Fault> {
        let memory = request.setup.limits.memory;
        let mut process = match self.process.take() {
            Some((process, own_memory)) if own_memory == memory => process,
            _ => self.start(request.setup)?,
        };
        let mut channel =
            KeptChannel::new(&mut process, request.main, request.driver, request.setup);
        let mut session = Session::new(&mut channel);
        let talked = talk(&mut session);
        let mut run = session.finish(self.tools.language())?;
        if channel.is_in_doubt() {
            return Ok(Attempt::InDoubt(
                "it came close to a limit, or showed where it ran",
            ));
        }
        self.process = Some((process, memory));
        talked?;
        run.kept_jvm = true;
        Ok(Attempt::Ran(Box::new(run)))
    }

    fn start_afresh(&mut self) {
        self.process = None;
    }
}

/// A program is fit if it can neither tell a kept JVM from a new one, nor leave anything behind in it.
fn fitness_of(files: &[File], main: &str) -> Fitness {
    let classes = ClassFile::parse_all(files);
    if classes.len() != files.len() || !is_self_contained(&classes, main) {
        Fitness::Unfit
    } else if may_depend_on_identity_hashes(&classes) {
        Fitness::FitIfChecked
    } else {
        Fitness::Fit
    }
}
