//! The program's parent: it sets the scene, watches the tree, and reports how it ended.
//!
//! Without it the program would be process 1 of its namespace, which ignores even its own `abort`.

use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::fs::Mode;
use rustix::process::{getpid, set_child_subreaper, umask};

use super::reaper::Reaper;
use super::watch::Watch;
use super::{Run, program};
use crate::sandbox::error::Step;
use crate::sandbox::linux::channel::Channel;
use crate::sandbox::linux::confine::gate::Gate;
use crate::sandbox::linux::confine::namespaces;
use crate::sandbox::linux::plan::{Done, Ended, Errand, Started};
use crate::sandbox::linux::sys;
use crate::sandbox::tree::Ending;
use crate::sandbox::{End, Error, Level, Limit, scratch};

/// How often memory, scratch and tasks are measured.
const TICK: Duration = Duration::from_millis(20);

pub fn main(run: &Run, stdio: [OwnedFd; 3], harness: &Channel) -> ! {
    // If the harness has gone, sending fails, and `supervise` notices at once.
    match Init::start(run, stdio, harness) {
        Ok(init) => {
            let _ = harness.send(&Started::Ok(run.workdir.clone()), &[]);
            let _ = harness.send(&init.supervise(harness), &[]);
        }
        Err(error) => drop(harness.send(&Started::Err(error), &[])),
    }
    sys::exit(0)
}

struct Init<'a> {
    run: &'a Run<'a>,
    reaper: Reaper,
    watch: Watch<'a>,
    gate: Option<Gate>,
}

impl<'a> Init<'a> {
    fn start(run: &'a Run, stdio: [OwnedFd; 3], harness: &Channel) -> Result<Init<'a>, Error> {
        umask(Mode::from_raw_mode(0o022));
        set_child_subreaper(Some(getpid())).step("adopt the program's orphans")?;
        if run.plan.level == Level::Namespaces {
            namespaces::enter_as_init(&run.plan, &run.workdir)?;
        }
        receive_files(run, &run.plan.files, harness)?;
        let watch = Watch::new(run);
        let (program, gate) = program::start(run, stdio, watch.most_scratch())?;
        let reaper = Reaper::new(Some(program))?;
        Ok(Init {
            run,
            reaper,
            watch,
            gate,
        })
    }

    fn supervise(mut self, harness: &Channel) -> Ended {
        let caught = self.wait_for_end(harness);
        let status = self.reaper.program_status();
        self.reaper.end_all();
        let usage = self.reaper.usage();
        let exceeded = caught?.or(self.watch.check_afterwards(&usage)?);
        self.run.finish_executables()?;
        let end = match (exceeded, status.map(End::from)) {
            (Some(limit), _) => End::Exceeded(limit),
            (None, Some(End::Signalled(libc::SIGXFSZ))) => End::Exceeded(Limit::Scratch),
            (None, end) => end.unwrap_or(End::Stopped),
        };
        let ending = Ending {
            end,
            cpu: usage.cpu,
            peak_memory: self.watch.peak_memory(),
        };
        let command = &self.run.plan.command;
        let files = scratch::collect(&self.run.workdir, &command.collects, command.limits.output);
        Ok((ending, files))
    }

    fn carry_out(&mut self, errand: Errand, harness: &Channel) -> Done {
        match errand {
            Errand::Fill(files) => receive_files(self.run, &files, harness)
                .ok()
                .map(|()| Vec::new()),
            Errand::Sweep { collects, most } => {
                let is_clean = self.watch.is_alone_and_within_limits();
                let files = is_clean.then(|| scratch::collect(&self.run.workdir, &collects, most));
                files.filter(|_| scratch::empty(&self.run.workdir).is_ok())
            }
        }
    }

    /// Returns when the program exits, the harness hangs up or a limit is exceeded.
    fn wait_for_end(&mut self, harness: &Channel) -> Result<Option<Limit>, Error> {
        let mut next_check = Instant::now() + TICK;
        let mut hung_up = false;
        loop {
            self.reaper.reap();
            let is_over = hung_up || self.reaper.program_status().is_some();
            if is_over || Instant::now() >= next_check {
                let exceeded = self.watch.check();
                if is_over || exceeded.is_some() {
                    return Ok(exceeded);
                }
                next_check = Instant::now() + TICK;
            }
            let (is_asked, is_called) = self.sleep(harness, next_check)?;
            match is_asked.then(|| harness.receive()) {
                Some(Ok(Some((errand, _)))) => {
                    hung_up = harness.send(&self.carry_out(errand, harness), &[]).is_err();
                }
                Some(Ok(None) | Err(_)) => hung_up = true,
                None => {}
            }
            if let Some(gate) = self.gate.as_ref().filter(|_| is_called)
                && let Some(call) = gate.next_call()
            {
                if call.is_new_task() && !self.watch.has_room_for_task() {
                    return Ok(Some(Limit::Tasks));
                }
                gate.answer(&call, &self.run.workdir);
            }
        }
    }

    /// Tells whether the harness has spoken or hung up, and whether a call waits at the gate.
    fn sleep(&mut self, harness: &Channel, until: Instant) -> Result<(bool, bool), Error> {
        let sources = [harness.as_fd(), self.reaper.as_fd()].into_iter();
        let sources = sources.chain(self.gate.as_ref().map(AsFd::as_fd));
        let mut fds: Vec<_> = sources
            .map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN))
            .collect();
        let patience = until.saturating_duration_since(Instant::now());
        sys::poll(&mut fds, patience).step("wait for the program")?;
        let is_asked = !fds[0].revents().is_empty();
        let at_gate = fds.get(2).map_or(PollFlags::empty(), PollFd::revents);
        if at_gate.contains(PollFlags::HUP) {
            self.gate = None;
        }
        Ok((is_asked, at_gate.contains(PollFlags::IN)))
    }
}

fn receive_files(run: &Run, files: &[(String, u64)], harness: &Channel) -> Result<(), Error> {
    for (name, length) in files {
        let content = harness.receive_bytes(*length as usize);
        scratch::put(&run.workdir, name, &content.step("receive a file")?)?;
    }
    Ok(())
}
