//! All that differs between languages beyond their commands lies behind these two traits.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::links::Links;
use super::mutation::Mutator;
use super::session::Session;
use super::sources::Sources;
use super::stop::Stop;
use super::support::{Provider, Support};
use super::tools::Tools;
use crate::model::{
    Diagnosis, Fault, File, Finding, Language, Note, Report, Run, Setup, Spot, Start,
};
use crate::sandbox::{Command, PrivateFolder};
use crate::text::file_name;
use crate::toolchain::Toolchain;

/// Gives a running program its input. It must be able to start over.
pub type Talk<'a> = dyn FnMut(&mut Session) -> Result<(), Fault> + 'a;

/// One serves all programs in a language, and may keep compilers warm for them.
pub trait Runtime: Send + Sync {
    /// Puts the student's files where the compiler wants them, beside the provided ones.
    fn arrange(
        &self,
        own: Vec<File>,
        borrowed: &[String],
        language: &Language,
        needs_main: bool,
        notes: &mut Vec<Note>,
    ) -> Result<Sources, Finding>;

    fn links(&self, file: &File, language: &Language) -> Links {
        Links::of(file, language)
    }

    /// Whether the student has written what the course's `stand_in` would take the place of.
    fn has_own(&self, own: &[File], stand_in: &File) -> bool {
        own.iter()
            .any(|file| file_name(&file.path) == stand_in.path)
    }

    /// Makes the language's libraries known to its commands. They lie in the folder that is returned.
    fn install_libraries(&self, _: &mut Toolchain) -> Result<Option<PrivateFolder>, Fault> {
        Ok(None)
    }

    fn support(&self) -> Provider {
        Support::provide
    }

    /// Compiles `sources`, whether or not a program starts in them.
    fn build(&self, tools: &Tools, sources: &Sources) -> Result<Box<dyn Build>, Stop>;

    /// The student's code as a library, without the course's drivers. `None` if that is no less.
    fn library(&self, sources: &Sources, language: &Language) -> Option<Sources>;

    /// The sources without those files that the program may well not need, if there are any.
    fn without_unused(&self, _: &Sources, _: &Language) -> Option<Sources> {
        None
    }

    /// A cause of `finding` that only shows in this language, with its line unless the failure has one itself.
    fn diagnose(&self, _: &Finding, _: &Clues) -> Option<(Diagnosis, Option<Spot>)> {
        None
    }

    /// The usual slips that the code may have. Only a run with the edits made can tell.
    fn suspicions(&self, _: &[File]) -> Vec<Suspicion> {
        Vec::new()
    }

    /// Where the code may make a second reader, which misses what the first has buffered.
    fn second_reader(&self, _: &[File]) -> Option<Spot> {
        None
    }

    fn mutator(&self) -> Option<Mutator> {
        None
    }
}

/// What is known of a failure without a further run.
pub struct Clues<'a> {
    /// The compiler's, or stderr.
    pub log: &'a str,
    /// The student's line that it names.
    pub line: &'a str,
    pub input: &'a [String],
    pub sources: &'a [File],
}

/// A `diagnosis` that holds if the program passes with these `edits`.
pub struct Suspicion {
    pub diagnosis: Diagnosis,
    pub edits: Vec<Edit>,
}

/// Puts `text` in the place of some bytes of a source file.
#[derive(Clone)]
pub struct Edit {
    pub spot: Spot,
    pub bytes: Range<usize>,
    pub text: String,
}

/// testat's own code that enters the student's somewhere other than in `main`.
#[derive(Debug, Default)]
pub struct Driver {
    /// They lie in the build folder only while it runs.
    pub files: Vec<File>,
    /// What the language's `run` command gets as `{main}`. `None` if nothing of it could be built.
    pub main: Option<String>,
    pub args: Vec<String>,
    /// What of it does not compile against the student's code.
    pub misfits: Vec<Report>,
}

/// A run that is ready for a new process.
pub struct Launch<'a> {
    pub main: &'a str,
    pub setup: &'a Setup,
    pub command: &'a Command,
}

/// Compiled code, and the process that is kept for its runs, if its runtime keeps one.
pub trait Build: Send {
    fn folder(&self) -> Result<&Path, Fault>;

    /// What the language's `run` command gets as `{main}`.
    fn find_main(&self, language: &Language, notes: &mut Vec<Note>) -> Result<String, Finding>;

    /// One for each of `starts`. They are asked for together, as one compiler run can make many.
    fn drivers(&self, tools: &Tools, starts: &[&Start]) -> Result<Vec<Driver>, Fault>;

    /// Where the program looks for files beside itself, if not in the build's own folder.
    fn main_folder(&self, main: &str) -> PathBuf {
        Path::new(main).with_file_name("")
    }

    /// Nothing from a hidden case may be left in a kept process when a visible one begins.
    fn begin_case(&mut self, _is_hidden: bool) {}

    /// `None` leaves the run to a new process, which is always right.
    fn run_kept(
        &mut self,
        _: &Tools,
        _main: &str,
        _driver: &[File],
        _: &Setup,
        _: &mut Talk,
    ) -> Result<Option<Run>, Fault> {
        Ok(None)
    }

    /// Likewise, for a kept process that needs the run's files in their places.
    fn run_forked(&mut self, _: &Tools, _: &Launch, _: &mut Talk) -> Result<Option<Run>, Fault> {
        Ok(None)
    }

    /// Tells what a new process made of the run that was left to it.
    fn learn_from(&mut self, _: &Run) {}
}
