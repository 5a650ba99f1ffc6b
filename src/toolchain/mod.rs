//! Languages as data: the commands that build and start a program, and where their tools are.

mod install;
mod template;

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

pub use install::Toolchain;
#[cfg(test)]
pub use install::ask;
pub use template::{Placeholders, check_placeholders};

use crate::model::{File, Language};

static SUPPORT: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/toolchain/support");

/// testat's own code that runs with programs in `language`.
pub fn support_files(language: &Language) -> Vec<File> {
    let read = |name: &String| Some(File::new(name.clone(), SUPPORT.get_file(name)?.contents()));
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
