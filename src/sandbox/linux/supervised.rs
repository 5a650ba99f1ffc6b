//! A running helper, as the harness sees it.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Child};
use std::time::Duration;

use rustix::process::Pid;
use serde::de::DeserializeOwned;

use super::channel::Channel;
use super::interrupt::CtrlC;
use super::meter::Meter;
use super::pipes::Pipes;
use super::plan::Plan;
use super::{HELPER_NAME, activity, procfs};
use crate::sandbox::error::Step;
use crate::sandbox::streams::Streams;
use crate::sandbox::tree::{Activity, Ending, Stdio, Tree};
use crate::sandbox::{End, Error};

pub struct SupervisedTree {
    keeper: Keeper,
    init: Pid,
    pipes: Pipes,
    meter: Meter,
    workdir: PathBuf,
    ctrl_c: Option<CtrlC>,
}

impl SupervisedTree {
    pub fn start(plan: &Plan) -> Result<SupervisedTree, Error> {
        let keeper = Keeper::start().step("start the sandbox's helper")?;
        let ctrl_c = (plan.stdio == Stdio::Attached).then(CtrlC::catch);
        let pipes = keeper.instruct(plan);
        if pipes.is_err() {
            keeper.channel.hang_up();
        }
        // A helper that stopped listening has the better explanation, so it is heard first.
        let (workdir, pipes) = match (keeper.answer::<PathBuf>(), pipes) {
            (Ok(Err(error)), _) => return Err(error),
            (answer, pipes) => {
                let pipes = pipes.step("instruct the sandbox's helper")?;
                (answer.step("hear from the sandbox's helper")??, pipes)
            }
        };
        let init = keeper.init();
        Ok(SupervisedTree {
            keeper,
            init,
            pipes,
            meter: Meter::new(init),
            workdir,
            ctrl_c,
        })
    }

    fn is_interrupted(&self) -> bool {
        self.ctrl_c.as_ref().is_some_and(CtrlC::was_pressed)
    }
}

impl Tree for SupervisedTree {
    fn pump(&mut self, streams: &mut Streams, patience: Duration) -> Result<bool, Error> {
        let answered = self
            .pipes
            .pump(streams, self.keeper.channel.as_fd(), patience);
        Ok(answered.step("talk to the program")? || self.is_interrupted())
    }

    fn end(&mut self, streams: &mut Streams) -> Result<Ending, Error> {
        self.keeper.channel.hang_up();
        let mut ending: Ending = self
            .keeper
            .answer()
            .step("hear from the sandbox's helper")??;
        self.pipes
            .drain(streams)
            .step("read the program's output")?;
        if self.is_interrupted() {
            ending.end = End::Signalled(libc::SIGINT);
        }
        Ok(ending)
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

/// The helper's first process. Dropping this waits until it has cleaned up.
struct Keeper {
    process: Child,
    channel: Channel,
}

impl Keeper {
    fn start() -> io::Result<Keeper> {
        let (channel, theirs) = Channel::pair()?;
        // Unlike a path on disk, this is the same build even if testat is upgraded meanwhile.
        let process = process::Command::new("/proc/self/exe")
            .arg0(HELPER_NAME)
            .stdin(theirs)
            .stdout(process::Stdio::null())
            .stderr(process::Stdio::null())
            .spawn()?;
        Ok(Keeper { process, channel })
    }

    fn instruct(&self, plan: &Plan) -> io::Result<Pipes> {
        let pipes = if plan.stdio == Stdio::Piped {
            let (pipes, theirs) = Pipes::new()?;
            self.channel
                .send(plan, &theirs.each_ref().map(AsFd::as_fd))?;
            pipes
        } else {
            self.channel.send(plan, &own_stdio())?;
            Pipes::default()
        };
        for (_, content) in plan.command.workdir.files() {
            self.channel.send_bytes(content)?;
        }
        Ok(pipes)
    }

    fn answer<T: DeserializeOwned>(&self) -> io::Result<Result<T, Error>> {
        let answer = self.channel.receive()?.map(|(answer, _)| answer);
        answer.ok_or_else(|| io::Error::other("it ended without a word"))
    }

    /// If init has already gone, the keeper stands in: there is nothing below either of them.
    fn init(&self) -> Pid {
        let keeper = Pid::from_child(&self.process);
        procfs::children(procfs::main_thread(keeper))
            .pop()
            .unwrap_or(keeper)
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.channel.hang_up();
        // Unlike a plain wait, listening for the hang-up has a bound.
        let last = std::iter::repeat_with(|| self.channel.receive::<serde::de::IgnoredAny>())
            .find(|answer| !matches!(answer, Ok(Some(_))));
        if matches!(last, Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock) {
            let _ = self.process.kill();
        }
        let _ = self.process.wait();
    }
}

fn own_stdio() -> [BorrowedFd<'static>; 3] {
    use rustix::stdio::{stderr, stdin, stdout};
    [stdin(), stdout(), stderr()]
}
