//! The outline of a Java file.
//!
//! It goes by the leaves of the tree. One missing brace can cost the tree a whole class, but never a leaf.

use std::collections::HashSet;

use tree_sitter::Node;

use super::facts::{Definition, Import, Kind, Outline, Starts};
use crate::source::parse::{text_of, walk};

const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];
const TEST_FRAMEWORKS: [&str; 3] = ["org.junit", "junit.framework", "org.testng"];
const VARIABLES: [&str; 4] = [
    "variable_declarator",
    "formal_parameter",
    "enhanced_for_statement",
    "enum_constant",
];

#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    is_name: bool,
    is_type: bool,
}

pub fn read(root: Node, text: &str) -> Outline {
    let mut tokens = Vec::new();
    let mut variables = HashSet::new();
    let mut local_types = HashSet::new();
    walk(root, |node| {
        let kind = node.kind();
        if VARIABLES.contains(&kind) {
            let name = node.child_by_field_name("name");
            variables.extend(name.map(|name| text_of(name, text)));
        }
        if kind == "type_parameter" {
            local_types.extend(node.named_child(0).map(|name| text_of(name, text)));
        }
        if kind.ends_with("comment") || kind == "string_literal" || node.is_missing() {
            return false;
        }
        if node.child_count() == 0 {
            tokens.push(Token {
                text: text_of(node, text),
                is_name: kind.ends_with("identifier"),
                is_type: kind == "type_identifier",
            });
        }
        true
    });
    let mut outline = Outline::default();
    read_declarations(&tokens, &mut outline, &mut local_types);
    for (index, token) in tokens.iter().enumerate() {
        let is_before_dot = tokens.get(index + 1).is_some_and(|next| next.text == ".");
        let looks_like_a_type = token.text.starts_with(char::is_uppercase) || is_before_dot;
        let may_be_a_type = token.is_name && looks_like_a_type && !variables.contains(token.text);
        if (token.is_type || may_be_a_type) && !local_types.contains(token.text) {
            outline.uses.insert(token.text.to_owned());
        }
    }
    let is_framework = |import: &Import| {
        let mut frameworks = TEST_FRAMEWORKS.iter();
        frameworks.any(|framework| import.path.starts_with(framework))
    };
    outline.is_test = outline.imports.iter().any(is_framework);
    outline
}

/// `local_types` gets the names of all the file's types, nested ones too.
fn read_declarations<'a>(
    tokens: &[Token<'a>],
    outline: &mut Outline,
    local_types: &mut HashSet<&'a str>,
) {
    let mut depth = 0;
    let mut is_public = false;
    for (index, token) in tokens.iter().enumerate() {
        let before = &tokens[..index];
        let after = &tokens[index + 1..];
        match token.text {
            "{" => depth += 1,
            "}" => depth -= 1,
            "public" if depth == 0 => is_public = true,
            "package" if depth == 0 => outline.package = dotted_name(after),
            "import" if depth == 0 => outline.imports.push(Import::of(&dotted_name(after))),
            "main" => outline.starts = outline.starts.max(kind_of_main(before, after)),
            keyword if TYPE_KEYWORDS.contains(&keyword) && !token.is_name => {
                let Some(name) = after.first().filter(|name| name.is_name) else {
                    continue;
                };
                local_types.insert(name.text);
                if depth <= 0 {
                    outline
                        .definitions
                        .push(Definition::new(Kind::Class, name.text));
                    if std::mem::take(&mut is_public) && outline.public_type.is_none() {
                        outline.public_type = Some(name.text.to_owned());
                    }
                }
            }
            _ => {}
        }
    }
}

/// The name that `tokens` begin with. It ends where two words meet, as the `;` may be missing.
fn dotted_name(tokens: &[Token]) -> String {
    let mut name = String::new();
    for token in tokens.iter().skip_while(|token| token.text == "static") {
        let is_due = name.is_empty() || name.ends_with('.');
        if token.text == ";" || (!is_due && token.text != ".") {
            break;
        }
        name += token.text;
    }
    name
}

/// For the word `main` between these tokens.
fn kind_of_main(before: &[Token], after: &[Token]) -> Starts {
    let is_method = before.last().is_some_and(|last| last.text == "void")
        && after.first().is_some_and(|next| next.text == "(");
    if !is_method {
        return Starts::No;
    }
    let modifiers = before.iter().rev();
    let mut modifiers = modifiers.take_while(|token| !["{", "}", ";"].contains(&token.text));
    let is_static = modifiers.any(|token| token.text == "static");
    let has_parameter = after.get(1).is_some_and(|next| next.text != ")");
    match is_static && has_parameter {
        true => Starts::Yes,
        false => Starts::Perhaps,
    }
}
