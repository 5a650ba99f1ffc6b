//! Decides for each run of one program whether its kept JVM may settle it.

use std::collections::HashMap;
use std::time::Duration;

use super::class_file::ClassFile;
use super::hashes::may_depend_on_identity_hashes;
use super::kept_run::{self, KeptChannel};
use super::reach::is_self_contained;
use crate::model::{Fault, File, Limits, MIB, Run, Setup};
use crate::runtime::interface::Talk;
use crate::runtime::session::Session;
use crate::runtime::tools::Tools;
use crate::runtime::trust::Trust;
use crate::sandbox::Process;

/// Under tighter limits it matters that a new JVM has to start within them.
const LEAST_CPU: Duration = Duration::from_millis(500);
const LEAST_MEMORY: u64 = 32 * MIB;
const FEWEST_PROCESSES: u32 = 32;

#[derive(Default)]
pub struct FastPath {
    jvm: Option<KeptJvm>,
    pub trust: Trust,
    /// For each class in which a run starts.
    natures: HashMap<String, Nature>,
}

/// What the class files say about how the program may be run.
#[derive(Clone, Copy)]
struct Nature {
    /// It can neither tell a kept JVM from a new one, nor leave anything behind in it.
    is_self_contained: bool,
    may_depend_on_hashes: bool,
}

impl Nature {
    fn of(files: &[File], main: &str) -> Self {
        let classes = ClassFile::parse_all(files);
        Self {
            is_self_contained: classes.len() == files.len() && is_self_contained(&classes, main),
            may_depend_on_hashes: may_depend_on_identity_hashes(&classes),
        }
    }
}

struct KeptJvm {
    process: Process,
    limits: Limits,
}

impl FastPath {
    pub fn begin_case(&mut self, is_hidden: bool) {
        if self.trust.begin_case(is_hidden) {
            self.jvm = None;
        }
    }

    /// `None` leaves the run to a new process.
    pub fn attempt(
        &mut self,
        tools: &Tools,
        classes: &[File],
        (main, driver): (&str, &[File]),
        setup: &Setup,
        talk: &mut Talk,
    ) -> Result<Option<Run>, Fault> {
        let nature = self.natures.entry(main.to_owned());
        let nature = *nature.or_insert_with(|| Nature::of(&[classes, driver].concat(), main));
        if !self.trust.begin_run(nature.may_depend_on_hashes) || !may_try(tools, nature, setup) {
            return Ok(None);
        }
        let mut jvm = match self
            .jvm
            .take()
            .filter(|jvm| jvm.limits.memory == setup.limits.memory)
        {
            Some(jvm) => jvm,
            None => KeptJvm::start(tools, classes, setup)?,
        };
        let mut channel = KeptChannel::new(&mut jvm.process, main, driver, setup);
        let mut session = Session::new(&mut channel);
        let (answer, run) = (talk(&mut session), session.finish(tools.language())?);
        if channel.is_in_doubt() {
            self.trust.doubt();
            return Ok(None);
        }
        self.jvm = Some(jvm);
        answer?;
        let run = Run {
            kept_jvm: true,
            ..run
        };
        Ok(self.trust.accept(run, nature.may_depend_on_hashes))
    }
}

fn may_try(tools: &Tools, nature: Nature, setup: &Setup) -> bool {
    let (language, limits) = (tools.language(), setup.limits);
    let is_standard = !language.has_own_commands
        && language.env.keys().all(|name| name == "CLASSPATH")
        && language.run_flags.iter().all(|flag| flag == "-ea");
    let has_room = limits.cpu >= LEAST_CPU
        && limits.memory >= LEAST_MEMORY
        && limits.processes >= FEWEST_PROCESSES;
    tools.keeps_processes
        && setup.collects.is_empty()
        && nature.is_self_contained
        && is_standard
        && has_room
}

impl KeptJvm {
    fn start(tools: &Tools, classes: &[File], first: &Setup) -> Result<Self, Fault> {
        let command = kept_run::command(
            &tools.toolchain,
            tools.support()?,
            &tools.language().run_flags,
            first,
        );
        let mut process = tools.sandbox.spawn(&command)?;
        kept_run::load(&mut process, classes);
        Ok(Self {
            process,
            limits: first.limits,
        })
    }
}
