//! A run inside a kept JVM. The other end is `Run.java`.

use std::path::Path;
use std::time::Duration;

use lazy_regex::{BytesRegex, Lazy, bytes_lazy_regex};

use super::class_file::ClassFile;
use super::launch::host_command;
use super::stateless::lasting_classes;
use super::wire::{Reply, Request};
use crate::model::{Ending, Fault, File, Limits, Setup};
use crate::runtime::new_process::draw_variables;
use crate::runtime::session::{Channel, Remains, State};
use crate::sandbox::{Command, Process};
use crate::toolchain::Toolchain;

const MAIN_CLASS: &str = "testat.host.Runner";

/// A kept JVM has less of everything than a new one, and dies rather than let a program catch the
/// error. So whatever ends well here is far from any limit there.
const STRICT_FLAGS: [&str; 5] = [
    "-Xss1m",
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:AbortVMOnException=java.lang.StackOverflowError",
    "-XX:+SuppressFatalErrorMessage",
    "-XX:-CreateCoredumpOnCrash",
];

const QUICK_FLAGS: [&str; 4] = [
    // These save a thread.
    "-Xrs",
    "-XX:+DisableAttachMechanism",
    // From Java 18 on, reflection would otherwise generate classes for each run's `main`.
    "-Djdk.reflect.useNativeAccessorOnly=true",
    "-Dsun.reflect.inflationThreshold=2147483647",
];

/// These gain at the start, and lose over thousands of runs.
const FLAGS_FOR_FEW_RUNS: [&str; 3] = [
    // Java 17 takes its start-up objects from the archive only with this collector.
    "-XX:-UseSerialGC",
    "-XX:+UseG1GC",
    // Most programs are done before compiling the JDK's code could pay.
    "-XX:CompileThresholdScaling=10",
];

/// Room in the replies for what frames the program's output.
const FRAMING: u64 = 1 << 20;

/// The most that a print may cost a new process, where each is a system call. Here it is a copy.
const COST_OF_A_PRINT: Duration = Duration::from_micros(20);

/// An identity hash, as in `[C@1b6d3586`, or one of our own frames in a stack trace.
static GIVEAWAY: Lazy<BytesRegex> = bytes_lazy_regex!(r"(?-u)@[0-9a-f]{4}|testat\.host\.");

/// What a request says after its input.
#[derive(Clone, Copy)]
enum Then {
    More,
    EndOfInput,
    Stop,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    NotStarted,
    Waiting,
    Exited(i32),
    Stopped,
    InDoubt,
}

pub(super) fn command(
    toolchain: &Toolchain,
    support: &Path,
    extra_flags: &[String],
    first: &Setup,
) -> Command {
    let for_few_runs = FLAGS_FOR_FEW_RUNS.into_iter();
    let flags = STRICT_FLAGS
        .into_iter()
        .chain(QUICK_FLAGS)
        .chain(for_few_runs.filter(|_| !first.is_one_of_many))
        .map(str::to_owned)
        .chain(extra_flags.iter().cloned())
        .collect();
    host_command(toolchain, support, MAIN_CLASS, flags, halved(first.limits))
}

/// Hands a new kept JVM the one program that it will ever see.
pub(super) fn load(jvm: &mut Process, classes: &[File]) {
    let parsed = ClassFile::parse_all(classes);
    let names = lasting_classes(&parsed);
    let lasts = |file: &&File| {
        let name = file.path.strip_suffix(".class");
        name.is_some_and(|name| names.contains(&name))
    };
    let (lasting, renewed): (Vec<_>, Vec<_>) = classes.iter().partition(lasts);
    Request::default().files(lasting).files(renewed).send(jvm);
}

fn halved(limits: Limits) -> Limits {
    Limits {
        cpu: limits.cpu / 2,
        memory: limits.memory / 2,
        output: limits.output + FRAMING,
        ..limits
    }
}

pub(super) struct KeptChannel<'a> {
    jvm: &'a mut Process,
    main: &'a str,
    /// Classes that only this run gets.
    driver: &'a [File],
    setup: &'a Setup,
    progress: Progress,
    unsent: Vec<u8>,
    then: Then,
    stderr: Vec<u8>,
}

impl<'a> KeptChannel<'a> {
    pub fn new(jvm: &'a mut Process, main: &'a str, driver: &'a [File], setup: &'a Setup) -> Self {
        jvm.renew(halved(setup.limits).into());
        Self {
            jvm,
            main,
            driver,
            setup,
            progress: Progress::NotStarted,
            unsent: Vec::new(),
            then: Then::More,
            stderr: Vec::new(),
        }
    }

    /// Only a new process can say what this run comes to, and this JVM is not fit for another.
    pub fn is_in_doubt(&self) -> bool {
        self.progress == Progress::InDoubt
    }

    /// Lets the program go on, and returns what it prints.
    fn resume(&mut self) -> Result<Vec<u8>, Fault> {
        let request = match self.progress {
            Progress::NotStarted => self.start_request(),
            Progress::Waiting => Request::default(),
            _ => return Ok(Vec::new()),
        };
        let reply = request
            .bytes(std::mem::take(&mut self.unsent))
            .number(self.then as usize)
            .exchange(self.jvm)?;
        let (progress, stdout, stderr) =
            reply
                .and_then(read_reply)
                .unwrap_or((Progress::InDoubt, Vec::new(), Vec::new()));
        let gives_away = GIVEAWAY.is_match(&stdout) || GIVEAWAY.is_match(&stderr);
        self.progress = if gives_away {
            Progress::InDoubt
        } else {
            progress
        };
        self.stderr.extend(stderr);
        Ok(stdout)
    }

    fn start_request(&self) -> Request {
        let environment = draw_variables(self.setup).map(|(name, value)| File::new(name, value));
        let output_limit = usize::try_from(self.setup.limits.output).unwrap_or(usize::MAX);
        Request::default()
            .bytes(self.main)
            .files(self.driver)
            .texts(&self.setup.args)
            .files(&environment)
            .number(output_limit)
            .number(self.setup.limits.cpu.div_duration_f64(COST_OF_A_PRINT * 2) as usize)
    }
}

fn read_reply(mut reply: Reply) -> Option<(Progress, Vec<u8>, Vec<u8>)> {
    let progress = match (reply.number()?, reply.number()?) {
        (0, _) => Progress::Waiting,
        // What other values come to is up to the operating system.
        (1, status @ 0..=255) => Progress::Exited(status),
        (2, _) => Progress::Stopped,
        _ => Progress::InDoubt,
    };
    Some((progress, reply.bytes()?, reply.bytes()?))
}

impl Channel for KeptChannel<'_> {
    fn send(&mut self, bytes: &[u8]) {
        if matches!(self.then, Then::More) {
            self.unsent.extend(bytes);
        }
    }

    fn close_input(&mut self) {
        self.then = Then::EndOfInput;
    }

    fn listen(&mut self) -> Result<(Vec<u8>, State), Fault> {
        let output = self.resume()?;
        Ok((
            output,
            if self.progress == Progress::Waiting {
                State::Waiting
            } else {
                State::Ended
            },
        ))
    }

    fn finish(&mut self) -> Result<Remains, Fault> {
        if self.progress == Progress::Waiting {
            self.then = Then::Stop;
            self.resume()?;
        }
        let cpu = self.jvm.cpu();
        if cpu > halved(self.setup.limits).cpu {
            self.progress = Progress::InDoubt;
        }
        Ok(Remains {
            ending: if let Progress::Exited(status) = self.progress {
                Ending::Exited(status)
            } else {
                Ending::Waiting
            },
            stdout: Vec::new(),
            stderr: std::mem::take(&mut self.stderr),
            files: Vec::new(),
            cpu_ms: cpu.as_millis() as u64,
        })
    }
}
