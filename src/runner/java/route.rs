//! Decides for each run of one program whether its kept JVM may settle it.

use std::time::Duration;

use super::Classes;
use super::kept_run::{self, KeptChannel};
use crate::model::{Fault, Limits, MIB, Run, Setup};
use crate::runner::{Session, Workshop};
use crate::sandbox::Process;

/// Under tighter limits it matters that a new JVM has to start within them.
const LEAST_CPU: Duration = Duration::from_millis(500);
const LEAST_MEMORY: u64 = 32 * MIB;
const FEWEST_PROCESSES: u32 = 32;

/// A program that may depend on identity hashes gets a new process for this many runs of each case.
/// A check that takes thousands of runs then goes on in the kept JVM, if that has agreed on them.
const RUNS_TO_TRUST: usize = 30;

#[derive(Default)]
pub struct FastPath {
    jvm: Option<KeptJvm>,
    has_seen_hidden_case: bool,
    runs: usize,
    doubts: usize,
    /// Runs of this case in a new process, and whether the kept JVM differed on one of them.
    checked: usize,
    has_disagreed: bool,
}

struct KeptJvm {
    process: Process,
    limits: Limits,
}

impl FastPath {
    pub fn begin_case(&mut self, is_hidden: bool) {
        if self.has_seen_hidden_case && !is_hidden {
            self.jvm = None;
        }
        self.has_seen_hidden_case = is_hidden;
        (self.checked, self.has_disagreed) = (0, false);
    }

    /// `None` leaves the run to a new process.
    pub fn attempt<T>(
        &mut self,
        workshop: &Workshop,
        classes: &Classes,
        setup: &Setup,
        talk: &mut impl FnMut(&mut Session) -> Result<T, Fault>,
    ) -> Result<Option<(T, Run)>, Fault> {
        self.runs += 1;
        // Most cases have one run, and there the kept JVM would have nothing to earn trust for.
        let is_pointless =
            classes.may_depend_on_hashes && (self.checked == 0 || self.has_disagreed);
        // Each doubt costs a JVM, so at most every fifth run may end in one.
        if is_pointless || self.doubts * 5 >= self.runs || !may_try(workshop, classes, setup) {
            return Ok(None);
        }
        let mut jvm = match self
            .jvm
            .take()
            .filter(|jvm| jvm.limits.memory == setup.limits.memory)
        {
            Some(jvm) => jvm,
            None => KeptJvm::start(workshop, classes, setup.limits)?,
        };
        let mut channel = KeptChannel::new(&mut jvm.process, setup);
        let mut session = Session::new(&mut channel);
        let (answer, run) = (talk(&mut session), session.finish(workshop.language())?);
        if channel.is_in_doubt() {
            self.doubts += 1;
            return Ok(None);
        }
        self.jvm = Some(jvm);
        Ok(Some((
            answer?,
            Run {
                kept_jvm: true,
                ..run
            },
        )))
    }

    /// Whether a run from the kept JVM stands without a second one in a new process.
    pub fn is_trusted(&self, classes: &Classes) -> bool {
        !classes.may_depend_on_hashes || self.checked >= RUNS_TO_TRUST
    }

    /// Takes note of a run in a new process, and of what the kept JVM made of the same run.
    pub fn compare(&mut self, kept: Option<&Run>, new: &Run) {
        self.checked += 1;
        self.has_disagreed |= kept.is_some_and(|kept| {
            (kept.ending, &kept.stdout, &kept.draws) != (new.ending, &new.stdout, &new.draws)
        });
    }
}

fn may_try(workshop: &Workshop, classes: &Classes, setup: &Setup) -> bool {
    let (language, limits) = (workshop.language(), setup.limits);
    let is_standard = !language.has_own_commands
        && language.env.is_empty()
        && language.run_flags.iter().all(|flag| flag == "-ea");
    let has_room = limits.cpu >= LEAST_CPU
        && limits.memory >= LEAST_MEMORY
        && limits.processes >= FEWEST_PROCESSES;
    workshop.keeps_processes && classes.is_self_contained && is_standard && has_room
}

impl KeptJvm {
    fn start(workshop: &Workshop, classes: &Classes, limits: Limits) -> Result<Self, Fault> {
        let command = kept_run::command(
            &workshop.toolchain,
            workshop.support()?,
            &workshop.language().run_flags,
            limits,
        );
        let mut process = workshop.sandbox.spawn(&command)?;
        kept_run::load(&mut process, classes);
        Ok(Self { process, limits })
    }
}
