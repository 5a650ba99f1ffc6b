//! Builds tutors' checkers, once for a whole class, and starts them in the sandbox.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use tempfile::TempDir;

use crate::model::{Checker, Fault, Limits, fingerprint};
use crate::runner::write_files;
use crate::sandbox::{End, Process, Sandbox, Until, Workdir, private_folder};
use crate::text::{clip, escape_invalid};
use crate::toolchain::{Placeholders, Toolchain};

const LONGEST_LOG: usize = 600;

pub struct Checkers {
    sandbox: Sandbox,
    built: Mutex<HashMap<String, Result<Arc<Tool>, Fault>>>,
}

struct Tool {
    toolchain: Toolchain,
    folder: TempDir,
}

impl Checkers {
    pub fn new(sandbox: &Sandbox) -> Self {
        Self {
            sandbox: sandbox.clone(),
            built: Mutex::default(),
        }
    }

    /// `workdir` is the only place where the checker may write.
    pub(super) fn start(
        &self,
        checker: &Checker,
        arguments: &[&str],
        workdir: &Path,
    ) -> Result<Process, Fault> {
        let tool = self.tool(checker)?;
        let (language, build) = (&checker.language, tool.folder.path());
        let file = build.join(main_file(checker));
        // Java starts in the class that the file is named after.
        let main = if language.is_java() {
            file.file_stem().unwrap_or_default()
        } else {
            file.as_os_str()
        };
        let placeholders = Placeholders {
            main: &main.to_string_lossy(),
            ..tool.placeholders(checker.limits)
        };
        let workdir = Workdir::Kept(workdir.to_owned());
        let mut command = tool.toolchain.command(
            &unaided(&language.run),
            &placeholders,
            workdir,
            checker.limits,
        );
        command.args.extend(arguments.iter().map(Into::into));
        command.args.extend(checker.args.iter().map(Into::into));
        Ok(self.sandbox.spawn(&command)?)
    }

    fn tool(&self, checker: &Checker) -> Result<Arc<Tool>, Fault> {
        let key = fingerprint(&(&checker.files, format!("{:?}", checker.language)));
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        built
            .entry(key)
            .or_insert_with(|| self.build(checker).map(Arc::new))
            .clone()
    }

    fn build(&self, checker: &Checker) -> Result<Tool, Fault> {
        let tool = Tool {
            toolchain: Toolchain::find(&checker.language)?,
            folder: private_folder("checker")?,
        };
        write_files(tool.folder.path(), &checker.files)?;
        if !checker.language.compile.is_empty() {
            self.compile(checker, &tool)?;
        }
        Ok(tool)
    }

    fn compile(&self, checker: &Checker, tool: &Tool) -> Result<(), Fault> {
        let (language, build) = (&checker.language, tool.folder.path());
        let sources = checker
            .files
            .iter()
            .filter(|file| language.is_source(&file.path));
        let sources: Vec<String> = sources.map(|file| format!("./{}", file.path)).collect();
        let main = format!("./{}", main_file(checker));
        let placeholders = Placeholders {
            sources: &sources,
            main: &main,
            ..tool.placeholders(Limits::COMPILER)
        };
        let workdir = Workdir::Kept(build.to_owned());
        let command = tool.toolchain.command(
            &unaided(&language.compile),
            &placeholders,
            workdir,
            Limits::COMPILER,
        );
        let mut compiler = self.sandbox.spawn(&command)?;
        compiler.close_input();
        compiler.wait(Until::End)?;
        let outcome = compiler.finish()?;
        if outcome.end == End::Exited(0) {
            return Ok(());
        }
        let log = escape_invalid(&[outcome.stdout, outcome.stderr].concat());
        Err(Fault(format!(
            "the checker {} does not compile: {}",
            main_file(checker),
            clip(log.trim(), LONGEST_LOG)
        )))
    }
}

impl Tool {
    fn placeholders(&self, limits: Limits) -> Placeholders<'_> {
        let build = self.folder.path();
        Placeholders {
            build,
            support: build,
            memory: limits.memory,
            ..Placeholders::new(&self.toolchain.language)
        }
    }
}

/// A command without the arguments that only bring in testat's seeding, which is for students' programs.
fn unaided(command: &[String]) -> Vec<String> {
    let is_needed =
        |argument: &&String| !argument.contains("{support}") || argument.contains("{build}");
    command.iter().filter(is_needed).cloned().collect()
}

pub(super) fn main_file(checker: &Checker) -> &str {
    checker.files.first().map_or("", |file| &file.path)
}
