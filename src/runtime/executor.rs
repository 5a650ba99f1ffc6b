//! A way to run a built program: in a process of its own, in a kept JVM, or in a fork.
//!
//! An executor only reports. Whether a fast run is trusted is for `runner` to decide.

use super::session::Session;
use crate::model::{Fault, File, Run, Setup};

/// Gives a running program its input. It must be able to start over.
pub type Talk<'a> = dyn FnMut(&mut Session) -> Result<(), Fault> + 'a;

/// One run that is asked for.
pub struct Request<'a> {
    /// What the language's `run` command gets as `{main}`.
    pub main: &'a str,
    /// The files of testat's driver, if the run enters the code through one.
    pub driver: &'a [File],
    pub setup: &'a Setup,
    /// Its input comes piece by piece.
    pub is_dialogue: bool,
}

/// What an executor can tell about a run before it tries.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fitness {
    Fit,
    /// The program may depend on addresses, which differ from those in a new process.
    FitIfChecked,
    Unfit,
}

pub enum Attempt {
    Ran(Box<Run>),
    /// With the reason why only a new process can say what the run comes to.
    InDoubt(&'static str),
}

pub trait Executor: Send {
    /// For the log.
    fn name(&self) -> &'static str;

    fn fitness(&mut self, _: &Request) -> Fitness {
        Fitness::Fit
    }

    fn execute(&mut self, request: &Request, talk: &mut Talk) -> Result<Attempt, Fault>;

    /// Ends the processes that it keeps.
    fn start_afresh(&mut self) {}
}
