//! Which source files need each other, going by the names in them.

use std::collections::HashSet;

use lazy_regex::regex;

use super::comments::{code_only, without_comments};
use super::entry::can_start;
use super::sources::file_stem;
use crate::model::{File, Language};
use crate::text::{file_name, split_folder};

#[derive(Default)]
pub struct Links {
    /// The names by which other files ask for it.
    pub offers: Vec<String>,
    /// What a call case may ask for as well.
    pub defines: Vec<String>,
    pub needs: HashSet<String>,
    /// Whether a program can start in it.
    pub starts: bool,
}

impl Links {
    pub(super) fn of(file: &File, language: &Language) -> Self {
        let (text, name) = (file.text(), file_name(&file.path).to_lowercase());
        let (code, is_source) = (code_only(&text), language.is_source(&file.path));
        let names = |pattern: &regex::Regex, text: &str| {
            Vec::from_iter(pattern.captures_iter(text).map(|found| found[1].to_owned()))
        };
        let mut links = Self {
            offers: vec![name.clone()],
            defines: names(regex!(r"(?m)^(?:def|class) +(\w+)"), &text),
            needs: words(
                &language
                    .import
                    .as_ref()
                    .map_or(code.clone(), |import| names(import, &text).join(" ")),
            ),
            starts: is_source && can_start(file, language),
        };
        if language.is_like_c {
            // A header brings the source file of its name along.
            let beside = |name: &str| format!("{}.*", file_stem(name));
            let includes = names(
                regex!(r#"#\s*include\s*"([^"\n]+)""#),
                &without_comments(&text).to_lowercase(),
            );
            links.needs.extend(
                includes
                    .iter()
                    .flat_map(|path| [file_name(path).to_owned(), beside(path)]),
            );
            let functions = names(
                regex!(r"(?m)^(?:[\w:<>*&][\w:<>*& \t]*?)?\b(\w+)\s*\([^;{}]*\)[\w\s]*\{"),
                &code,
            );
            links.offers.extend(
                functions
                    .into_iter()
                    .filter(|name| !["main", "if", "for", "while", "switch"].contains(&&**name)),
            );
            links.offers.extend(is_source.then(|| beside(&name)));
        } else {
            let folder = file_name(split_folder(&file.path).0.trim_end_matches('/'));
            let stem = file_stem(&file.path);
            links.offers.push(
                if ["__init__", "mod"].contains(&stem) {
                    folder
                } else {
                    stem
                }
                .to_owned(),
            );
        }
        links
    }
}

pub fn words(code: &str) -> HashSet<String> {
    regex!(r"\w+")
        .find_iter(code)
        .map(|word| word.as_str().to_owned())
        .collect()
}
