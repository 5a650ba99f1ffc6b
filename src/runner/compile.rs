//! Runs a language's compiler, and reads what it says.

use std::path::Path;

use super::process::{Scrubber, without_volatile_parts};
use super::support::run_to_end;
use super::{Rejection, Workshop};
use crate::model::{CompilerReport, Diagnostic, Fault, Finding, Language};
use crate::sandbox::{End, Limit, Outcome, Workdir};
use crate::text::{clip, escape_invalid};
use crate::toolchain::{Placeholders, Sources};

const MOST_ERRORS: usize = 20;
const LONGEST_MESSAGE: usize = 300;
const LONGEST_LOG: usize = 8000;

/// Compiles in `folder`, which holds the sources. `None` means success.
pub fn in_new_process(
    workshop: &Workshop,
    sources: &Sources,
    folder: &Path,
) -> Result<Option<Rejection>, Fault> {
    let language = workshop.language();
    if language.compile.is_empty() {
        return Ok(None);
    }
    let mut outcome = run_compiler(workshop, sources, folder)?;
    if outcome.end == End::Exceeded(Limit::Wall) || is_host_trouble(&outcome) {
        outcome = run_compiler(workshop, sources, folder)?;
    }
    let log = Scrubber::new([folder, workshop.support()?])
        .scrub([&outcome.stdout[..], &outcome.stderr].concat());
    let report = read_log(&escape_invalid(&log), language);
    match outcome.end {
        End::Exited(0) => Ok(None),
        End::Exceeded(limit) if limit != Limit::Output || report.errors.is_empty() => {
            Ok(Some(Rejection {
                finding: Finding::CompilerLimit { limit },
                report: None,
            }))
        }
        _ if is_host_trouble(&outcome) && report.errors.is_empty() => Err(Fault(format!(
            "the compiler ran short of disk space, memory or threads: {}",
            first_error(&report)
        ))),
        _ => Ok(Some(report.into())),
    }
}

impl From<CompilerReport> for Rejection {
    fn from(mut report: CompilerReport) -> Self {
        report.log = clip(&report.log, LONGEST_LOG);
        report.errors.truncate(MOST_ERRORS);
        for error in &mut report.errors {
            error.message = clip(&error.message, LONGEST_MESSAGE);
        }
        Self {
            finding: Finding::CompileError {
                error: first_error(&report),
            },
            report: Some(report),
        }
    }
}

fn run_compiler(workshop: &Workshop, sources: &Sources, folder: &Path) -> Result<Outcome, Fault> {
    let (language, limits) = (workshop.language(), workshop.compiler_limits);
    // With `./` in front, no file name can pass for an option.
    let names = sources
        .to_compile(language)
        .into_iter()
        .map(|file| format!("./{}", file.path));
    let (names, main): (Vec<String>, _) = (names.collect(), format!("./{}", sources.main));
    let support = workshop.support()?;
    let placeholders = Placeholders {
        sources: &names,
        main: &main,
        build: folder,
        support,
        memory: limits.memory,
        ..Placeholders::new(language)
    };
    let command = workshop.toolchain.command(
        &language.compile,
        &placeholders,
        Workdir::Kept(folder.to_owned()),
        limits,
    );
    run_to_end(&workshop.sandbox, &command)
}

fn is_host_trouble(outcome: &Outcome) -> bool {
    const SIGNS: [&str; 5] = [
        "No space left on device",
        "Resource temporarily unavailable",
        "Cannot allocate memory",
        "unable to create native thread",
        "Error occurred during initialization of VM",
    ];
    let log = [&outcome.stdout, &outcome.stderr]
        .map(|bytes| String::from_utf8_lossy(bytes))
        .concat();
    matches!(outcome.end, End::Signalled(9))
        || (outcome.end != End::Exited(0) && SIGNS.iter().any(|sign| log.contains(sign)))
}

pub fn read_log(log: &str, language: &Language) -> CompilerReport {
    let log = without_volatile_parts(log, language);
    let log: String = log
        .split_inclusive('\n')
        .map(|line| line.strip_prefix("./").unwrap_or(line))
        .collect();
    let found = language
        .diagnostic
        .iter()
        .flat_map(|pattern| pattern.captures_iter(&log));
    let errors = found.filter_map(|found| {
        Some(Diagnostic {
            file: found
                .name("file")?
                .as_str()
                .trim_start_matches("./")
                .to_owned(),
            line: found.name("line")?.as_str().parse().ok()?,
            column: match found.name("column") {
                Some(column) => column.as_str().parse().ok(),
                None => found.name("indent").map(|indent| indent.len() + 1),
            },
            message: found.name("message")?.as_str().to_owned(),
        })
    });
    CompilerReport {
        errors: errors.take(MOST_ERRORS).collect(),
        log,
    }
}

fn first_error(report: &CompilerReport) -> String {
    if let Some(Diagnostic {
        file,
        line,
        message,
        ..
    }) = report.errors.first()
    {
        return format!("{file}:{line}: {message}");
    }
    let telling = [
        "undefined reference",
        "multiple definition",
        "error",
        "Error",
        "",
    ];
    let line = telling
        .iter()
        .find_map(|word| report.log.lines().find(|line| line.contains(word)));
    clip(line.unwrap_or_default().trim(), LONGEST_MESSAGE)
}
