//! Reads the [`Outline`] of a file, with a module for each grammar.

mod facts;
mod java;
mod native;
mod python;

use std::sync::Arc;

pub use facts::{Definition, Import, Kind, Outline, Starts};

use super::parse::parse;
use super::recent::Recent;
use crate::model::Syntax;

thread_local! {
    static RECENT: Recent<Arc<Outline>> = const { Recent::new() };
}

/// `syntax` is `None` for a language without a grammar.
pub fn outline(syntax: Option<Syntax>, text: &str) -> Arc<Outline> {
    RECENT.with(|recent| recent.get_or_read(syntax, text, || Arc::new(read(syntax, text))))
}

/// An outline of which only the package, the public type and the first definition can be relied on.
///
/// Most Java files open with their public class. Then its body need not be parsed.
pub fn java_heading(text: &str) -> Arc<Outline> {
    let (before_body, _) = text.split_once('{').unwrap_or_default();
    let heading = outline(Some(Syntax::Java), &format!("{before_body}{{}}"));
    match heading.public_type.is_some() && !heading.has_errors {
        true => heading,
        false => outline(Some(Syntax::Java), text),
    }
}

fn read(syntax: Option<Syntax>, text: &str) -> Outline {
    let Some((syntax, tree)) = syntax.and_then(|syntax| Some((syntax, parse(syntax, text)?)))
    else {
        return Outline::of_words(text);
    };
    let root = tree.root_node();
    let outline = match syntax {
        Syntax::Java => java::read(root, text),
        Syntax::Python => python::read(root, text),
        Syntax::C => native::read(root, text, native::Dialect::C),
        Syntax::Cpp => native::read(root, text, native::Dialect::Cpp),
    };
    Outline {
        has_errors: root.has_error(),
        ..outline
    }
}
