//! The outline of a C or C++ file.
//!
//! No macro is expanded, so it can miss a definition. The linker then tells, and more files are tried.

use std::collections::HashSet;

use tree_sitter::Node;

use super::facts::{Definition, Import, Kind, Outline, Starts, words};
use crate::source::parse::{children, text_of, walk};

const DECLARATIONS: [&str; 2] = ["declaration", "parameter_declaration"];
const TYPES: [&str; 2] = ["class_specifier", "struct_specifier"];
const TEST_FRAMEWORKS: [&str; 5] = ["gtest", "gmock", "catch", "doctest", "unity"];

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    C,
    Cpp,
}

pub fn read(root: Node, text: &str, dialect: Dialect) -> Outline {
    let mut outline = Outline::default();
    read_names(root, text, &mut outline);
    read_definitions(root, text, dialect, &mut outline);
    let is_framework = |import: &Import| {
        let mut frameworks = TEST_FRAMEWORKS.iter();
        frameworks.any(|framework| import.path.starts_with(framework))
    };
    outline.is_test = outline.imports.iter().any(is_framework);
    outline
}

fn read_names(root: Node, text: &str, outline: &mut Outline) {
    let mut own = HashSet::new();
    walk(root, |node| {
        match node.kind() {
            "preproc_include" => {
                let path = node.child_by_field_name("path");
                outline
                    .imports
                    .extend(path.map(|path| include(text_of(path, text))));
                return false;
            }
            // The grammar does not look into the body of a macro.
            "preproc_arg" => outline.uses.extend(words(text_of(node, text))),
            kind if kind.ends_with("identifier") && node.child_count() == 0 => {
                outline.uses.insert(text_of(node, text).to_owned());
            }
            kind if DECLARATIONS.contains(&kind) && !has_storage(node, "extern", text) => {
                own.extend(variables(node, text));
            }
            "function_definition" if has_storage(node, "static", text) => {
                own.extend(declared(node).map(|found| text_of(found.name, text)));
            }
            _ => {}
        }
        true
    });
    // Its own `count` is not the global variable of that name in another file.
    outline.uses.retain(|name| !own.contains(name.as_str()));
}

fn include(written: &str) -> Import {
    Import {
        path: written.trim_matches(['"', '<', '>']).to_owned(),
        names: Vec::new(),
        is_system: written.starts_with('<'),
    }
}

fn read_definitions(root: Node, text: &str, dialect: Dialect, outline: &mut Outline) {
    // Where the last `#if` ends.
    let mut conditional_until = 0;
    let mut function_until = 0;
    walk(root, |node| {
        let starts_at = move |main: Node| match main.start_byte() < conditional_until {
            true => Starts::Perhaps,
            false => Starts::Yes,
        };
        match node.kind() {
            "preproc_if" | "preproc_ifdef" => {
                conditional_until = conditional_until.max(node.end_byte());
            }
            // Each file that uses a template has to see it whole.
            "template_declaration" if !node.has_error() => {
                let inner = children(node).filter_map(|child| {
                    let name = declared(child).map(|found| found.name);
                    name.or(child.child_by_field_name("name"))
                });
                let names = inner.map(|name| Definition::new(Kind::Class, text_of(name, text)));
                outline.definitions.extend(names);
                return false;
            }
            "function_definition" => {
                let found = declared(node).map(|found| definition(&found, text, dialect));
                match found {
                    Some(found) if found.name == "main" && found.class.is_none() => {
                        outline.starts = outline.starts.max(starts_at(node));
                    }
                    Some(found)
                        if !has_storage(node, "static", text)
                            && !has_storage(node, "inline", text) =>
                    {
                        outline.definitions.push(found);
                    }
                    _ => {}
                }
                function_until = function_until.max(node.end_byte());
                // After a missing brace, further functions stand inside this one.
                return node.has_error();
            }
            "declaration" if !node.has_error() => {
                let is_local = node.start_byte() < function_until;
                if !is_local
                    && !has_storage(node, "static", text)
                    && !has_storage(node, "extern", text)
                {
                    let variables = declarators(node).filter(|found| found.parameters.is_none());
                    let variables = variables.map(|found| definition(&found, text, dialect));
                    outline.definitions.extend(variables);
                }
                return false;
            }
            kind if TYPES.contains(&kind) => {
                let has_body = node.child_by_field_name("body").is_some();
                let name = node.child_by_field_name("name").filter(|_| has_body);
                let name = name.map(|name| Definition::new(Kind::Class, text_of(name, text)));
                outline
                    .definitions
                    .extend(name.filter(|_| dialect == Dialect::Cpp));
                return false;
            }
            // The parser has given up on this function, as it does on an old `main()` without a type.
            "identifier" if text_of(node, text) == "main" => {
                outline.starts = outline.starts.max(starts_at(node));
            }
            _ => {}
        }
        true
    });
}

/// What a declarator comes to, once its stars and brackets are taken off.
struct Declared<'t> {
    name: Node<'t>,
    /// Only a function has them.
    parameters: Option<Node<'t>>,
}

fn declared(node: Node) -> Option<Declared> {
    declarators(node).next()
}

fn declarators(node: Node) -> impl Iterator<Item = Declared> {
    let mut cursor = node.walk();
    let all = node.children_by_field_name("declarator", &mut cursor);
    let all: Vec<Declared> = all.map(innermost).collect();
    all.into_iter()
}

fn innermost(mut declarator: Node) -> Declared {
    let mut parameters = None;
    while declarator.kind().ends_with("_declarator") {
        parameters = declarator.child_by_field_name("parameters").or(parameters);
        let inner = declarator.child_by_field_name("declarator");
        match inner.or(declarator.named_child(0)) {
            Some(inner) => declarator = inner,
            None => break,
        }
    }
    Declared {
        name: declarator,
        parameters,
    }
}

fn variables<'a>(declaration: Node, text: &'a str) -> Vec<&'a str> {
    let variables = declarators(declaration).filter(|found| found.parameters.is_none());
    variables.map(|found| text_of(found.name, text)).collect()
}

fn definition(declared: &Declared, text: &str, dialect: Dialect) -> Definition {
    let mut parts = text_of(declared.name, text).rsplit("::").map(str::trim);
    let name = parts.next().unwrap_or_default();
    let class = parts.next().and_then(|class| words(class).next());
    let type_of = |parameter: Node| Some(text_of(parameter.child_by_field_name("type")?, text));
    let parameters = declared.parameters.filter(|_| dialect == Dialect::Cpp);
    let types = parameters
        .into_iter()
        .flat_map(children)
        .filter_map(type_of);
    Definition {
        name: name.to_owned(),
        class,
        parameters: Vec::from_iter(types.filter(|name| *name != "void")).join(","),
        kind: match declared.parameters {
            Some(_) => Kind::Function,
            None => Kind::Variable,
        },
    }
}

fn has_storage(node: Node, keyword: &str, text: &str) -> bool {
    let mut specifiers = children(node).filter(|child| child.kind() == "storage_class_specifier");
    specifiers.any(|specifier| text_of(specifier, text) == keyword)
}
