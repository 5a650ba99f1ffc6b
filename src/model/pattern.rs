//! Regular expressions as exercises write them.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use regex::{Regex, RegexBuilder};
use serde::{Deserialize, Deserializer, de};

/// A regular expression in which `^` and `$` work per line.
#[derive(Debug, Clone)]
pub struct Pattern {
    regex: Regex,
    ignore_case: bool,
}

impl Pattern {
    pub fn new(source: &str, ignore_case: bool) -> Result<Self, String> {
        let built = RegexBuilder::new(source)
            .multi_line(true)
            .crlf(true)
            .case_insensitive(ignore_case)
            .build();
        built
            .map(|regex| Self { regex, ignore_case })
            .map_err(|error| {
                // The lines before the last repeat the pattern, which the caller shows in its place.
                let text = error.to_string();
                let cause = text
                    .lines()
                    .last()
                    .unwrap_or_default()
                    .trim_start_matches("error: ");
                format!("this is not a valid regular expression: {cause}")
            })
    }
}

impl Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        &self.regex
    }
}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.as_str(), self.ignore_case).hash(state);
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(&String::deserialize(deserializer)?, false).map_err(de::Error::custom)
    }
}

/// One of a language's patterns. It is compiled when first used, as most never are.
#[derive(Debug, Clone, Deserialize)]
#[serde(transparent)]
pub struct LazyPattern {
    source: String,
    #[serde(skip)]
    compiled: Arc<OnceLock<Pattern>>,
}

impl From<Pattern> for LazyPattern {
    fn from(pattern: Pattern) -> Self {
        Self {
            source: pattern.as_str().to_owned(),
            compiled: Arc::new(pattern.into()),
        }
    }
}

impl Deref for LazyPattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        let compile = || Pattern::new(&self.source, false).expect("a built-in pattern is valid");
        self.compiled.get_or_init(compile)
    }
}

impl Hash for LazyPattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.source.hash(state);
    }
}
