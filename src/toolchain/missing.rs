//! Reads from a failure which library a program has not found.

use super::catalogue::built_in_languages;
use crate::model::{Code, Finding};
use crate::text::file_stem;

/// `None` if the student has handed in something of that name, and so means their own.
pub fn missing_library<'a>(finding: &'a Finding, code: Code<'a>) -> Option<&'a str> {
    let text = match finding {
        Finding::Crashed { error, .. } => error,
        Finding::CompileError { .. } => &code.compiler?.log,
        _ => return None,
    };
    let mut languages = built_in_languages().iter();
    let language = languages.find(|language| Some(&*language.name) == code.language)?;
    let name = language.missing_in(text)?;
    let mut parts = code
        .sources
        .iter()
        .flat_map(|source| source.path.split('/'));
    let is_own = parts.any(|part| part == name || file_stem(part) == name);
    (!is_own).then_some(name)
}
