//! Lists the tests in a suite's files from their syntax, so that every student has the same ones.

use std::collections::BTreeSet;
use std::ops::Range;

use itertools::Itertools;

use crate::model::Framework;

/// The index of a file, and some of its bytes.
pub type Part = (usize, Range<usize>);

pub struct Parsed {
    /// The file's name without its extension.
    pub stem: String,
    pub text: String,
    pub tree: tree_sitter::Tree,
}

pub struct TestFiles {
    pub framework: Framework,
    /// The packages of the frameworks that they import.
    pub libraries: BTreeSet<&'static str>,
    pub tests: Vec<Test>,
    /// Each `@Disabled` and its kin.
    pub disabling: Vec<Part>,
}

pub struct Test {
    pub name: String,
    pub id: String,
    /// The class that declares it, which may be one that the test class extends.
    pub owner: String,
    /// Its method with the comments above it, and any overloads.
    pub parts: Vec<Part>,
    pub is_disabled: bool,
}

/// A class as it stands in a file. Python's functions are in one of their own.
#[derive(Default)]
pub struct Class {
    pub name: String,
    /// What its cases' names and its tests' ids start with.
    pub shown: String,
    pub id: String,
    pub parents: Vec<String>,
    /// Otherwise its tests only count in its heirs.
    pub is_run: bool,
    pub is_disabled: bool,
    pub methods: Vec<Method>,
}

pub struct Method {
    pub name: String,
    pub part: Part,
    pub is_test: bool,
    pub is_disabled: bool,
}

/// `class`, and then those among `classes` that it extends.
pub fn lineage<'a>(class: &'a Class, classes: &'a [Class]) -> Vec<&'a Class> {
    let mut found = vec![class];
    let mut next = 0;
    while let Some(&heir) = found.get(next) {
        for parent in classes
            .iter()
            .filter(|other| heir.parents.contains(&other.name))
        {
            if found.iter().all(|known| known.id != parent.id) {
                found.push(parent);
            }
        }
        next += 1;
    }
    found
}

pub fn extends_test_case(class: &Class, classes: &[Class]) -> bool {
    lineage(class, classes)
        .iter()
        .flat_map(|own| &own.parents)
        .any(|parent| parent.ends_with("TestCase"))
}

pub fn tests_of(classes: &[Class]) -> Vec<Test> {
    let mut tests = Vec::new();
    for class in classes.iter().filter(|class| class.is_run) {
        let lineage = lineage(class, classes);
        let methods = lineage
            .iter()
            .flat_map(|owner| owner.methods.iter().map(move |method| (owner, method)));
        for (owner, method) in methods
            .filter(|(_, method)| method.is_test)
            .unique_by(|(_, method)| &method.name)
        {
            let overloads = owner
                .methods
                .iter()
                .filter(|other| other.is_test && other.name == method.name);
            tests.push(Test {
                name: format!("{}.{}", class.shown, method.name),
                id: format!("{}#{}", class.id, method.name),
                owner: owner.name.clone(),
                parts: overloads.map(|other| other.part.clone()).collect(),
                is_disabled: class.is_disabled || method.is_disabled,
            });
        }
    }
    tests
}

/// With the comments that stand right above it, which may give it away too.
pub fn with_comments(node: tree_sitter::Node) -> Range<usize> {
    let above = std::iter::successors(Some(node), |own| {
        own.prev_sibling()
            .filter(|before| before.kind().ends_with("comment"))
    });
    above.last().unwrap_or(node).start_byte()..node.end_byte()
}
