//! Languages as data: which files make a program, and which commands build and start it.

mod comments;
mod entry;
#[cfg(test)]
mod fuzzing;
mod install;
pub mod java;
mod sources;
mod template;

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

pub use comments::{code_only, with_empty_strings};
pub use install::Toolchain;
pub use sources::{Sources, collect_sources};
pub use template::{Placeholders, check_placeholders};

use crate::model::{File, Language};

static SUPPORT: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/toolchain/support");

/// testat's own code that runs with programs in `language`.
pub fn support_files(language: &Language) -> Vec<File> {
    let read = |name: &String| {
        Some(File {
            path: name.clone(),
            bytes: SUPPORT.get_file(name)?.contents().to_vec(),
        })
    };
    language.support.iter().filter_map(read).collect()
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
