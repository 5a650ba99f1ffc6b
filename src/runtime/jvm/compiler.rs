//! Compilers that are kept warm between submissions.

use std::path::Path;
use std::sync::OnceLock;

use super::launch::{Archive, COMPILER_ARCHIVE, archive_flag, host_command};
use super::libraries::NO_PROCESSORS;
use super::pool::Pool;
use super::wire::Request;
use crate::model::{Fault, File, Language, Limits, MIB};
use crate::runtime::compile;
use crate::runtime::files::read_files;
use crate::runtime::sources::Sources;
use crate::runtime::stop::Stop;
use crate::runtime::tools::Tools;
use crate::sandbox::{Command, Process};
use crate::toolchain::{Placeholders, Toolchain};

const MAIN_CLASS: &str = "testat.host.Compiler";
const JVM_FLAGS: [&str; 2] = ["-XX:CompileThresholdScaling=2", "-Xmn32m"];
/// Class files and the log come back on stdout.
const LONGEST_REPLY: u64 = 32 * MIB;

pub enum Compiled {
    Classes(Vec<File>),
    Refused { log: String },
}

#[derive(Default)]
pub struct Compilers {
    pool: Pool<Process>,
    /// What they have made of our side of JUnit.
    pub launcher: OnceLock<Result<Vec<File>, Fault>>,
    pub junit_archive: OnceLock<Option<Archive>>,
}

impl Compilers {
    /// With a kept compiler if one can do it.
    pub fn compile_anyhow(&self, tools: &Tools, sources: &Sources) -> Result<Compiled, Fault> {
        if let Some(compiled) = self.compile(tools, sources)? {
            return Ok(compiled);
        }
        match compile::in_new_process(tools, &tools.language().compile, sources, &[]) {
            Ok(folder) => Ok(Compiled::Classes(read_class_files(folder.path())?)),
            Err(Stop::Rejected(rejection)) => Ok(Compiled::Refused {
                log: rejection.report.unwrap_or_default().log,
            }),
            Err(Stop::Fault(fault)) => Err(fault),
        }
    }

    /// `None` leaves the decision to a new `javac`: this is no job for a kept compiler, or it hung or died.
    pub fn compile(&self, tools: &Tools, sources: &Sources) -> Result<Option<Compiled>, Fault> {
        let language = tools.language();
        if !tools.keeps_processes || !is_plain(language, sources) {
            return Ok(None);
        }
        let mut lease = self.pool.lease();
        let limits = tools.compiler_limits;
        let mut process = match lease.item.take() {
            Some(process) => process,
            None => {
                let support = tools.support()?;
                let archive = archive_flag(support, COMPILER_ARCHIVE);
                let command = command(&tools.toolchain, support, archive, limits);
                tools.sandbox.spawn(&command)?
            }
        };
        let compiled = compile_in(&mut process, language, sources.files(), limits)?;
        lease.item = compiled.is_some().then_some(process);
        Ok(compiled)
    }
}

pub(super) fn command(
    toolchain: &Toolchain,
    support: &Path,
    extra_flag: String,
    limits: Limits,
) -> Command {
    let flags = JVM_FLAGS
        .map(str::to_owned)
        .into_iter()
        .chain([extra_flag])
        .collect();
    host_command(toolchain, support, MAIN_CLASS, flags, limits)
}

pub(super) fn compile_in<'a>(
    process: &mut Process,
    language: &Language,
    files: impl IntoIterator<Item = &'a File>,
    limits: Limits,
) -> Result<Option<Compiled>, Fault> {
    process.renew(
        Limits {
            output: LONGEST_REPLY,
            ..limits
        }
        .into(),
    );
    let reply = Request::default()
        .texts(&options(language))
        .files(files)
        .exchange(process)?;
    Ok(
        reply.and_then(|mut reply| match (reply.number()?, reply.text()?) {
            (1, _) => reply.files().map(Compiled::Classes),
            // The compiler itself failed, and may not be fit for another submission.
            (_, log) if log.contains("\tat jdk.compiler/") => None,
            (_, log) => Some(Compiled::Refused { log }),
        }),
    )
}

/// What the `compile` command tells `javac`, apart from its JVM's flags and where the files are.
fn options(language: &Language) -> Vec<String> {
    let command = Placeholders::new(language)
        .fill(&language.compile)
        .into_iter()
        .skip(1);
    command
        .filter(|argument| !argument.starts_with("-J"))
        .take_while(|argument| argument != "-d")
        .collect()
}

/// Whether the build needs nothing from a disk, and runs no code.
fn is_plain(language: &Language, sources: &Sources) -> bool {
    let is_plain_flag = |flag: &String| {
        let known = [
            "-g",
            "-Xlint",
            "-Werror",
            "-nowarn",
            "-deprecation",
            "-parameters",
            "-Xmaxerrs",
            "--release",
        ];
        known.iter().any(|start| flag.starts_with(start)) || flag.parse::<u32>().is_ok()
    };
    !language.has_own_commands
        && language.compile.iter().any(|flag| flag == NO_PROCESSORS)
        && language.flags.iter().all(is_plain_flag)
        && sources.files().all(|file| language.is_source(&file.path))
}

pub fn read_class_files(folder: &Path) -> Result<Vec<File>, Fault> {
    read_files(folder, |path| path.ends_with(".class"))
}
