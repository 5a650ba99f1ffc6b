//! Starts testat's own Java classes.

use std::path::{Path, PathBuf};

use crate::model::Limits;
use crate::sandbox::{Command, Workdir};
use crate::toolchain::{Placeholders, Toolchain};

/// `languages.toml` names these two as well.
pub const JAR: &str = "host.jar";
pub const RUNNER_ARCHIVE: &str = "runner.jsa";
pub const COMPILER_ARCHIVE: &str = "compiler.jsa";

const HOST_FLAGS: [&str; 6] = [
    "-XX:+UnlockDiagnosticVMOptions",
    // No verdict depends on how deep a recursion gets in testat's own JVMs.
    "-XX:+BackgroundCompilation",
    // The optimising JIT would cost more than it saves.
    "-XX:TieredStopAtLevel=1",
    // Moving the archive to a random address would copy most of it.
    "-XX:ArchiveRelocationMode=0",
    // All classes come straight from `javac`. Skipping their check draws a warning.
    "-XX:-PrintWarnings",
    "-XX:-BytecodeVerificationRemote",
];

/// An archive of JUnit's classes, and the start of the class path that it was made with.
pub struct Archive {
    pub flag: String,
    pub jars: Vec<PathBuf>,
}

/// Starts one of testat's own classes as the language starts a student's.
pub(super) fn host_command(
    toolchain: &Toolchain,
    support: &Path,
    main: &str,
    flags: Vec<String>,
    limits: Limits,
) -> Command {
    let language = &toolchain.language;
    let flags = [&HOST_FLAGS.map(str::to_owned)[..], &flags].concat();
    let placeholders = Placeholders {
        run_flags: &flags,
        main,
        build: support,
        support,
        memory: limits.memory,
        ..Placeholders::new(language)
    };
    toolchain.command(
        &language.run,
        &placeholders,
        Workdir::Fresh(Vec::new()),
        limits,
    )
}

pub(super) fn archive_flag(folder: &Path, archive: &str) -> String {
    format!("-XX:SharedArchiveFile={}", folder.join(archive).display())
}
