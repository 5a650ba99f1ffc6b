//! Parses the code that an exercise holds: its calls and its test files.

use tree_sitter::{Node, Parser, Tree};

use crate::model::Syntax;

const MOST_BYTES: usize = 1 << 20;

/// The error is the line of the first thing that makes no sense.
pub fn parse(syntax: Syntax, text: &str) -> Result<Tree, usize> {
    let mut parser = Parser::new();
    parser
        .set_language(&syntax.newest_grammar())
        .expect("the built-in grammars fit the built-in parser");
    let tree = (text.len() <= MOST_BYTES)
        .then(|| parser.parse(text, None))
        .flatten()
        .ok_or(1usize)?;
    let root = Some(tree.root_node()).filter(Node::has_error);
    let line = std::iter::successors(root, |node| children(*node).find(Node::has_error)).last();
    let line = line.map(|node| node.start_position().row + 1);
    line.map_or(Ok(tree), Err)
}

pub fn children(node: Node) -> impl Iterator<Item = Node> {
    node.children(&mut node.walk())
        .collect::<Vec<_>>()
        .into_iter()
}

/// The text of a field of `node`, or nothing.
pub fn field<'a>(node: Node, name: &str, text: &'a str) -> &'a str {
    node.child_by_field_name(name)
        .map_or("", |child| &text[child.byte_range()])
}
