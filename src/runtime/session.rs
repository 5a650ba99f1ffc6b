//! A talk with one run of a program, however it was started.

use std::hash::{BuildHasher, RandomState};

use bstr::ByteSlice;

use super::scrub::without_volatile_parts;
use crate::model::{
    Draw, Ending, Fault, Feed, Language, LazyPattern, Limits, Report, Run, Setup, Turn, fingerprint,
};
use crate::sandbox::Limit;
use crate::text::{clip, escape_invalid};

const DRAW_MARK: &str = "\x1etestat-draw ";
const LONGEST_CRASH: usize = 200;
const KEPT_OF_KILLED_RUN: usize = 16_000;
const KEPT_BEFORE_FAILURE: usize = 400;
/// A student's endless stream can give a test endless runs.
const MOST_RENEWALS: usize = 200_000;

/// The line to a running program.
pub trait Channel {
    fn send(&mut self, bytes: &[u8]);
    fn close_input(&mut self);
    /// Returns when the program waits for input or has ended.
    fn listen(&mut self) -> Result<(Vec<u8>, State), Fault>;
    /// Counts its limits from zero again if `renewed` has any. Then returns when more has come, or at the end.
    fn hear(&mut self, _renewed: Option<Limits>) -> Result<(Vec<u8>, State), Fault> {
        self.listen()
    }
    /// Stops the program if it still runs.
    fn finish(&mut self) -> Result<Remains, Fault>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Waiting,
    /// Silent for a while, where waiting can't be observed.
    Quiet,
    Ended,
}

pub struct Remains {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub cpu_ms: u64,
    pub files: Vec<(String, Vec<u8>)>,
}

/// What a program printed since it was last listened to.
pub struct Heard {
    pub output: Vec<u8>,
    /// Otherwise it has ended, by itself or at a limit.
    pub is_waiting: bool,
}

pub struct Session<'a> {
    channel: &'a mut dyn Channel,
    stdout: Vec<u8>,
    transcript: Vec<Turn>,
    keeps_transcript: bool,
    waiting_was_guessed: bool,
    /// What a driver's reports start with.
    report_mark: Option<String>,
}

impl<'a> Session<'a> {
    pub fn new(channel: &'a mut dyn Channel) -> Self {
        Self {
            channel,
            stdout: Vec::new(),
            transcript: Vec::new(),
            keeps_transcript: true,
            waiting_was_guessed: false,
            report_mark: None,
        }
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.record(Turn::Input, bytes);
        self.channel.send(bytes);
    }

    pub fn close_input(&mut self) {
        self.channel.close_input();
    }

    /// Lets the program run until it has read all input and waits for more, or has ended.
    pub fn listen(&mut self) -> Result<Heard, Fault> {
        let (output, state) = self.channel.listen()?;
        self.waiting_was_guessed |= state == State::Quiet;
        self.record(Turn::Output, &output);
        self.stdout.extend(&output);
        Ok(Heard {
            output,
            is_waiting: state != State::Ended,
        })
    }

    pub fn keep_transcript(&mut self, keeps: bool) {
        self.keeps_transcript = keeps;
    }

    /// Tells a driver the secret that sets its reports apart from all that the student's code prints.
    pub fn open_reports(&mut self) {
        let secret = fingerprint(&[(); 2].map(|()| RandomState::new().hash_one(())));
        self.channel.send(format!("{secret}\n").as_bytes());
        self.report_mark = Some(secret);
    }

    /// Lets a suite run to its end. After a report, the limits that `renew` gives for it count from zero.
    ///
    /// Of all else that is printed, only the end of what came before a failure is kept.
    pub fn follow_reports(
        &mut self,
        renew: &dyn Fn(&Report) -> Option<Limits>,
    ) -> Result<(), Fault> {
        let mark = self.report_mark.clone().unwrap_or_default();
        let mut pending = Vec::new();
        let mut printed: Vec<u8> = Vec::new();
        let mut renewals = 0..MOST_RENEWALS;
        let mut renewed = None;
        loop {
            let (output, state) = self.channel.hear(renewed.take())?;
            pending.extend(output);
            let complete = pending.rfind_byte(b'\n').map_or(0, |at| at + 1);
            for line in pending.drain(..complete).as_slice().lines_with_terminator() {
                let (own, marked) = line.split_at(line.find(&mark).unwrap_or(line.len()));
                printed.extend(own);
                printed.drain(..printed.len().saturating_sub(KEPT_BEFORE_FAILURE));
                let Some(json) = marked.get(mark.len()..) else {
                    continue;
                };
                let report = serde_json::from_slice(json).ok();
                if matches!(report, Some(Report::Failed { .. })) {
                    self.stdout.extend(&printed);
                }
                printed.clear();
                self.stdout.extend(marked);
                let limits = report.as_ref().and_then(renew);
                renewed = limits.filter(|_| renewals.next().is_some()).or(renewed);
            }
            if state == State::Ended {
                return Ok(());
            }
        }
    }

    /// Gives the program a case's fixed input.
    pub fn feed(&mut self, setup: &Setup) -> Result<(), Fault> {
        match setup.feed {
            Feed::All => self.send(&setup.stdin),
            Feed::Lines => {
                for line in setup.stdin.split_inclusive(|&byte| byte == b'\n') {
                    if !self.listen()?.is_waiting {
                        return Ok(());
                    }
                    self.send(line);
                }
            }
        }
        if !setup.stdin_open {
            self.close_input();
        }
        // Silence is no proof of waiting, and with nothing left to send the time limit can decide.
        while self.listen()?.is_waiting && self.waiting_was_guessed {}
        Ok(())
    }

    pub fn finish(mut self, language: &Language) -> Result<Run, Fault> {
        let Remains {
            mut ending,
            stdout,
            stderr,
            cpu_ms,
            files,
        } = self.channel.finish()?;
        self.record(Turn::Output, &stdout);
        self.stdout.extend(stdout);
        let reports = self
            .report_mark
            .as_ref()
            .map_or(Vec::new(), |mark| take_reports(&mut self.stdout, mark));
        let (stderr, draws) =
            take_draws(&without_volatile_parts(&escape_invalid(&stderr), language));
        let failed = ending.is_failure();
        let crash = language
            .crash
            .as_ref()
            .filter(|_| failed)
            .and_then(|pattern| pattern.captures(&stderr)?.get(1));
        let crash = crash.map(|cause| clip(cause.as_str(), LONGEST_CRASH));
        let says = |pattern: &Option<LazyPattern>| {
            failed
                && pattern
                    .as_ref()
                    .is_some_and(|pattern| pattern.is_match(&stderr))
        };
        if says(&language.out_of_memory) && !says(&language.host_trouble) {
            ending = Ending::Exceeded(Limit::Memory);
        }
        // Earlier steps may have printed their due before the last one was stopped.
        let reported = reports.last().map_or(0, |(at, _)| *at);
        if matches!(ending, Ending::Exceeded(_)) {
            self.stdout.truncate(reported + KEPT_OF_KILLED_RUN);
        }

        let Self {
            stdout,
            transcript,
            waiting_was_guessed,
            ..
        } = self;
        Ok(Run {
            ending,
            stdout,
            stderr,
            files,
            crash,
            cause: None,
            transcript,
            draws,
            reports,
            waiting_was_guessed,
            cpu_ms,
            kept_jvm: false,
            forked: false,
        })
    }

    fn record(&mut self, turn: fn(String) -> Turn, bytes: &[u8]) {
        if self.keeps_transcript && !bytes.is_empty() {
            self.transcript.push(turn(escape_invalid(bytes)));
        }
    }
}

fn take_reports(stdout: &mut Vec<u8>, mark: &str) -> Vec<(usize, Report)> {
    let all = std::mem::take(stdout);
    let mut pieces = all.split_str(mark);
    stdout.extend(pieces.next().unwrap_or_default());
    let read = |piece: &[u8]| {
        let (report, rest) = piece.split_once_str("\n").unwrap_or((piece, b""));
        let at = stdout.len();
        stdout.extend(rest);
        Some((at, serde_json::from_slice(report).ok()?))
    };
    // After one that is cut off, the next would be taken for it.
    pieces.map_while(read).collect()
}

/// Separates the helpers' reports of their draws from the program's own stderr.
fn take_draws(stderr: &str) -> (String, Vec<Draw>) {
    let mut pieces = stderr.split(DRAW_MARK);
    let mut own = pieces.next().unwrap_or_default().to_owned();
    let mut draws = Vec::new();
    for piece in pieces {
        let (report, rest) = piece.split_once('\n').unwrap_or((piece, ""));
        let numbers = report.trim_end().split_once(' ');
        draws.extend(numbers.and_then(|(range, value)| {
            Some(Draw {
                range: range.parse().ok()?,
                value: value.parse().ok()?,
            })
        }));
        own += rest;
    }
    (own, draws)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_are_taken_out_of_stderr_even_in_mid_line() {
        let (own, draws) = take_draws("de\x1etestat-draw 8 3\nbug\n\x1etestat-draw 7 0\n");
        assert_eq!(own, "debug\n");
        assert_eq!(
            draws,
            [Draw { range: 8, value: 3 }, Draw { range: 7, value: 0 }]
        );
    }
}
