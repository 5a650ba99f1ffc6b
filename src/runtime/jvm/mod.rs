//! The runtime for Java: its rules for file names and packages, its class files, and its fast path,
//! which keeps a compiler for all submissions and a JVM for each.
//!
//! The Java side is in `testat/`, and is built once into the user's cache.

mod build;
mod calls;
mod class_file;
mod compiler;
mod cut;
mod diagnose;
mod drivers;
mod frameworks;
#[cfg(test)]
mod fuzzing;
mod hashes;
mod host;
mod instructions;
mod kept_run;
mod launch;
mod layout;
mod libraries;
mod main_class;
mod mutate;
mod pool;
mod reach;
mod redirect;
mod route;
mod stateless;
mod suites;
mod wire;
mod workbench;

use std::sync::Arc;

use self::build::JvmBuild;
use self::compiler::{Compiled, Compilers};
use super::comments::code_only;
use super::compile;
use super::interface::{Build, Clues, Runtime, Suspicion};
use super::mutation::Mutator;
use super::sources::Sources;
use super::stop::{Rejection, Stop};
use super::support::Provider;
use super::tools::Tools;
use crate::model::{Diagnosis, Fault, File, Finding, Language, Note, Spot};
use crate::runtime::sources::file_stem;
use crate::sandbox::PrivateFolder;
use crate::toolchain::Toolchain;

#[derive(Default)]
pub struct Jvm(Arc<Compilers>);

impl Runtime for Jvm {
    fn arrange(
        &self,
        own: Vec<File>,
        _: &[String],
        language: &Language,
        _: bool,
        notes: &mut Vec<Note>,
    ) -> Result<Sources, Finding> {
        layout::arrange(own, language, notes)
    }

    fn links(&self, file: &File, _: &Language) -> super::links::Links {
        layout::links(file)
    }

    fn has_own(&self, own: &[File], stand_in: &File) -> bool {
        layout::declares(own, file_stem(&stand_in.path))
    }

    fn install_libraries(&self, toolchain: &mut Toolchain) -> Result<Option<PrivateFolder>, Fault> {
        frameworks::install(toolchain)?;
        libraries::install(toolchain)
    }

    fn support(&self) -> Provider {
        host::provide_host
    }

    fn build(&self, tools: &Tools, sources: &Sources) -> Result<Box<dyn Build>, Stop> {
        let language = tools.language();
        let build = match self.0.compile(tools, sources)? {
            Some(Compiled::Classes(files)) => JvmBuild::in_memory(files, language),
            Some(Compiled::Refused { log }) => {
                return Err(Rejection::from(compile::read_log(&log, language)).into());
            }
            None => {
                let folder = compile::in_new_process(tools, &language.compile, sources)?;
                JvmBuild::in_folder(folder, language)?
            }
        };
        Ok(Box::new(build.with_origin(sources, &self.0)))
    }

    fn library(&self, sources: &Sources, _: &Language) -> Option<Sources> {
        layout::without_drivers(sources)
    }

    fn without_unused(&self, sources: &Sources, language: &Language) -> Option<Sources> {
        layout::without_unused_files(sources, language.main.as_deref())
    }

    fn diagnose(&self, finding: &Finding, clues: &Clues) -> Option<(Diagnosis, Option<Spot>)> {
        diagnose::diagnose(finding, clues)
    }

    fn suspicions(&self, files: &[File]) -> Vec<Suspicion> {
        diagnose::suspicions(files)
    }

    fn second_reader(&self, files: &[File]) -> Option<Spot> {
        let code: String = files.iter().map(|file| code_only(&file.text())).collect();
        diagnose::last_use_of_input(files).filter(|_| diagnose::may_open_input_twice(&code))
    }

    fn mutator(&self) -> Option<Mutator> {
        Some(mutate::mutations)
    }
}
