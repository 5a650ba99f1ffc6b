//! Reads the [`Outline`] of a file, with a module for each grammar.

mod facts;
mod java;
mod native;
mod python;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

pub use facts::{Definition, Import, Kind, Outline, Starts};

use super::parse::parse;
use crate::model::Syntax;

/// Choosing, arranging and building a program all ask about the same few files in a row.
const MOST_REMEMBERED: usize = 32;

type Key = (Option<Syntax>, blake3::Hash);

thread_local! {
    static RECENT: RefCell<VecDeque<(Key, Arc<Outline>)>> = RefCell::default();
}

/// `syntax` is `None` for a language without a grammar.
pub fn outline(syntax: Option<Syntax>, text: &str) -> Arc<Outline> {
    let key = (syntax, blake3::hash(text.as_bytes()));
    RECENT.with_borrow_mut(|recent| {
        if let Some((_, known)) = recent.iter().find(|(own, _)| *own == key) {
            return Arc::clone(known);
        }
        let new = Arc::new(read(syntax, text));
        recent.truncate(MOST_REMEMBERED - 1);
        recent.push_front((key, Arc::clone(&new)));
        new
    })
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
