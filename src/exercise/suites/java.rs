//! The classes and methods in JUnit files, and the libraries that those need.

use std::collections::BTreeSet;

use lazy_regex::{regex, regex_is_match};
use tree_sitter::Node;

use super::classes::{
    Class, DEEPEST_CLASS, Method, Parsed, Part, Scan, hides, inside, with_comments,
};
use crate::exercise::syntax::field;
use crate::model::ID_SEPARATOR;
use crate::source::children;

const TESTS: [&str; 6] = [
    "Test",
    "ParameterizedTest",
    "RepeatedTest",
    "TestFactory",
    "TestTemplate",
    "Theory",
];
const DISABLING: [&str; 2] = ["Disabled", "Ignore"];

/// The packages of the frameworks that the files import.
pub fn libraries(files: &[Parsed]) -> BTreeSet<&'static str> {
    let imports = |package: &&str| {
        let start = format!("{package}.");
        files.iter().any(|file| file.text.contains(&start))
    };
    let others = ["org.junit.jupiter", "org.hamcrest", "org.assertj"];
    let mut libraries: BTreeSet<_> = others.into_iter().filter(imports).collect();
    let uses_the_older_one = |file: &Parsed| {
        regex_is_match!(
            r"org\.junit\.([A-Z*]|runner|rules)|junit\.framework",
            &file.text
        )
    };
    if !libraries.contains("org.junit.jupiter") || files.iter().any(uses_the_older_one) {
        libraries.insert("org.junit");
    }
    libraries
}

pub fn scan(files: &[Parsed]) -> Scan {
    let mut scan = Scan::default();
    for file in files {
        add_classes(&mut scan, file.tree.root_node(), &Class::default(), file);
    }
    // In JUnit 3, which JUnit 4 still runs, the name makes a test.
    let are_old = scan.which_are_test_cases();
    let old_classes = scan
        .classes
        .iter_mut()
        .zip(are_old)
        .filter(|(_, is_old)| *is_old);
    for method in old_classes.flat_map(|(class, _)| &mut class.methods) {
        let mut homes = files.iter().filter(|file| file.path == method.part.file);
        let has_fitting_head = homes.any(|file| {
            let code = &file.text[method.part.range.clone()];
            regex_is_match!(r"public\s+void\s+test\w*\s*\(\s*\)", code)
        });
        method.is_test |= method.name.starts_with("test") && has_fitting_head;
    }
    scan
}

fn add_classes(scan: &mut Scan, body: Node, outer: &Class, file: &Parsed) {
    if outer.scope.matches(ID_SEPARATOR).count() >= DEEPEST_CLASS {
        return;
    }
    let text = &file.text;
    let is_class =
        |node: &Node| ["class_declaration", "interface_declaration"].contains(&node.kind());
    for node in children(body).filter(is_class) {
        let Some(body) = node.child_by_field_name("body") else {
            continue;
        };
        let name = field(node, "name", text);
        let is_abstract = modifiers(node).any(|word| &text[word.byte_range()] == "abstract");
        let is_inner = !outer.name.is_empty()
            && modifiers(node).all(|word| &text[word.byte_range()] != "static");
        let mut class = Class {
            name: name.to_owned(),
            scope: inside(&outer.scope, name),
            parents: parents(node, text),
            is_run: node.kind() == "class_declaration"
                && !is_abstract
                && (outer.is_run || !is_inner),
            is_disabled: is_disabled(scan, node, file) || outer.is_disabled,
            methods: Vec::new(),
        };
        for method in children(body).filter(|member| member.kind() == "method_declaration") {
            class.methods.push(Method {
                name: field(method, "name", text).to_owned(),
                part: Part::blank(file, with_comments(method)),
                is_test: annotations(method, &TESTS, text).next().is_some(),
                is_disabled: is_disabled(scan, method, file),
                is_hidden: annotations(method, &["GradedTest"], text)
                    .any(|annotation| hides(&text[annotation.byte_range()])),
            });
        }
        let place = scan.classes.len();
        add_classes(scan, body, &class, file);
        scan.classes.insert(place, class);
    }
}

fn parents(class: Node, text: &str) -> Vec<String> {
    let written = ["superclass", "interfaces"].map(|name| field(class, name, text));
    let written = written.join(" ");
    let without_arguments = regex!("<.*?>").replace_all(&written, "");
    let words = regex!(r"[\w$]+").find_iter(&without_arguments);
    words.map(|word| word.as_str().to_owned()).collect()
}

/// Takes note of the annotations that say so.
fn is_disabled(scan: &mut Scan, node: Node, file: &Parsed) -> bool {
    let before = scan.disabling.len();
    let found = annotations(node, &DISABLING, &file.text);
    scan.disabling
        .extend(found.map(|annotation| Part::blank(file, annotation.byte_range())));
    scan.disabling.len() > before
}

fn modifiers(node: Node) -> impl Iterator<Item = Node> {
    children(node)
        .filter(|child| child.kind() == "modifiers")
        .flat_map(children)
}

fn annotations<'t>(
    node: Node<'t>,
    names: &'t [&str],
    text: &'t str,
) -> impl Iterator<Item = Node<'t>> {
    let is_named = |annotation: &Node| {
        field(*annotation, "name", text)
            .rsplit('.')
            .next()
            .is_some_and(|name| names.contains(&name))
    };
    modifiers(node).filter(is_named)
}
