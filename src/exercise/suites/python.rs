//! The classes and functions in Python's test files, and which framework those are written for.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;
use lazy_regex::{regex, regex_is_match};
use tree_sitter::Node;

use super::classes::{
    Class, DEEPEST_CLASS, Method, Parsed, Part, Scan, hides, inside, line_breaks, with_comments,
};
use crate::exercise::syntax::field;
use crate::model::{Framework, ID_SEPARATOR};
use crate::source::children;
use crate::text::file_name;

pub fn scan(files: &[Parsed]) -> Scan {
    let mut scan = Scan::default();
    for file in files {
        let module = Class {
            scope: file.path.clone(),
            is_run: file_name(&file.path) != "conftest.py",
            ..Class::default()
        };
        add(&mut scan, file.tree.root_node(), module, file);
    }
    let are_unittests = scan.which_are_test_cases();
    for (class, is_unittest) in scan.classes.iter_mut().zip(are_unittests) {
        class.is_run |= is_unittest;
    }
    scan
}

/// pytest is only asked for where unittest, which every Python has, would not do.
///
/// For unittest, `scan` then no longer takes plain functions and classes for tests.
pub fn framework(files: &[Parsed], scan: &mut Scan) -> Framework {
    let is_for_pytest = |file: &Parsed| {
        file_name(&file.path) == "conftest.py"
            || regex_is_match!(r"(?m)^\s*(import|from)\s+pytest\b", &file.text)
    };
    let are_unittests = scan.which_are_test_cases();
    let has_unittests = are_unittests.contains(&true);
    let uses = uses_of_words(files);
    let is_helper = |name: &str| has_unittests && uses.get(name).is_some_and(|count| *count > 0);
    let has_plain_tests = |(class, is_unittest): (&Class, &bool)| {
        let mut tests = class.methods.iter().filter(|method| method.is_test);
        let has_tests = match class.name.is_empty() {
            true => tests.any(|function| !is_helper(&function.name)),
            false => tests.next().is_some() && !is_helper(&class.name),
        };
        class.is_run && !is_unittest && has_tests
    };
    let mut classes = scan.classes.iter().zip(&are_unittests);
    if files.iter().any(is_for_pytest) || classes.any(has_plain_tests) {
        return Framework::Pytest;
    }
    for (class, is_unittest) in scan.classes.iter_mut().zip(are_unittests) {
        class.is_run = is_unittest;
    }
    Framework::Unittest
}

/// How often each word stands in the files, other than in a definition.
fn uses_of_words(files: &[Parsed]) -> HashMap<&str, usize> {
    let words = files
        .iter()
        .flat_map(|file| regex!(r"#.*|(?:(?:def|class)\s+)?\w+").find_iter(&file.text));
    words.map(|word| word.as_str()).counts()
}

fn add(scan: &mut Scan, body: Node, mut class: Class, file: &Parsed) {
    let text = &file.text;
    let place = scan.classes.len();
    for whole in children(body) {
        let node = whole.child_by_field_name("definition").unwrap_or(whole);
        let name = field(node, "name", text).to_owned();
        let decorators = children(whole).filter(|child| child.kind() == "decorator");
        let decorators = decorators.map(|own| own.byte_range()).collect_vec();
        let written = || decorators.iter().map(|range| &text[range.clone()]);
        let skips = decorators
            .iter()
            .filter(|&range| regex_is_match!(r"^@([\w.]+\.)?skip\s*(\(|$)", &text[range.clone()]));
        let skips = skips
            .map(|range| Part::blank(file, range.clone()))
            .collect_vec();
        let is_disabled = class.is_disabled || !skips.is_empty();
        scan.disabling.extend(skips);
        let has_room = class.scope.matches(ID_SEPARATOR).count() < DEEPEST_CLASS;
        match (node.kind(), node.child_by_field_name("body")) {
            ("function_definition", _) => class.methods.push(Method {
                is_test: name.starts_with("test") && !written().any(|own| own.contains("fixture")),
                is_hidden: written().any(hides),
                part: part_with("...", whole, with_comments(whole), file),
                name,
                is_disabled,
            }),
            ("class_definition", Some(body)) if has_room => {
                let parents = regex!(r"\w+").find_iter(field(node, "superclasses", text));
                let inner = Class {
                    scope: inside(&class.scope, &name),
                    parents: parents.map(|word| word.as_str().to_owned()).collect(),
                    is_run: class.is_run && name.starts_with("Test"),
                    name,
                    is_disabled,
                    methods: Vec::new(),
                };
                add(scan, body, inner, file);
            }
            _ => {}
        }
    }
    scan.classes.insert(place, class);
}

/// A class can't be left without a body, so the `stub` stays where the `node` began. `range` has its comments too.
pub fn part_with(stub: &str, node: Node, range: Range<usize>, file: &Parsed) -> Part {
    let start = node.start_byte();
    let comments = &file.text[range.start..start];
    let indent = comments.rsplit_once('\n').map_or("", |(_, indent)| indent);
    let [above, below] = [comments, &file.text[start..range.end]].map(line_breaks);
    Part {
        file: file.path.clone(),
        filling: format!("{above}{indent}{stub}{below}"),
        range,
    }
}
