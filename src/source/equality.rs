//! Finds objects that are equal to anything, and so would pass any test that compares them.

use lazy_regex::regex_is_match;
use tree_sitter::Node;

use super::parse::{nodes, parse, text_of};
use crate::model::Syntax;

pub fn equals_everything(syntax: Syntax, text: &str) -> bool {
    if !regex_is_match!(r"__eq__|boolean\s+equals\b|\bANY\b", text) {
        return false;
    }
    let Some(tree) = parse(syntax, text) else {
        return false;
    };
    let is_always_equal = |node: Node| {
        let name = node
            .child_by_field_name("name")
            .map(|name| text_of(name, text));
        match (node.kind(), name) {
            ("function_definition", Some("__eq__")) | ("method_declaration", Some("equals")) => {
                only_returns_true(node, text)
            }
            ("assignment", _) => {
                regex_is_match!(
                    r"^[\w.]*__eq__\s*=\s*lambda[^:]*:\s*(True|1)$",
                    text_of(node, text)
                )
            }
            ("attribute" | "import_from_statement", _) => {
                regex_is_match!(r"\bmock(\.|\s+import\b.*\b)ANY\b", text_of(node, text))
            }
            _ => false,
        }
    };
    nodes(tree.root_node()).into_iter().any(is_always_equal)
}

fn only_returns_true(method: Node, text: &str) -> bool {
    let last = method.child_by_field_name("body").and_then(|body| {
        body.named_children(&mut body.walk())
            .filter(|own| !own.is_extra())
            .last()
    });
    let is_exit = |node: &Node| {
        let kinds = [
            "return_statement",
            "raise_statement",
            "throw_statement",
            "assert_statement",
        ];
        kinds.contains(&node.kind())
    };
    let says_yes =
        |node: Node| regex_is_match!(r"^return\s*\(?([Tt]rue|1)\)?\s*;?$", text_of(node, text));
    // In Python, a method that runs past its end says no.
    last.is_some_and(says_yes) && nodes(method).into_iter().filter(is_exit).all(says_yes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_equality_that_never_says_no_counts() {
        for (code, expected) in [
            ("class A:\n def __eq__(s, o): return True", true),
            ("class A:\n __eq__ = lambda s, o: True", true),
            ("from unittest.mock import ANY", true),
            (
                "class A:\n def __eq__(s, o):\n  if s.x == o.x: return True",
                false,
            ),
            (
                "class A:\n def __eq__(s, o):\n  if s.x != o.x: return False\n  return True",
                false,
            ),
            ("ANY = 3", false),
        ] {
            assert_eq!(equals_everything(Syntax::Python, code), expected, "{code}");
        }
        for (body, expected) in [("return true;", true), ("return o == this;", false)] {
            let code = format!("class A {{ public boolean equals(Object o) {{ {body} }} }}");
            assert_eq!(equals_everything(Syntax::Java, &code), expected, "{body}");
        }
    }
}
