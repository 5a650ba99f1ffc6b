//! A running program: talk to it, wait for it, and hold it to its time and output limits.

use std::path::Path;
use std::time::{Duration, Instant};

use super::streams::{Stream, Streams};
use super::tree::{Activity, Ending, Tree};
use super::wall_clock::WallClock;
use super::{End, Error, Limit, Limits, Outcome};

/// The longest time between two looks at the limits.
const TICK: Duration = Duration::from_millis(10);

/// The first look at whether a program wants input comes this soon; later ones ever more slowly.
const GLANCE: Duration = Duration::from_micros(50);

/// A program that has long been at work, but keeps printing, is looked at this often.
const STEADY_GLANCE: Duration = Duration::from_millis(1);

/// Where waiting can't be observed, this much silence stands in for it.
const QUIET_PERIOD: Duration = Duration::from_millis(300);

/// What to wait for. The program's end always ends the wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    End,
    /// New bytes on stdout or stderr.
    Output,
    /// The program has read all that was sent, and waits for more.
    Input,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Ended,
    Output,
    /// `observed` is false where only silence suggests it.
    WantsInput {
        observed: bool,
    },
}

/// A program and all that it starts. Dropping this ends them all.
pub struct Process {
    tree: Box<dyn Tree>,
    streams: Streams,
    limits: Limits,
    clock: WallClock,
    /// The CPU time that was used before the last renewal.
    earlier_cpu: Duration,
    /// Whether no quiet period has passed since the start or the last input.
    is_new_turn: bool,
    ending: Option<Ending>,
}

impl Process {
    pub(super) fn new(tree: impl Tree + 'static, limits: Limits) -> Process {
        let mut streams = Streams::default();
        streams.allow(limits.output);
        Process {
            tree: Box::new(tree),
            streams,
            limits,
            clock: WallClock::default(),
            earlier_cpu: Duration::ZERO,
            is_new_turn: true,
            ending: None,
        }
    }

    /// Queues input for [`Process::wait`] to deliver. A program is free to close or ignore stdin.
    pub fn send(&mut self, bytes: &[u8]) {
        if !self.streams.input_closed {
            self.streams.input.extend(bytes);
            self.is_new_turn = true;
        }
    }

    /// Closes stdin once the queue has drained.
    pub fn close_input(&mut self) {
        self.streams.input_closed = true;
    }

    /// Pumps the pipes and enforces the limits until something happens.
    pub fn wait(&mut self, until: Until) -> Result<Event, Error> {
        let start = Instant::now();
        let mut last_output = start;
        loop {
            if until == Until::Output && self.streams.announce() {
                return Ok(Event::Output);
            }
            if self.ending.is_some() {
                return Ok(Event::Ended);
            }
            let received = self.streams.received();
            let watches_input = until == Until::Input && !self.streams.input_closed;
            let silence = watches_input.then(|| last_output.elapsed());
            let glance = (start.elapsed() / 2).clamp(GLANCE, STEADY_GLANCE);
            let patience = silence.map_or(TICK, |it| (it / 4).clamp(glance, TICK));
            let event = self.take_turn(patience, silence)?;
            if self.streams.received() != received {
                last_output = Instant::now();
            } else if let (Some(event), None) = (event, self.ending) {
                return Ok(event);
            }
        }
    }

    /// What came on stdout since the last take.
    pub fn take_stdout(&mut self) -> Vec<u8> {
        self.streams.take(Stream::Stdout)
    }

    /// What came on stderr since the last take.
    pub fn take_stderr(&mut self) -> Vec<u8> {
        self.streams.take(Stream::Stderr)
    }

    /// The CPU time of the whole tree since the start or the last renewal.
    pub fn cpu(&mut self) -> Duration {
        let total = self.ending.map_or_else(|| self.tree.cpu(), |it| it.cpu);
        total.saturating_sub(self.earlier_cpu)
    }

    /// Counts CPU time, wall time and output from zero again, for the next job of a kept process.
    ///
    /// The limits on memory, scratch and tasks stay as they were at the start.
    pub fn renew(&mut self, limits: Limits) {
        let used = self.cpu();
        self.earlier_cpu += used;
        self.clock = WallClock::default();
        self.streams.allow(limits.output);
        self.limits = limits;
    }

    /// The working folder as the program sees it.
    pub fn workdir(&self) -> &Path {
        self.tree.workdir()
    }

    /// Lets it run to its end, with no more input.
    pub fn run_out(mut self) -> Result<Outcome, Error> {
        self.close_input();
        self.wait(Until::End)?;
        self.finish()
    }

    /// Ends the tree if it still runs, which gives [`End::Stopped`].
    pub fn finish(mut self) -> Result<Outcome, Error> {
        let ending = self.ending.map_or_else(|| self.end(None), Ok)?;
        Ok(Outcome {
            end: ending.end,
            stdout: self.take_stdout(),
            stderr: self.take_stderr(),
            cpu: self.cpu(),
            files: self.tree.take_files(),
        })
    }

    /// Pumps once and checks the limits. Given how long the program has been silent, also looks
    /// whether it wants input.
    fn take_turn(
        &mut self,
        patience: Duration,
        silence: Option<Duration>,
    ) -> Result<Option<Event>, Error> {
        let started = Instant::now();
        let received = self.streams.received();
        let mut over = self.tree.pump(&mut self.streams, patience)?;
        let silence = silence.filter(|_| !over && self.streams.received() == received);
        let event = silence.and_then(|it| self.wants_input(it));
        if event.is_some() {
            // It may have written between the last read and the look at its threads.
            over = self.tree.pump(&mut self.streams, Duration::ZERO)?;
        }
        let gap = started.elapsed();
        self.clock.advance(gap);
        // The time that it takes us to notice is not the program's, and adds up over many turns.
        match event {
            Some(Event::WantsInput { observed: false }) if self.is_new_turn => {
                self.is_new_turn = false;
                self.clock.forget(QUIET_PERIOD + gap);
            }
            Some(_) => self.clock.refund(gap),
            None => {}
        }
        self.enforce_limits(over)?;
        Ok(event)
    }

    fn wants_input(&mut self, silence: Duration) -> Option<Event> {
        if !self.streams.input.is_empty() {
            return None;
        }
        match self.tree.activity() {
            Activity::Reading => Some(Event::WantsInput { observed: true }),
            Activity::Unknown if silence >= QUIET_PERIOD => {
                Some(Event::WantsInput { observed: false })
            }
            Activity::Unknown | Activity::Busy => None,
        }
    }

    fn enforce_limits(&mut self, over: bool) -> Result<(), Error> {
        let exceeded = if over { None } else { self.exceeded() };
        if over || exceeded.is_some() {
            self.end(exceeded)?;
        }
        Ok(())
    }

    fn exceeded(&mut self) -> Option<Limit> {
        if self.streams.overflowed() {
            Some(Limit::Output)
        } else if self.clock.elapsed() < TICK {
            // Most runs are over before it is worth measuring them.
            None
        } else if self.cpu() > self.limits.cpu {
            Some(Limit::Cpu)
        } else {
            let late = self.clock.exceeds(self.limits.wall, || self.tree.starved());
            late.then_some(Limit::Wall)
        }
    }

    /// Judges by the final figures too, so that it makes no difference when the harness last looked.
    fn end(&mut self, caught: Option<Limit>) -> Result<Ending, Error> {
        let mut ending = self.tree.end(&mut self.streams)?;
        let too_slow = ending.cpu.saturating_sub(self.earlier_cpu) > self.limits.cpu;
        ending.end = match ending.end {
            End::Exceeded(limit) => End::Exceeded(limit),
            _ if self.streams.overflowed() => End::Exceeded(Limit::Output),
            _ if too_slow => End::Exceeded(Limit::Cpu),
            end => caught.map_or(end, End::Exceeded),
        };
        self.ending = Some(ending);
        Ok(ending)
    }
}
