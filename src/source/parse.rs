//! The grammars, and a parser that no input can keep busy for long.

use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, Parser, Tree};

use crate::model::Syntax;

const MOST_BYTES: usize = 1 << 20;
/// Counted in tree-sitter's progress reports, not in time, so that the host changes no verdict.
const MOST_STEPS: usize = 50_000;

pub fn grammar(syntax: Syntax) -> tree_sitter::Language {
    match syntax {
        Syntax::Java => tree_sitter_java_orchard::LANGUAGE.into(),
        Syntax::C => tree_sitter_c::LANGUAGE.into(),
        Syntax::Cpp => tree_sitter_cpp::LANGUAGE.into(),
        Syntax::Python => tree_sitter_python::LANGUAGE.into(),
    }
}

/// `None` if the text is too long or too tangled. A mistake in it only gives error nodes.
pub fn parse(syntax: Syntax, text: &str) -> Option<Tree> {
    parse_with(&grammar(syntax), text)
}

pub fn parse_with(grammar: &tree_sitter::Language, text: &str) -> Option<Tree> {
    if text.len() > MOST_BYTES {
        return None;
    }
    let mut parser = Parser::new();
    parser
        .set_language(grammar)
        .expect("the built-in grammars fit the built-in parser");
    let mut steps = 0..MOST_STEPS;
    let mut progress = |_: &_| match steps.next() {
        Some(_) => ControlFlow::Continue(()),
        None => ControlFlow::Break(()),
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    let mut read = |offset: usize, _| text.as_bytes().get(offset..).unwrap_or_default();
    parser.parse_with_options(&mut read, None, Some(options))
}

/// Shows `root` and the nodes below it to `enter`, which says whether to look inside each.
///
/// It needs no recursion, so no nesting can overflow the stack.
pub fn walk<'t>(root: Node<'t>, mut enter: impl FnMut(Node<'t>) -> bool) {
    let mut cursor = root.walk();
    loop {
        if enter(cursor.node()) && cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return;
            }
        }
    }
}

/// `root` and all nodes below it, in the order of the text.
pub fn nodes(root: Node) -> Vec<Node> {
    let mut all = Vec::new();
    walk(root, |node| {
        all.push(node);
        true
    });
    all
}

pub fn children(node: Node) -> impl Iterator<Item = Node> {
    let all: Vec<Node> = node.children(&mut node.walk()).collect();
    all.into_iter()
}

pub fn text_of<'a>(node: Node, text: &'a str) -> &'a str {
    text.get(node.byte_range()).unwrap_or_default()
}
