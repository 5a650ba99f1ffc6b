//! Parses the code that an exercise holds: its calls and its test files.

use tree_sitter::{Node, Tree};

use crate::model::Syntax;
use crate::source::{self, children};

/// The error is the line of the first thing that makes no sense.
pub fn parse(syntax: Syntax, text: &str) -> Result<Tree, usize> {
    let tree = source::parse(syntax, text).ok_or(1usize)?;
    let root = Some(tree.root_node()).filter(Node::has_error);
    let line = std::iter::successors(root, |node| children(*node).find(Node::has_error)).last();
    let line = line.map(|node| node.start_position().row + 1);
    line.map_or(Ok(tree), Err)
}

/// The text of a field of `node`, or nothing.
pub fn field<'a>(node: Node, name: &str, text: &'a str) -> &'a str {
    node.child_by_field_name(name)
        .map_or("", |child| &text[child.byte_range()])
}
