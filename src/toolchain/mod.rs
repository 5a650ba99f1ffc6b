//! Languages as data: the commands that build and start a program, and where their tools are.

mod install;
mod packages;
mod template;

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
#[cfg(test)]
pub use install::ask;
pub use install::{Toolchain, stamp};
use serde::Deserialize;
pub use template::{Placeholders, check_placeholders};

use crate::model::{Fault, File, Language};

static SUPPORT: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/toolchain/support");

/// testat's own code that runs with programs in `language`.
pub fn support_files(language: &Language) -> Vec<File> {
    let read = |name: &String| Some(File::new(name.clone(), SUPPORT.get_file(name)?.contents()));
    language.support.iter().filter_map(read).collect()
}

/// The language's tools, in the user's own environment if the exercise needs packages from there.
pub fn find_toolchain(language: &Language) -> Result<Toolchain, Fault> {
    let mut toolchain = Toolchain::find(language)?;
    let script = language
        .find_environment
        .as_ref()
        .filter(|_| !language.packages.is_empty());
    let script = script.and_then(|name| SUPPORT.get_file(name)?.contents_utf8());
    if let (Some(script), Some(tool)) = (script, language.run.first()) {
        packages::enter_environment(&mut toolchain, tool, script)?;
    }
    Ok(toolchain)
}

pub fn built_in_languages() -> &'static [Language] {
    #[derive(Deserialize)]
    struct Catalogue {
        language: Vec<Language>,
    }
    static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
        toml::from_str(include_str!("languages.toml")).expect("the built-in languages are valid")
    });
    &CATALOGUE.language
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_pattern_compiles() {
        for it in built_in_languages() {
            let of_sources = [
                &it.entry,
                &it.import,
                &it.unit_test,
                &it.own_encoding,
                &it.unsteady,
            ];
            let of_builds = [
                &it.located,
                &it.diagnostic,
                &it.missing,
                &it.unresolved,
                &it.bad_library,
            ];
            let of_runs = [&it.out_of_memory, &it.host_trouble, &it.crash, &it.volatile];
            for pattern in of_sources
                .into_iter()
                .chain(of_builds)
                .chain(of_runs)
                .flatten()
            {
                assert!(!pattern.is_match(""), "{pattern:?}");
            }
        }
    }
}
