//! The languages that are built in.

use std::sync::LazyLock;

use serde::Deserialize;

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
