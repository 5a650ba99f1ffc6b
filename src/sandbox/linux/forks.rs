//! A sandboxed process that forks for each run, as the harness sees it.
//!
//! Its stdin is a socket. On that it gets a request with the fork's three streams, and answers with
//! the fork's wait status, microseconds of CPU time and peak bytes. Its first answer says that it is ready.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::net::{RecvFlags, recv};
use rustix::process::{Pid, Signal, kill_process};

use super::channel::Channel;
use super::keepers::{Assignment, Keepers};
use super::meter::Meter;
use super::pipes::Pipes;
use super::plan::{Done, Errand, Plan, Role};
use super::supervised::await_start;
use super::{activity, procfs, sys};
use crate::sandbox::error::Step;
use crate::sandbox::policy::Policy;
use crate::sandbox::streams::Streams;
use crate::sandbox::tree::{Activity, Ending, Stdio, Tree};
use crate::sandbox::{Command, End, Error, Limit, Process};

/// For the start, and for the answer about a fork that has been killed.
const PATIENCE: Duration = Duration::from_secs(5);
const GLANCE: Duration = Duration::from_millis(1);

/// Dropping it, and its last fork, ends it.
pub struct Forker(Arc<Parent>);

struct Parent {
    run: Assignment,
    line: Channel,
    id: Pid,
    workdir: PathBuf,
    /// False while a fork runs, and for good once anything has gone wrong.
    is_ready: AtomicBool,
}

impl Forker {
    /// `None` if `command` does not get ready.
    pub fn start(
        policy: &Policy,
        keepers: &Keepers,
        command: &Command,
    ) -> Result<Option<Forker>, Error> {
        Forker::start_as(Role::Forker, policy, keepers, command)
    }

    /// Starts testat's own parent, in the sandbox that `command` would get. Its requests are commands as JSON.
    pub fn start_spawner(
        policy: &Policy,
        keepers: &Keepers,
        command: &Command,
    ) -> Result<Option<Forker>, Error> {
        Forker::start_as(Role::Spawner, policy, keepers, command)
    }

    fn start_as(
        role: Role,
        policy: &Policy,
        keepers: &Keepers,
        command: &Command,
    ) -> Result<Option<Forker>, Error> {
        let plan = Plan {
            role,
            ..Plan::new(policy, command, Stdio::Piped)
        };
        let assign = || -> io::Result<_> {
            let ((line, theirs), (_, unread)) = (Channel::pair()?, io::pipe()?);
            let stdio = [theirs.as_fd(), unread.as_fd(), unread.as_fd()];
            Ok((keepers.assign(&plan, stdio)?, line))
        };
        let (run, line) = assign().step("start the sandbox's helper")?;
        let (workdir, init) = await_start(&run, command)?;
        let id = procfs::children(procfs::main_thread(init)).pop();
        let is_ready = has_answered(&line, PATIENCE) && read_answer(&line).is_some();
        Ok(id.filter(|_| is_ready).map(|id| {
            Forker(Arc::new(Parent {
                run,
                line,
                id,
                workdir,
                is_ready: true.into(),
            }))
        }))
    }

    pub fn is_ready(&self) -> bool {
        self.0.is_ready.load(Ordering::Relaxed)
    }

    /// Of `command`, only the files and the limits count. Those on memory, scratch and tasks also
    /// hold as they were at the start, for parent and fork together.
    ///
    /// If anything goes wrong with the parent, the fork looks as if it had been killed.
    pub fn fork(&self, request: &[u8], command: &Command) -> Result<Process, Error> {
        let parent = Arc::clone(&self.0);
        parent.is_ready.store(false, Ordering::Relaxed);
        let (pipes, theirs) = Pipes::new().step("make pipes")?;
        let streams = theirs.each_ref().map(AsFd::as_fd);
        let started = parent.fill(command.workdir.files());
        let started = started.and_then(|()| parent.line.send_frame(request, &streams).ok());
        let fork = Fork {
            meter: Meter::new(parent.id),
            earlier_cpu: procfs::reaped_cpu(parent.id),
            parent,
            pipes,
            has_started: started.is_some(),
            memory: command.limits.memory,
            collects: command.collects.clone(),
            most_collected: command.limits.output,
            files: Vec::new(),
        };
        Ok(Process::new(fork, command.limits))
    }
}

impl Parent {
    fn fill(&self, files: &[(String, Vec<u8>)]) -> Option<()> {
        if files.is_empty() {
            return Some(());
        }
        let channel = &self.run.channel;
        let lengths = Plan::lengths(files);
        channel.send(&Errand::Fill(lengths), &[]).ok()?;
        for (_, content) in files {
            channel.send_bytes(content).ok()?;
        }
        self.await_errand().map(drop)
    }

    fn await_errand(&self) -> Done {
        self.run.channel.receive::<Done>().ok()??.0
    }

    /// Kills the fork if it still runs.
    fn stop(&self) -> Option<[u64; 3]> {
        let start = Instant::now();
        let mut patience = Duration::ZERO;
        while !has_answered(&self.line, patience) && start.elapsed() < PATIENCE {
            for fork in procfs::children(procfs::main_thread(self.id)) {
                let _ = kill_process(fork, Signal::KILL);
            }
            patience = GLANCE;
        }
        read_answer(&self.line)
    }
}

fn has_answered(line: &Channel, patience: Duration) -> bool {
    let mut fds = [PollFd::new(line, PollFlags::IN)];
    sys::poll(&mut fds, patience).is_ok() && !fds[0].revents().is_empty()
}

/// The fork could have taken over its parent, so this never waits, and reads a fixed length.
fn read_answer(line: &Channel) -> Option<[u64; 3]> {
    let mut bytes = [0; 24];
    let (count, _) = recv(line, &mut bytes, RecvFlags::DONTWAIT).ok()?;
    let numbers = bytes.as_chunks().0;
    (count == bytes.len()).then(|| [0, 1, 2].map(|index| u64::from_le_bytes(numbers[index])))
}

struct Fork {
    parent: Arc<Parent>,
    pipes: Pipes,
    has_started: bool,
    meter: Meter,
    /// What the meter shows of the forks before this one.
    earlier_cpu: Duration,
    memory: u64,
    collects: Vec<String>,
    most_collected: u64,
    files: Vec<(String, Vec<u8>)>,
}

impl Fork {
    /// `None` if the parent has failed, or is no longer alone or within its limits.
    fn settle(&mut self) -> Option<Ending> {
        let parent = self.has_started.then_some(&self.parent)?;
        let was_over = has_answered(&parent.line, Duration::ZERO);
        let [status, micros, peak_memory] = parent.stop()?;
        let sweep = Errand::Sweep {
            collects: std::mem::take(&mut self.collects),
            most: self.most_collected,
        };
        parent.run.channel.send(&sweep, &[]).ok()?;
        self.files = parent.await_errand()?;
        parent.is_ready.store(true, Ordering::Relaxed);
        let end = match ExitStatus::from_raw(status as i32).into() {
            _ if peak_memory > self.memory => End::Exceeded(Limit::Memory),
            End::Signalled(libc::SIGKILL) if !was_over => End::Stopped,
            end => end,
        };
        Some(Ending {
            end,
            cpu: Duration::from_micros(micros),
            peak_memory,
        })
    }
}

impl Tree for Fork {
    fn pump(&mut self, streams: &mut Streams, patience: Duration) -> Result<bool, Error> {
        let answered = self.pipes.pump(streams, self.parent.line.as_fd(), patience);
        Ok(answered.step("talk to the program")? || !self.has_started)
    }

    fn end(&mut self, streams: &mut Streams) -> Result<Ending, Error> {
        let Some(ending) = self.settle() else {
            return Ok(Ending {
                end: End::Signalled(libc::SIGKILL),
                cpu: Duration::ZERO,
                peak_memory: 0,
            });
        };
        let drained = self.pipes.drain(streams);
        drained.map(|()| ending).step("read the program's output")
    }

    fn take_files(&mut self) -> Vec<(String, Vec<u8>)> {
        std::mem::take(&mut self.files)
    }

    fn cpu(&mut self) -> Duration {
        self.meter.cpu().saturating_sub(self.earlier_cpu)
    }

    fn starved(&mut self) -> Duration {
        self.meter.starved()
    }

    fn activity(&mut self) -> Activity {
        let observe = |stdin| activity::observe(self.parent.id, stdin);
        self.pipes.empty_stdin().map_or(Activity::Busy, observe)
    }

    fn workdir(&self) -> &Path {
        &self.parent.workdir
    }
}
