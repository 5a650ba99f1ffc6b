//! A programming language, described as data.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lazy_regex::regex_captures;
use serde::Deserialize;

use super::{File, LazyPattern, Syntax};
use crate::text::file_stem;

/// Built-in languages are read from `toolchain/languages.toml`; an exercise changes or adds to them.
#[derive(Debug, Clone, Default, Hash, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Language {
    pub name: String,
    pub runtime: RuntimeKind,
    /// `None` if testat has no grammar for it.
    pub syntax: Option<Syntax>,
    pub extensions: Vec<String>,
    /// Extensions of files that are copied but not named to the compiler.
    pub headers: Vec<String>,
    pub compile: Vec<String>,
    /// Checks sources in which no program starts. Without it, those do not build.
    pub compile_alone: Vec<String>,
    pub run: Vec<String>,
    pub flags: Vec<String>,
    pub run_flags: Vec<String>,
    pub env: BTreeMap<String, String>,
    /// More variables for a run whose input comes piece by piece, so that prompts are not held back.
    pub dialogue_env: BTreeMap<String, String>,
    /// More variables for the compiler.
    pub compile_env: BTreeMap<String, String>,
    /// A command that is run once in the folder `{support}`.
    pub prepare: Vec<String>,
    /// Precompiles the header `{main}`, and lists the files that it has read in `read.d`.
    pub precompile: Vec<String>,
    /// Tools that the commands start in turn.
    pub needs: Vec<String>,
    /// What to tell a user who lacks the tools.
    pub install: String,
    /// Arguments that make the tool print its real installation, when a version manager hides it.
    pub locate: Vec<String>,

    /// Its first group is that installation, where it is not the first line printed.
    pub located: Option<LazyPattern>,
    /// A file that only a real installation has, so that a tool in one need not be asked.
    pub installation_mark: Option<String>,
    /// Found in a file in which a program can start. Without it the grammar tells, or else any file can.
    pub entry: Option<LazyPattern>,
    /// The file name that marks the start of a program by convention.
    pub usual_main: Option<String>,
    /// Found in a file that names its own encoding, and so must not be converted.
    pub own_encoding: Option<LazyPattern>,

    /// MiB that the runtime needs on top of the memory limit, which it enforces itself.
    pub memory_overhead: u64,
    /// Found on stderr when the runtime ran out of memory.
    pub out_of_memory: Option<LazyPattern>,
    /// Found on stderr when the host may have refused the runtime a thread or memory.
    pub host_trouble: Option<LazyPattern>,
    /// Found in the cause of a crash when the sandbox has refused what works at home.
    pub refused: Option<LazyPattern>,
    /// Found in code that uses what the sandbox refuses. Such a program may catch the error, and fail in any way.
    pub needs_host: Option<LazyPattern>,
    /// The same for `/dev/shm`, which only the level `landlock` refuses.
    pub needs_shared_memory: Option<LazyPattern>,
    /// Its first group is the cause of a crash, on stderr.
    pub crash: Option<LazyPattern>,
    /// Where a program can print that by itself, the code with which testat's support ends a real crash if asked to.
    pub crash_code: Option<i32>,
    /// A compiler's error, with the groups `file`, `line`, `message` and perhaps `column` or
    /// `indent`, the blanks before a `^`.
    pub diagnostic: Option<LazyPattern>,
    /// Its first group differs from run to run, and is taken out of stderr and the compiler's log.
    pub volatile: Option<LazyPattern>,
    /// Found in the compiler's log or on stderr when something is not installed. Its first group names that.
    pub missing: Option<LazyPattern>,
    /// Found in a compiler's error about a name that other files could have declared.
    pub unresolved: Option<LazyPattern>,
    /// Found in the compiler's log or in a crash when a library is incomplete, or too new.
    pub bad_library: Option<LazyPattern>,
    /// Found in code that may use a source of chance which no seed fixes.
    pub unsteady: Option<LazyPattern>,
    /// A line that an IDE may have put in. If it is an error and the program builds without it, it is left out.
    pub dispensable: Option<LazyPattern>,
    /// Sets of flags that make a program stop where its behaviour is undefined. The first that builds is used.
    pub sanitizers: Vec<Vec<String>>,
    /// Flags that make errors of the warnings which can explain a failed run.
    pub strict_flags: Vec<String>,
    pub loop_counter: Option<LoopCounter>,
    /// Whether a slip can make a program's addresses show in what it does.
    pub shows_addresses: bool,
    /// The extension of the files that `libraries` may name.
    pub library_extension: Option<String>,
    /// A program that only runs if `{package}` is installed, and what to tell a user who lacks that.
    pub package_probe: Option<[String; 2]>,
    /// Found in the path of a file that a test framework would obey. A student's is left out.
    pub test_settings: Option<LazyPattern>,
    /// A correct program. If this fails too, the fault is the host's and not the student's.
    pub probe: Option<String>,

    /// The class or file in which the exercise expects the program to start.
    #[serde(skip)]
    pub main: Option<String>,
    /// Each path starts in the folder of the student's program.
    #[serde(skip)]
    pub provided: Vec<File>,
    /// Provided only to a student who has no such file.
    #[serde(skip)]
    pub stand_ins: Vec<File>,
    #[serde(skip)]
    pub libraries: Arc<[File]>,
    /// The entries of `libraries` that name no file on this host.
    #[serde(skip)]
    pub absent_libraries: Vec<String>,
    #[serde(skip)]
    pub packages: Vec<String>,
    /// A suite runs in the user's own environment, as it would under its launcher.
    #[serde(skip)]
    pub has_suite: bool,
    /// What the exercise's suites import and the runtime has to find, such as `org.junit.jupiter`.
    #[serde(skip)]
    pub test_libraries: BTreeSet<&'static str>,
    /// The exercise replaced `compile` or `run`, so only those commands may build and start programs.
    #[serde(skip)]
    pub has_own_commands: bool,
    /// What this system needs at the end of `compile`.
    #[serde(skip)]
    pub link_flags: Vec<String>,
    /// The seed may not reach `time()` in C or C++.
    #[serde(skip)]
    pub may_see_real_clock: bool,
}

/// Code that prints `testat-loop {id};` to stderr each time that a loop's rounds have doubled.
#[derive(Debug, Clone, Default, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LoopCounter {
    /// Finds a loop's head, and `{inside}` stands for what is in parentheses. With a grammar, it sees no comment or literal.
    pub pattern: String,
    /// What goes in at each of its groups.
    pub insert: Vec<String>,
    /// For the start of each file, and for its end once for each loop.
    pub head: String,
    pub tail: String,
}

/// Who builds and starts a language's programs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RuntimeKind {
    #[default]
    Commands,
    Jvm,
    Native,
    Python,
}

impl Language {
    /// Without all that only brings in testat's seeding, which is for students' programs.
    #[must_use]
    pub fn unseeded(mut self) -> Self {
        for command in [&mut self.compile, &mut self.run] {
            for path in command
                .iter_mut()
                .filter(|text| text.starts_with("{support}") && text.ends_with("{build}"))
            {
                *path = "{build}".to_owned();
            }
            // A script of testat's own does the command's work.
            command.retain(|text| {
                !text.contains("{support}") || has_extension(text, &self.extensions)
            });
        }
        self.env.retain(|_, text| !text.contains("{support}"));
        self
    }

    /// What `text`, a compiler's log or a program's stderr, says is not installed.
    pub fn missing_in<'a>(&self, text: &'a str) -> Option<&'a str> {
        Some(self.missing.as_ref()?.captures(text)?.get(1)?.as_str())
    }

    pub fn uses_support(&self) -> bool {
        self.compile
            .iter()
            .chain(&self.run)
            .chain(self.env.values())
            .any(|text| text.contains("{support}"))
    }

    /// The version of Java that the exercise has the compiler keep to.
    pub fn java_release(&self) -> Option<u32> {
        let arguments = [&self.flags[..], &self.compile].concat().join(" ");
        let (_, number) = regex_captures!(
            r"(?:^| )(?:--release|--?source)[ =](?:1\.)?([0-9]+)",
            &arguments
        )?;
        number.parse().ok()
    }

    /// Whether the compiler is given all sources, and does not look for them itself.
    pub fn compiles_all(&self) -> bool {
        self.compile.iter().any(|argument| argument == "{sources}")
    }

    /// Whether `main` names the file at `path`, or the class that it is called after.
    pub fn expects_main_in(&self, path: &str) -> bool {
        let Some(main) = self.main.as_deref() else {
            return false;
        };
        let is_the_file = path == main || path.ends_with(&format!("/{main}"));
        let class = main.rsplit('.').next().filter(|_| !self.reads(main));
        is_the_file || class == Some(file_stem(path))
    }

    pub fn is_source(&self, path: &str) -> bool {
        has_extension(path, &self.extensions)
    }

    /// Whether a build needs this file.
    pub fn reads(&self, path: &str) -> bool {
        self.is_source(path) || has_extension(path, &self.headers)
    }
}

fn has_extension(path: &str, extensions: &[String]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, own)| {
        extensions
            .iter()
            .any(|known| known.eq_ignore_ascii_case(own))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_to_name_a_release_of_java_is_read() {
        for (flags, expected) in [
            ("--release 21", Some(21)),
            ("-Xlint --release=11", Some(11)),
            ("-source 1.8 -target 1.8", Some(8)),
            ("-sourcepath 17", None),
        ] {
            let language = Language {
                flags: flags.split(' ').map(str::to_owned).collect(),
                ..Language::default()
            };
            assert_eq!(language.java_release(), expected, "{flags}");
        }
    }
}
