//! A running helper, as the harness sees it.

use std::io;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::Pid;
use rustix::stdio::{stderr, stdin, stdout};
use serde::de::DeserializeOwned;

use super::interrupt::CtrlC;
use super::keepers::{Assignment, Keepers};
use super::meter::Meter;
use super::pipes::Pipes;
use super::plan::Plan;
use super::{activity, procfs};
use crate::sandbox::error::Step;
use crate::sandbox::streams::Streams;
use crate::sandbox::tree::{Activity, Ending, Stdio, Tree};
use crate::sandbox::{Command, End, Error};

pub struct SupervisedTree {
    run: Assignment,
    init: Pid,
    pipes: Pipes,
    meter: Meter,
    workdir: PathBuf,
    ctrl_c: Option<CtrlC>,
    files: Vec<(String, Vec<u8>)>,
}

impl SupervisedTree {
    pub fn start(keepers: &Keepers, plan: &Plan) -> Result<SupervisedTree, Error> {
        let ctrl_c = (plan.stdio == Stdio::Attached).then(CtrlC::catch);
        let (run, pipes) = assign(keepers, plan).step("start the sandbox's helper")?;
        let (workdir, init) = await_start(&run, &plan.command)?;
        Ok(SupervisedTree {
            run,
            init,
            pipes,
            meter: Meter::new(init),
            workdir,
            ctrl_c,
            files: Vec::new(),
        })
    }

    fn is_interrupted(&self) -> bool {
        self.ctrl_c.as_ref().is_some_and(CtrlC::was_pressed)
    }
}

impl Tree for SupervisedTree {
    fn pump(&mut self, streams: &mut Streams, patience: Duration) -> Result<bool, Error> {
        let answered = self.pipes.pump(streams, self.run.channel.as_fd(), patience);
        Ok(answered.step("talk to the program")? || self.is_interrupted())
    }

    fn end(&mut self, streams: &mut Streams) -> Result<Ending, Error> {
        self.run.channel.hang_up();
        let mut ending: Ending;
        (ending, self.files) = answer(&self.run)?;
        self.pipes
            .drain(streams)
            .step("read the program's output")?;
        if self.is_interrupted() {
            ending.end = End::Signalled(libc::SIGINT);
        }
        Ok(ending)
    }

    fn take_files(&mut self) -> Vec<(String, Vec<u8>)> {
        std::mem::take(&mut self.files)
    }

    fn cpu(&mut self) -> Duration {
        self.meter.cpu()
    }

    fn starved(&mut self) -> Duration {
        self.meter.starved()
    }

    fn activity(&mut self) -> Activity {
        let stdin = self.pipes.empty_stdin();
        stdin.map_or(Activity::Busy, |stdin| activity::observe(self.init, stdin))
    }

    fn workdir(&self) -> &Path {
        &self.workdir
    }
}

/// Sends the files of `command`. Returns the working folder, and init.
pub fn await_start(run: &Assignment, command: &Command) -> Result<(PathBuf, Pid), Error> {
    let mut files = command.workdir.files().iter();
    if files.any(|(_, content)| run.channel.send_bytes(content).is_err()) {
        // The helper has stopped listening, and its answer says why.
        run.channel.hang_up();
    }
    let workdir = answer(run)?;
    // If init has already gone, the keeper stands in: there is nothing below either of them.
    let init = procfs::children(procfs::main_thread(run.keeper_id)).pop();
    Ok((workdir, init.unwrap_or(run.keeper_id)))
}

fn answer<T: DeserializeOwned>(run: &Assignment) -> Result<T, Error> {
    let step = "hear from the sandbox's helper";
    match run.channel.receive().step(step)? {
        Some((answer, _)) => answer,
        None => Err(Error::new(step, "it ended without a word")),
    }
}

fn assign(keepers: &Keepers, plan: &Plan) -> io::Result<(Assignment, Pipes)> {
    if plan.stdio == Stdio::Attached {
        // It needs a keeper that has not left the terminal's session, and that is not used again.
        let run = Keepers::default().assign(plan, [stdin(), stdout(), stderr()])?;
        return Ok((run, Pipes::default()));
    }
    let (pipes, theirs) = Pipes::new()?;
    Ok((
        keepers.assign(plan, theirs.each_ref().map(AsFd::as_fd))?,
        pipes,
    ))
}
