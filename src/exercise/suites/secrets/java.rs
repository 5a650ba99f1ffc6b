//! The declarations in a Java file, and the statements that fill its fields.

use std::collections::HashSet;

use lazy_regex::{regex, regex_is_match};
use tree_sitter::Node;

use super::units::{Effect, Kind, Unit, variable_in};
use crate::exercise::suites::classes::{DEEPEST_CLASS, Parsed};
use crate::exercise::syntax::field;
use crate::source::{children, nodes};

pub fn is_set_up(method: Node, text: &str) -> bool {
    modifiers(method, text).contains("@Before") || field(method, "name", text) == "setUp"
}

pub fn units(file: &Parsed) -> Vec<Unit> {
    let mut reader = Reader {
        file,
        units: Vec::new(),
    };
    reader.read_members(file.tree.root_node(), false, 0);
    reader.units
}

/// The variables and parameters that a method declares.
pub fn locals<'a>(method: Node, text: &'a str) -> HashSet<&'a str> {
    let declaring = nodes(method).into_iter().filter(|node| {
        [
            "variable_declarator",
            "formal_parameter",
            "enhanced_for_statement",
        ]
        .contains(&node.kind())
    });
    declaring.map(|node| field(node, "name", text)).collect()
}

struct Reader<'a> {
    file: &'a Parsed,
    units: Vec<Unit>,
}

impl Reader<'_> {
    /// In a class without tests, only what is static can't be meant for the student's code to call.
    fn read_members(&mut self, body: Node, is_for_tests: bool, depth: usize) {
        if depth > DEEPEST_CLASS {
            return;
        }
        let text = &self.file.text;
        for member in children(body) {
            let modifiers = modifiers(member, text);
            let is_static = modifiers.contains("static");
            // JUnit finds what is annotated by itself.
            let is_annotated = regex!(r"@(\w+)")
                .captures_iter(modifiers)
                .any(|found| !["SuppressWarnings", "SafeVarargs"].contains(&&found[1]));
            let is_cuttable = (is_for_tests || is_static) && !is_annotated;
            match member.kind() {
                "class_declaration" | "record_declaration" | "enum_declaration" => {
                    self.read_class(member, depth);
                }
                "import_declaration" => self.read_import(member),
                "static_initializer" => children(member).for_each(|own| self.read_statements(own)),
                "block" => self.read_statements(member),
                "method_declaration" if is_set_up(member, text) => {
                    children(member).for_each(|own| self.read_statements(own));
                }
                "method_declaration" if is_cuttable => self.read_method(member, modifiers),
                "field_declaration" if is_cuttable => self.read_field(member),
                _ => {}
            }
        }
    }

    fn read_class(&mut self, class: Node, depth: usize) {
        let text = &self.file.text;
        let Some(body) = class.child_by_field_name("body") else {
            return;
        };
        let head = &text[class.start_byte()..body.start_byte()];
        // Students' code may well extend or throw one that has a file of its own.
        let is_for_students = depth == 0
            && (class.kind() != "class_declaration"
                || regex_is_match!(r"\babstract\b|Exception\b", head) && !text.contains("junit"));
        if !is_for_students {
            let is_private = regex_is_match!(r"\bprivate\b", head) && !head.contains('@');
            let kind = if is_private { Kind::Idle } else { Kind::Active };
            self.add(class, vec![field(class, "name", text).to_owned()], kind);
        }
        let is_for_tests = head.contains("Test")
            || regex_is_match!(
                r"@(\w*Test\w*|Before\w*|Theory)\b",
                &text[body.byte_range()]
            );
        self.read_members(body, is_for_tests, depth + 1);
    }

    fn read_import(&mut self, import: Node) {
        let written = &self.file.text[import.byte_range()];
        if let Some(found) = regex!(r"([\w$]+)\s*;$").captures(written) {
            self.add(import, vec![found[1].to_owned()], Kind::Import);
        }
    }

    fn read_method(&mut self, method: Node, modifiers: &str) {
        let name = field(method, "name", &self.file.text);
        // In JUnit 3, these are found by their names.
        let is_frameworks = regex_is_match!(r"^(test|tearDown$|suite$)", name);
        if is_frameworks && modifiers.contains("public") || name == "main" {
            return;
        }
        // Any other may override one that something calls.
        let is_plain = regex_is_match!(r"\b(private|static)\b", modifiers);
        let kind = if is_plain { Kind::Idle } else { Kind::Active };
        self.add(method, vec![name.to_owned()], kind);
    }

    fn read_field(&mut self, declaration: Node) {
        let is_constant = nodes(declaration).iter().all(|node| {
            !["method_invocation", "object_creation_expression"].contains(&node.kind())
        });
        let kind = if is_constant {
            Kind::Idle
        } else {
            Kind::Active
        };
        self.add(declaration, declared_in(declaration, &self.file.text), kind);
    }

    fn read_statements(&mut self, block: Node) {
        for statement in children(block).filter(|_| block.kind() == "block") {
            if let Some(effect) = effect_of(statement, &self.file.text, 0) {
                let kind = effect.kind();
                self.add(statement, effect.names, kind);
            }
        }
    }

    fn add(&mut self, node: Node, names: Vec<String>, kind: Kind) {
        self.units.push(Unit::blank(node, self.file, names, kind));
    }
}

fn effect_of(statement: Node, text: &str, depth: usize) -> Option<Effect> {
    let changed = match statement.kind() {
        _ if depth > DEEPEST_CLASS => return None,
        "local_variable_declaration" => {
            return Some(Effect {
                names: declared_in(statement, text),
                binds: true,
            });
        }
        "for_statement" | "enhanced_for_statement" => {
            return effect_of(statement.child_by_field_name("body")?, text, depth + 1);
        }
        "block" => {
            let code = children(statement)
                .filter(|node| node.is_named() && !node.kind().ends_with("comment"));
            return Effect::of_all(code.map(|node| effect_of(node, text, depth + 1)));
        }
        "expression_statement" => {
            let inner = statement.named_child(0)?;
            let left = inner.child_by_field_name("left");
            left.or(inner.child_by_field_name("object"))?
        }
        _ => return None,
    };
    Some(Effect {
        names: vec![variable_in(changed, text)?],
        binds: false,
    })
}

fn declared_in(declaration: Node, text: &str) -> Vec<String> {
    let variables = children(declaration).filter(|node| node.kind() == "variable_declarator");
    variables
        .map(|node| field(node, "name", text).to_owned())
        .collect()
}

fn modifiers<'a>(node: Node, text: &'a str) -> &'a str {
    let found = children(node).find(|child| child.kind() == "modifiers");
    found.map_or("", |modifiers| &text[modifiers.byte_range()])
}
