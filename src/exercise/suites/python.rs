//! The tests in files for unittest and pytest.

use lazy_regex::{regex, regex_is_match};
use tree_sitter::Node;

use super::classes::{
    Class, Method, Parsed, Part, TestFiles, extends_test_case, tests_of, with_comments,
};
use crate::exercise::syntax::field;
use crate::model::Framework;
use crate::source::children;

const DEEPEST_CLASS: usize = 16;

#[derive(Default)]
struct Found {
    classes: Vec<Class>,
    disabling: Vec<Part>,
}

/// pytest is only asked for where unittest, which every Python has, would not do.
pub fn tests_in(files: &[Parsed]) -> TestFiles {
    let mut found = Found::default();
    for (index, file) in files.iter().enumerate() {
        let module = Class {
            shown: file.stem.clone(),
            id: file.stem.clone(),
            is_run: file.stem != "conftest",
            ..Class::default()
        };
        found.add(file.tree.root_node(), module, index, &file.text);
    }
    let Found {
        mut classes,
        disabling,
    } = found;
    let are_unittests: Vec<bool> = classes
        .iter()
        .map(|class| extends_test_case(class, &classes))
        .collect();
    let mut needs_pytest = files
        .iter()
        .any(|file| regex_is_match!(r"(?m)^\s*(import|from)\s+pytest\b", &file.text));
    for (class, is_unittest) in classes.iter_mut().zip(are_unittests) {
        needs_pytest |=
            class.is_run && !is_unittest && class.methods.iter().any(|method| method.is_test);
        class.is_run |= is_unittest;
    }
    let framework = if needs_pytest {
        Framework::Pytest
    } else {
        Framework::Unittest
    };
    TestFiles {
        framework,
        libraries: Default::default(),
        tests: tests_of(&classes),
        disabling,
    }
}

impl Found {
    fn add(&mut self, body: Node, mut class: Class, file: usize, text: &str) {
        let place = self.classes.len();
        for whole in children(body) {
            let node = whole.child_by_field_name("definition").unwrap_or(whole);
            let name = field(node, "name", text).to_owned();
            let decorators = || children(whole).filter(|child| child.kind() == "decorator");
            let skips = decorators().filter(|own| {
                regex_is_match!(r"^@([\w.]+\.)?skip\s*(\(|$)", &text[own.byte_range()])
            });
            let before = self.disabling.len();
            self.disabling
                .extend(skips.map(|own| (file, own.byte_range())));
            let is_disabled = class.is_disabled || self.disabling.len() > before;
            match (node.kind(), node.child_by_field_name("body")) {
                ("function_definition", _) => class.methods.push(Method {
                    is_test: name.starts_with("test")
                        && !decorators().any(|own| text[own.byte_range()].contains("fixture")),
                    part: (file, with_comments(whole)),
                    name,
                    is_disabled,
                }),
                ("class_definition", Some(body))
                    if class.id.matches('.').count() < DEEPEST_CLASS =>
                {
                    let parents = regex!(r"\w+").find_iter(field(node, "superclasses", text));
                    let inner = Class {
                        shown: if class.name.is_empty() {
                            name.clone()
                        } else {
                            format!("{}.{name}", class.shown)
                        },
                        id: format!("{}.{name}", class.id),
                        parents: parents.map(|word| word.as_str().to_owned()).collect(),
                        is_run: class.is_run && name.starts_with("Test"),
                        name,
                        is_disabled,
                        methods: Vec::new(),
                    };
                    self.add(body, inner, file, text);
                }
                _ => {}
            }
        }
        self.classes.insert(place, class);
    }
}
