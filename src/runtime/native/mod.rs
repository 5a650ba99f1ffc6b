//! The runtime for C and C++: where headers are looked for, the build profiles, and the habits of other compilers.

mod adapt;
mod headers;

use self::headers::{Headers, leave_no_trace_in};
use super::build::Build;
use super::commands::BuildFolder;
use super::compile;
use super::interface::Runtime;
use super::sources::Sources;
use super::stop::Stop;
use super::support::{Provider, Support};
use super::tools::Tools;
use crate::model::{File, Finding, Language, Note, Profile};
use crate::sandbox::PrivateFolder;
use crate::source::relative_path;
use crate::text::{file_name, split_folder};

#[derive(Default)]
pub struct Native {
    headers: Headers,
}

impl Runtime for Native {
    /// The course's header may lie in several places. With `#pragma once` only one may hold its text.
    fn arrange(
        &self,
        mut sources: Sources,
        language: &Language,
        _: &mut Vec<Note>,
    ) -> Result<Sources, Finding> {
        for index in 0..sources.provided.len() {
            let (earlier, rest) = sources.provided.split_at_mut(index);
            let copy = &mut rest[0];
            let is_original = |file: &&File| {
                file.bytes == copy.bytes && file_name(&file.path) == file_name(&copy.path)
            };
            let is_header = language.reads(&copy.path) && !language.is_source(&copy.path);
            if let Some(original) = earlier.iter().find(is_original).filter(|_| is_header) {
                let path = relative_path(split_folder(&copy.path).0, &original.path);
                copy.bytes = format!("#include \"{path}\"\n").into_bytes();
            }
        }
        Ok(sources)
    }

    fn support(&self) -> Provider {
        |toolchain| {
            let seeding = File::new("seed.c", include_str!("seed.c"));
            Support::provide(toolchain, &[seeding], &toolchain.language.prepare)
        }
    }

    fn adapt(&self, sources: &mut Sources, language: &Language) -> Vec<Note> {
        let mut notes = adapt::without_own_mains(sources, language);
        notes.extend(adapt::with_int_main(sources, language));
        notes
    }

    fn respell(&self, line: &str, sources: &Sources) -> Option<String> {
        adapt::respelt_include(line, sources)
    }

    fn build(
        &self,
        tools: &Tools,
        sources: &Sources,
        profile: Profile,
    ) -> Result<Box<dyn Build>, Stop> {
        let folder = match profile {
            Profile::Normal => self.compile_quickly(tools, sources),
            Profile::Sanitized => compile_sanitized(tools, sources),
            Profile::Strict => compile_with(tools, sources, &tools.language().strict_flags),
        };
        Ok(Box::new(BuildFolder::new(folder?, sources)))
    }
}

impl Native {
    /// With precompiled headers, unless they could show in the compiler's message.
    fn compile_quickly(&self, tools: &Tools, sources: &Sources) -> Result<PrivateFolder, Stop> {
        let Some(flags) = self.headers.flags(tools, sources) else {
            return compile_with(tools, sources, &[]);
        };
        match compile_with(tools, sources, &flags) {
            Ok(folder) => Ok(folder),
            Err(Stop::Rejected(rejection))
                if rejection.report.as_ref().is_some_and(leave_no_trace_in) =>
            {
                Err(Stop::Rejected(rejection))
            }
            Err(_) => {
                tracing::info!("compiling again, as the build with precompiled headers failed");
                compile_with(tools, sources, &[])
            }
        }
    }
}

/// An older compiler may not know the first set of flags.
fn compile_sanitized(tools: &Tools, sources: &Sources) -> Result<PrivateFolder, Stop> {
    let mut built = Err(Finding::NoMain.into());
    for flags in &tools.language().sanitizers {
        built = compile_with(tools, sources, flags);
        if built.is_ok() {
            break;
        }
    }
    built
}

fn compile_with(tools: &Tools, sources: &Sources, flags: &[String]) -> Result<PrivateFolder, Stop> {
    let mut all = flags.to_vec();
    for folder in &sources.search_folders {
        // Unlike `-I`, these can't hide a header of the system.
        for option in ["-iquote", "-idirafter"] {
            all.extend([option.to_owned(), format!("./{folder}")]);
        }
    }
    compile::with_own_command(tools, sources, &all)
}
