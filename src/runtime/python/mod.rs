//! The runtime for Python: how its modules are found, its driver for calls and tests, and its fast path.
//!
//! The Python side is in `support/`.

mod build;
mod fork_safety;
mod forks;
mod modules;
mod packages;
mod parent;
mod suites;
mod syntax;

use std::sync::Arc;

use include_dir::{Dir, include_dir};
use lazy_regex::regex_is_match;

use self::build::PythonBuild;
use self::parent::SharedParents;
use self::syntax::SyntaxCheck;
use super::build::Build;
use super::commands::BuildFolder;
use super::compile;
use super::interface::Runtime;
use super::sources::Sources;
use super::stop::Stop;
use super::support::{Provider, Support};
use super::tools::Tools;
use crate::model::{Fault, File, Language, Profile};
use crate::sandbox::PrivateFolder;
use crate::toolchain::Toolchain;

static SUPPORT: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/runtime/python/support");

#[derive(Default)]
pub struct Python {
    syntax: SyntaxCheck,
    pytest_parents: Arc<SharedParents>,
}

impl Runtime for Python {
    fn looks_at_own_folder(&self, code: &str, language: &Language) -> bool {
        let finds_itself = regex_is_match!(
            r"__(file|path|spec|import)__|sys\.path|importlib|runpy|pkgutil|subprocess|os\.system|\binspect\b",
            code
        );
        // A usage message names `argv[0]` too.
        let follows_its_name = code.contains("argv[0]")
            && regex_is_match!(
                r"dirname|\.parent|realpath|abspath|open\(\s*sys\.argv\[0\]",
                code
            );
        !language.has_own_commands && (finds_itself || follows_its_name)
    }

    fn may_open_files(&self, sources: &Sources, language: &Language) -> bool {
        language.has_own_commands || fork_safety::may_open_files(&Vec::from_iter(sources.files()))
    }

    fn install_libraries(&self, toolchain: &mut Toolchain) -> Result<Option<PrivateFolder>, Fault> {
        let language = &toolchain.language;
        let is_as_at_home = language.has_suite && !language.has_own_commands;
        if is_as_at_home || !language.packages.is_empty() {
            packages::enter_environment(toolchain)?;
        }
        Ok(None)
    }

    fn support(&self) -> Provider {
        provide_support
    }

    fn build(&self, tools: &Tools, sources: &Sources, _: Profile) -> Result<Box<dyn Build>, Stop> {
        let folder = match sources.is_unchecked || self.syntax.accepts(tools, sources)? {
            true => compile::in_new_process(tools, &[], sources, &[])?,
            false => compile::with_own_command(tools, sources, &[])?,
        };
        let folder = BuildFolder::new(folder, sources);
        Ok(Box::new(PythonBuild::new(
            folder,
            sources,
            tools.language(),
            &self.pytest_parents,
        )))
    }
}

fn provide_support(toolchain: &Toolchain) -> Result<Support, Fault> {
    let language = &toolchain.language;
    let files = SUPPORT
        .files()
        .map(|file| File::new(file.path().to_string_lossy(), file.contents()));
    // Preparing only serves the forks, and the course's interpreter may be the only one on this host.
    let prepare = match language.has_own_commands {
        true => &[][..],
        false => &language.prepare,
    };
    Support::provide(toolchain, &Vec::from_iter(files), prepare)
}
