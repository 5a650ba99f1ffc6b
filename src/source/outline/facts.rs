//! What one file offers to others, and what it needs from them.

use std::collections::BTreeSet;

use lazy_regex::regex;

use crate::text::split_folder;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Outline {
    /// In Java, with dots between its parts.
    pub package: String,
    /// In Java, the class that the file has to be named after.
    pub public_type: Option<String>,
    pub definitions: Vec<Definition>,
    pub imports: Vec<Import>,
    /// The names in its code that it may expect another file to define.
    pub uses: BTreeSet<String>,
    /// In Python, the names that follow a dot.
    pub members: BTreeSet<String>,
    pub starts: Starts,
    /// It uses a test framework.
    pub is_test: bool,
    /// The grammar could not make sense of all of it.
    pub has_errors: bool,
}

/// Something at the top level that other files can use.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Definition {
    pub name: String,
    /// In C++, the class whose member it is.
    pub class: Option<String>,
    /// In C++, the types of its parameters, which tell it from an overload.
    pub parameters: String,
    pub kind: Kind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Class,
    Function,
    Variable,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Import {
    /// As it is written: `java.util.*`, `..shop.cart` or `lib/list.h`.
    pub path: String,
    /// What Python takes from it. Each may be a module too.
    pub names: Vec<String>,
    /// It stands in angle brackets.
    pub is_system: bool,
}

/// Whether a program can start in a file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Starts {
    #[default]
    No,
    /// For example a `main` that is not static, or one inside `#ifdef`.
    Perhaps,
    Yes,
}

impl Definition {
    pub(super) fn new(kind: Kind, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            class: None,
            parameters: String::new(),
            kind,
        }
    }

    pub fn is_variable(&self) -> bool {
        self.kind == Kind::Variable
    }
}

impl Import {
    /// The first part of a dotted path. It is empty for a relative import.
    pub fn package(&self) -> &str {
        self.path.split('.').next().unwrap_or_default()
    }

    pub fn of(path: &str) -> Self {
        Self {
            path: path.to_owned(),
            ..Self::default()
        }
    }
}

impl Outline {
    /// All that can be said without a grammar.
    pub(super) fn of_words(text: &str) -> Self {
        Self {
            uses: words(text).collect(),
            starts: Starts::Perhaps,
            has_errors: true,
            ..Self::default()
        }
    }

    pub fn defines(&self, name: &str) -> bool {
        self.definitions.iter().any(|own| own.name == name)
    }

    /// The folder of the file at `path`, without the folders of its package.
    pub fn source_root<'a>(&self, path: &'a str) -> &'a str {
        let (folder, _) = split_folder(path);
        let package = format!("{}/", self.package.replace('.', "/"));
        crate::source::paths::base_of(folder, &package).unwrap_or(folder)
    }
}

pub(super) fn words(text: &str) -> impl Iterator<Item = String> {
    let found = regex!(r"\w+").find_iter(text);
    found.map(|word| word.as_str().to_owned())
}
