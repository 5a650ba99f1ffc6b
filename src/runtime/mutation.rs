//! One small change to a source file.

use std::ops::Range;

use tree_sitter::Node;

pub struct Mutation {
    /// Counted from 1.
    pub line: usize,
    /// The lines that it touches, before and after, each on one line.
    pub was: String,
    pub now: String,
    pub(super) span: Range<usize>,
    replacement: String,
}

impl Mutation {
    pub(super) fn new(source: &str, node: Node, replacement: String) -> Self {
        let span = node.byte_range();
        let before = source[..span.start].rsplit('\n').next().unwrap_or_default();
        let after = source[span.end..].lines().next().unwrap_or_default();
        let with = |middle: &str| on_one_line(&format!("{before}{middle}{after}"));
        Self {
            line: node.start_position().row + 1,
            was: with(&source[span.clone()]),
            now: with(&replacement),
            span,
            replacement,
        }
    }

    pub fn apply(&self, source: &str) -> String {
        [
            &source[..self.span.start],
            &self.replacement,
            &source[self.span.end..],
        ]
        .concat()
    }
}

pub fn on_one_line(code: &str) -> String {
    Vec::from_iter(code.trim().lines().map(str::trim)).join(" ")
}

/// All changes, in the order of the source. `None` if the grammar can't read all of it.
pub type Mutator = fn(&str) -> Option<Vec<Mutation>>;
