//! The outline of a Python file.

use std::collections::HashSet;

use tree_sitter::Node;

use super::facts::{Definition, Import, Kind, Outline, Starts};
use crate::source::parse::{children, nodes, text_of, walk};

const TEST_FRAMEWORKS: [&str; 2] = ["unittest", "pytest"];
const IMPORTS: [&str; 2] = ["import_statement", "import_from_statement"];

pub fn read(root: Node, text: &str) -> Outline {
    let mut outline = Outline::default();
    read_names(root, text, &mut outline);
    read_definitions(root, text, &mut outline);
    outline.starts = children(root).map(starts).max().unwrap_or_default();
    outline.is_test = children(root)
        .filter(|node| IMPORTS.contains(&node.kind()))
        .flat_map(|statement| imports(statement, text))
        .any(|import| is_framework_in_use(&import, &outline));
    for definition in &outline.definitions {
        outline.uses.remove(&definition.name);
    }
    outline
}

/// Editors add imports that nobody asked for, so an import does not turn a solution into a test.
fn is_framework_in_use(import: &Import, outline: &Outline) -> bool {
    let package = import.package();
    let imported = import.names.iter().map(String::as_str);
    let is_used = imported
        .chain([package, "TestCase"])
        .any(|name| outline.uses.contains(name));
    let defines_a_test = outline
        .definitions
        .iter()
        .any(|own| own.name.to_lowercase().starts_with("test"));
    let has_nothing_else = outline.definitions.is_empty() && outline.starts == Starts::No;
    TEST_FRAMEWORKS.contains(&package)
        && (is_used || defines_a_test || outline.members.contains("TestCase") || has_nothing_else)
}

fn read_names(root: Node, text: &str, outline: &mut Outline) {
    let mut members = HashSet::new();
    walk(root, |node| {
        match node.kind() {
            kind if IMPORTS.contains(&kind) => {
                outline.imports.extend(imports(node, text));
                return false;
            }
            "attribute" => members.extend(node.child_by_field_name("attribute")),
            "keyword_argument" => members.extend(node.child_by_field_name("name")),
            "identifier" => {
                let names = match members.remove(&node) {
                    true => &mut outline.members,
                    false => &mut outline.uses,
                };
                names.insert(text_of(node, text).to_owned());
            }
            _ => {}
        }
        true
    });
}

fn imports(statement: Node, text: &str) -> Vec<Import> {
    let written = |node: Node| {
        let name = node.child_by_field_name("name").unwrap_or(node);
        text_of(name, text).replace(char::is_whitespace, "")
    };
    let mut cursor = statement.walk();
    let names = statement.children_by_field_name("name", &mut cursor);
    let names: Vec<String> = names.map(written).collect();
    let import = |path: String, names: Vec<String>| Import {
        path,
        names,
        is_system: false,
    };
    match statement.child_by_field_name("module_name") {
        Some(module) => vec![import(written(module), names)],
        None => Vec::from_iter(names.into_iter().map(|path| import(path, Vec::new()))),
    }
}

/// What stands inside `if` or `try` at the top level counts too.
fn read_definitions(root: Node, text: &str, outline: &mut Outline) {
    let mut follows_keyword = false;
    walk(root, |node| {
        let name = match node.kind() {
            "function_definition" | "class_definition" => node.child_by_field_name("name"),
            // The parser has given up on the rest of this definition.
            "identifier" if follows_keyword => Some(node),
            "assignment" => {
                let targets = node.child_by_field_name("left").into_iter();
                outline
                    .definitions
                    .extend(targets.flat_map(|left| variables(left, text)));
                None
            }
            _ => None,
        };
        follows_keyword = matches!(text_of(node, text), "def" | "class");
        let kind = match node.kind() {
            "class_definition" => Kind::Class,
            _ => Kind::Function,
        };
        let definition = name.map(|name| Definition::new(kind, text_of(name, text)));
        outline.definitions.extend(definition);
        name.is_none()
    });
}

fn variables(target: Node, text: &str) -> Vec<Definition> {
    let mut found = Vec::new();
    walk(target, |node| {
        if node.kind() == "identifier" {
            found.push(Definition::new(Kind::Variable, text_of(node, text)));
        }
        !matches!(node.kind(), "attribute" | "subscript")
    });
    found
}

/// Whether running this top-level statement may do more than define something.
fn starts(statement: Node) -> Starts {
    let mut has_call = false;
    walk(statement, |node| {
        has_call |= matches!(node.kind(), "call" | "print_statement" | "ERROR");
        !matches!(node.kind(), "function_definition" | "decorator")
    });
    let only_sets_up = match statement.kind() {
        "class_definition" | "decorated_definition" => true,
        _ => nodes(statement)
            .iter()
            .take(2)
            .any(|node| node.kind() == "assignment"),
    };
    match (has_call, only_sets_up) {
        (false, _) => Starts::No,
        (true, true) => Starts::Perhaps,
        (true, false) => Starts::Yes,
    }
}
