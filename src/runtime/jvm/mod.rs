//! The runtime for Java: its rules for file names and packages, its class files, and its fast path,
//! which keeps a compiler for all submissions and a JVM for each.
//!
//! The Java side is in `testat/`, and is built once into the user's cache.

mod build;
mod calls;
mod cause;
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
mod kept_jvm;
mod kept_run;
mod launch;
mod launcher;
mod layout;
mod libraries;
mod main_class;
mod mutate;
mod placing;
mod pool;
mod reach;
mod redirect;
mod stateless;
mod suites;
mod wire;
mod workbench;

use std::sync::Arc;

use self::build::JvmBuild;
use self::compiler::{Compiled, Compilers};
use super::build::Build;
use super::compile;
use super::interface::{Clues, Runtime, Suspicion};
use super::mutation::Mutator;
use super::sources::Sources;
use super::stop::{Rejection, Stop};
use super::support::Provider;
use super::tools::Tools;
use crate::model::{Diagnosis, Fault, File, Finding, Language, Note, Profile, Spot};
use crate::sandbox::PrivateFolder;
use crate::toolchain::Toolchain;

#[derive(Default)]
pub struct Jvm(Arc<Compilers>);

impl Runtime for Jvm {
    fn arrange(
        &self,
        sources: Sources,
        _: &Language,
        notes: &mut Vec<Note>,
    ) -> Result<Sources, Finding> {
        layout::arrange(sources, notes)
    }

    fn install_libraries(&self, toolchain: &mut Toolchain) -> Result<Option<PrivateFolder>, Fault> {
        frameworks::install(toolchain)?;
        libraries::install(toolchain)
    }

    fn support(&self) -> Provider {
        host::provide_host
    }

    fn build(&self, tools: &Tools, sources: &Sources, _: Profile) -> Result<Box<dyn Build>, Stop> {
        let language = tools.language();
        let build = match self.0.compile(tools, sources)? {
            Some(Compiled::Classes(files)) => JvmBuild::in_memory(files, language),
            Some(Compiled::Refused { log }) => {
                return Err(Rejection::from(compile::read_log(&log, language)).into());
            }
            None => {
                let folder = compile::in_new_process(tools, &language.compile, sources, &[])?;
                JvmBuild::in_folder(folder, language)?
            }
        };
        Ok(Box::new(build.with_origin(sources, &self.0)))
    }

    fn library(&self, sources: &Sources, language: &Language) -> Option<Sources> {
        layout::without_drivers(sources, language)
    }

    fn diagnose(&self, finding: &Finding, clues: &Clues) -> Option<(Diagnosis, Option<Spot>)> {
        diagnose::diagnose(finding, clues)
    }

    fn suspicions(&self, files: &[File]) -> Vec<Suspicion> {
        diagnose::suspicions(files)
    }

    fn second_reader(&self, files: &[File]) -> Option<Spot> {
        diagnose::second_reader(files)
    }

    fn has_unfixed_order(&self, files: &[File]) -> bool {
        diagnose::may_hash_by_identity(files)
    }

    fn mutator(&self) -> Option<Mutator> {
        Some(mutate::mutations)
    }
}
