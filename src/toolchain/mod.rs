//! Languages as data: which files make a program, and which commands build and start it.

mod comments;
mod entry;
mod install;
pub mod java;
mod sources;
mod template;

use std::sync::LazyLock;

use serde::Deserialize;

pub use install::Toolchain;
pub use sources::{Sources, collect_sources};
pub use template::{Placeholders, check_placeholders};

use crate::model::Language;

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
