//! The runtime for C and C++: where headers are looked for, the build profiles, and the habits of other compilers.

mod adapt;
mod build;
mod calls;
mod compiler;
mod declarations;
mod driver_builder;
mod errors;
mod headers;
mod includes;
mod memory;
mod objects;
mod probes;
mod profiles;
mod restarts;
mod script;
mod stand_ins;
mod suites;

use std::sync::Arc;

use self::build::NativeBuild;
use self::headers::leave_no_trace_in;
use self::objects::Objects;
use super::build::Build;
use super::compile;
use super::interface::Runtime;
use super::sources::Sources;
use super::stop::{Rejection, Stop};
use super::support::{Provider, Support};
use super::tools::Tools;
use crate::model::{
    Diagnostic, Doubt, Fault, File, Finding, JudgeFinding, Language, Note, Profile, Run,
};
use crate::sandbox::{PrivateFolder, private_folder};
use crate::source::relative_path;
use crate::text::{file_name, split_folder};
use crate::toolchain::Toolchain;

#[derive(Default)]
pub struct Native {
    objects: Arc<Objects>,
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

    fn install_libraries(&self, toolchain: &mut Toolchain) -> Result<Option<PrivateFolder>, Fault> {
        compiler::even_out_versions(toolchain);
        Ok(None)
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

    fn set_aside(
        &self,
        sources: &mut Sources,
        error: &Diagnostic,
        language: &Language,
    ) -> Option<Note> {
        adapt::without_mistyped_function(sources, error, language)
    }

    /// A `main` that the student kept for their own tests may be all that does not link.
    fn library(&self, sources: &Sources, language: &Language) -> Option<Sources> {
        let main = sources.main.as_ref()?;
        let mut library = sources.clone();
        library.provided.retain(|file| file.path != *main);
        library.main = None;
        (!language.compile_alone.is_empty()).then_some(library)
    }

    fn cause_of(
        &self,
        run: &Run,
        profile: Profile,
        sources: &Sources,
        language: &Language,
    ) -> Option<JudgeFinding> {
        stand_ins::reached_in(run).or_else(|| memory::finding(run, profile, &sources.own, language))
    }

    fn build(
        &self,
        tools: &Tools,
        sources: &Sources,
        profile: Profile,
    ) -> Result<Box<dyn Build>, Stop> {
        let language = tools.language();
        let mut built = Err(Finding::NoMain.into());
        for flags in profiles::choices_of_flags(profile, language) {
            built = self.compile(tools, sources, profile, &flags);
            if built.is_ok() {
                break;
            }
        }
        let (folder, has_stand_ins) = built?;
        let objects = Arc::clone(&self.objects);
        let build = NativeBuild::new(folder, sources, has_stand_ins, objects);
        Ok(Box::new(build))
    }
}

impl Native {
    /// Also says whether functions are missing, and have got stand-ins.
    fn compile(
        &self,
        tools: &Tools,
        sources: &Sources,
        profile: Profile,
        flags: &[String],
    ) -> Result<(PrivateFolder, bool), Stop> {
        let language = tools.language();
        if sources.main.is_none() && sources.to_compile(language).is_empty() {
            // Headers are checked by the code that includes them.
            return Ok((private_folder("build").map_err(Fault::from)?, false));
        }
        let first = match profile {
            Profile::Normal => self.compile_quickly(tools, sources, flags),
            _ => compile_with(tools, sources, flags),
        };
        let Err(Stop::Rejected(rejection)) = &first else {
            return first.map(|folder| (folder, false));
        };
        let log = rejection.report.as_ref().map_or("", |report| &report.log);
        if compiler::may_build_with_gcc(log, language) {
            return Err(Finding::from(Doubt::OtherCompiler).into());
        }
        let more_flags = compiler::flags_that_mend(log, language);
        let flags = [flags, &more_flags].concat();
        if sources.is_started_by_course() && stand_ins::are_needed(log) {
            tracing::info!("linking again, with stand-ins for the functions that are missing");
            let all = [
                &language.flags[..],
                &flags,
                &profiles::search_flags(sources),
            ]
            .concat();
            if let Ok(linked) = stand_ins::link(tools, sources, &all)? {
                return Ok((linked.folder, true));
            }
        } else if !more_flags.is_empty() {
            return compile_with(tools, sources, &flags).map(|folder| (folder, false));
        }
        Err(Rejection::clone(rejection).into())
    }

    /// With precompiled headers, unless they could show in the compiler's message.
    fn compile_quickly(
        &self,
        tools: &Tools,
        sources: &Sources,
        flags: &[String],
    ) -> Result<PrivateFolder, Stop> {
        let language = tools.language();
        let files = sources.to_compile(language);
        let Some(headers) = self
            .objects
            .headers
            .flags(tools, &files, sources, &language.flags)
        else {
            return compile_with(tools, sources, flags);
        };
        match compile_with(tools, sources, &[flags, &headers].concat()) {
            Ok(folder) => Ok(folder),
            Err(Stop::Rejected(rejection))
                if rejection.report.as_ref().is_some_and(leave_no_trace_in) =>
            {
                Err(Stop::Rejected(rejection))
            }
            Err(_) => {
                tracing::info!("compiling again, as the build with precompiled headers failed");
                compile_with(tools, sources, flags)
            }
        }
    }
}

fn compile_with(tools: &Tools, sources: &Sources, flags: &[String]) -> Result<PrivateFolder, Stop> {
    let all = [flags, &profiles::search_flags(sources)].concat();
    compile::with_own_command(tools, sources, &all)
}
