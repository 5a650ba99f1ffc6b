//! The tests in JUnit files.

use std::collections::BTreeSet;

use lazy_regex::{regex, regex_is_match};
use tree_sitter::Node;

use super::classes::{
    Class, Method, Parsed, Part, TestFiles, extends_test_case, tests_of, with_comments,
};
use crate::exercise::syntax::field;
use crate::model::Framework;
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
const DEEPEST_CLASS: usize = 16;

#[derive(Default)]
struct Found {
    classes: Vec<Class>,
    disabling: Vec<Part>,
}

pub fn tests_in(files: &[Parsed]) -> TestFiles {
    let imports = |package: &str| {
        files
            .iter()
            .any(|file| file.text.contains(&format!("{package}.")))
    };
    let (framework, own) = match imports("org.junit.jupiter") {
        true => (Framework::Junit5, "org.junit.jupiter"),
        false => (Framework::Junit4, "org.junit"),
    };
    let mut libraries: BTreeSet<_> = ["org.hamcrest", "org.assertj"]
        .into_iter()
        .filter(|package| imports(package))
        .collect();
    libraries.insert(own);
    // A JUnit 5 suite may still use the older assertions.
    libraries.extend(imports("org.junit.Assert").then_some("org.junit"));

    let mut found = Found::default();
    for (index, file) in files.iter().enumerate() {
        found.add_classes(file.tree.root_node(), &Class::default(), index, &file.text);
    }
    let Found {
        mut classes,
        disabling,
    } = found;
    // In JUnit 3, which JUnit 4 still runs, the name makes a test.
    let old: Vec<bool> = classes
        .iter()
        .map(|class| extends_test_case(class, &classes))
        .collect();
    for method in classes
        .iter_mut()
        .zip(old)
        .filter(|(_, is_old)| *is_old)
        .flat_map(|(class, _)| &mut class.methods)
    {
        let head = &files[method.part.0].text[method.part.1.clone()];
        method.is_test |= method.name.starts_with("test")
            && regex_is_match!(r"public\s+void\s+test\w*\s*\(\s*\)", head);
    }
    TestFiles {
        framework,
        libraries,
        tests: tests_of(&classes),
        disabling,
    }
}

impl Found {
    fn add_classes(&mut self, body: Node, outer: &Class, file: usize, text: &str) {
        let declarations = children(body)
            .filter(|node| ["class_declaration", "interface_declaration"].contains(&node.kind()));
        for node in declarations.filter(|_| outer.id.matches('$').count() < DEEPEST_CLASS) {
            let name = field(node, "name", text);
            let inside = |outer: &str, separator| {
                if outer.is_empty() {
                    name.to_owned()
                } else {
                    format!("{outer}{separator}{name}")
                }
            };
            let parents = [
                field(node, "superclass", text),
                field(node, "interfaces", text),
            ]
            .join(" ");
            let parents = regex!("<.*?>").replace_all(&parents, "");
            let is_abstract = modifiers(node).any(|word| &text[word.byte_range()] == "abstract");
            let mut class = Class {
                name: name.to_owned(),
                shown: inside(&outer.shown, '.'),
                id: inside(&outer.id, '$'),
                parents: regex!(r"[\w$]+")
                    .find_iter(&parents)
                    .map(|word| word.as_str().to_owned())
                    .collect(),
                is_run: node.kind() == "class_declaration" && !is_abstract,
                is_disabled: self.is_disabled(node, file, text) || outer.is_disabled,
                methods: Vec::new(),
            };
            let Some(body) = node.child_by_field_name("body") else {
                continue;
            };
            for method in children(body).filter(|member| member.kind() == "method_declaration") {
                class.methods.push(Method {
                    name: field(method, "name", text).to_owned(),
                    part: (file, with_comments(method)),
                    is_test: annotations(method, &TESTS, text).next().is_some(),
                    is_disabled: self.is_disabled(method, file, text),
                });
            }
            let place = self.classes.len();
            self.add_classes(body, &class, file, text);
            self.classes.insert(place, class);
        }
    }

    fn is_disabled(&mut self, node: Node, file: usize, text: &str) -> bool {
        let before = self.disabling.len();
        self.disabling.extend(
            annotations(node, &DISABLING, text).map(|annotation| (file, annotation.byte_range())),
        );
        self.disabling.len() > before
    }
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
