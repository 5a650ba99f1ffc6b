//! What the syntax of a suite's files shows: its classes, and where each method stands.
//!
//! It is the framework that says which tests there are. This is for cutting hidden ones out, and
//! for a guess where the framework can't be asked.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use lazy_regex::regex_is_match;

use crate::model::{ID_SEPARATOR, ListedTest};

pub const DEEPEST_CLASS: usize = 16;

pub struct Parsed {
    /// Where the file lies while the tests run.
    pub path: String,
    pub text: String,
    pub tree: tree_sitter::Tree,
}

#[derive(Default)]
pub struct Scan {
    pub classes: Vec<Class>,
    /// Each `@Disabled` and its kin.
    pub disabling: Vec<Part>,
}

/// A class as it stands in a file. Python's functions are in one that has no name.
#[derive(Default)]
pub struct Class {
    pub name: String,
    /// What the ids of its tests start with.
    pub scope: String,
    pub parents: Vec<String>,
    /// Otherwise its tests only count in its heirs.
    pub is_run: bool,
    pub is_disabled: bool,
    pub methods: Vec<Method>,
}

pub struct Method {
    pub name: String,
    /// With the comments above it, which may give it away too.
    pub part: Part,
    pub is_test: bool,
    pub is_disabled: bool,
    pub is_hidden: bool,
}

/// A piece of a file that can be cut out.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Part {
    pub file: String,
    pub range: Range<usize>,
    /// What takes its place. All other lines keep their numbers.
    pub filling: String,
}

impl Part {
    pub fn blank(file: &Parsed, range: Range<usize>) -> Self {
        Self {
            file: file.path.clone(),
            filling: line_breaks(&file.text[range.clone()]),
            range,
        }
    }
}

impl Scan {
    /// `class`, and then those that it extends.
    fn lineage<'a>(&'a self, class: &'a Class) -> Vec<&'a Class> {
        let mut found = vec![class];
        let mut next = 0;
        while let Some(&heir) = found.get(next) {
            let is_parent = |other: &&Class| heir.parents.contains(&other.name);
            for parent in self.classes.iter().filter(is_parent) {
                if found.iter().all(|known| known.scope != parent.scope) {
                    found.push(parent);
                }
            }
            next += 1;
        }
        found
    }

    /// For each class, whether it extends the `TestCase` of unittest or of JUnit 3.
    pub fn which_are_test_cases(&self) -> Vec<bool> {
        let is_test_case = |class: &Class| {
            let mut parents = self.lineage(class).into_iter().flat_map(|own| &own.parents);
            parents.any(|parent| parent.ends_with("TestCase"))
        };
        self.classes.iter().map(is_test_case).collect()
    }

    /// In the order of the source.
    pub fn guessed_tests(&self) -> Vec<ListedTest> {
        let mut tests = Vec::new();
        for class in self.classes.iter().filter(|class| class.is_run) {
            let methods = self.lineage(class).into_iter().flat_map(|owner| {
                let own = owner.methods.iter().filter(|method| method.is_test);
                own.map(move |method| (owner, method))
            });
            for (owner, method) in methods.unique_by(|(_, method)| &method.name) {
                tests.push(ListedTest {
                    id: inside(&class.scope, &method.name),
                    owner: owner.name.clone(),
                    file: Some(method.part.file.clone()),
                    runs: 1,
                    is_hidden: method.is_hidden,
                    is_guessed: true,
                    ..ListedTest::default()
                });
            }
        }
        tests
    }
}

/// The text of a file with the fillings of its `parts` in their places.
pub fn with_parts_cut<'a>(text: &[u8], parts: impl Iterator<Item = &'a Part>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut done = 0;
    for part in parts.sorted_by_key(|part| (part.range.start, Reverse(part.range.end))) {
        // One that lies inside the last is gone with that.
        if part.range.end <= done {
            continue;
        }
        // A comment between two parts belongs to both. It is on one line, so no line is lost.
        bytes.extend(&text[done..part.range.start.max(done)]);
        bytes.extend(part.filling.as_bytes());
        done = part.range.end;
    }
    bytes.extend(&text[done..]);
    bytes
}

pub fn inside(scope: &str, name: &str) -> String {
    match scope.is_empty() {
        true => name.to_owned(),
        false => format!("{scope}{ID_SEPARATOR}{name}"),
    }
}

/// Whether a decorator or an annotation is one with which Gradescope hides a test.
pub fn hides(marker: &str) -> bool {
    regex_is_match!(
        r#"(?i)\bvisibility\s*[(=]\s*["']?([\w.]+\.)?(hidden|after_)|\bhide_errors\b"#,
        marker
    )
}

pub fn with_comments(node: tree_sitter::Node) -> Range<usize> {
    let above = std::iter::successors(Some(node), |own| {
        own.prev_sibling()
            .filter(|before| before.kind().ends_with("comment"))
    });
    above.last().unwrap_or(node).start_byte()..node.end_byte()
}

pub fn line_breaks(text: &str) -> String {
    text.matches('\n').collect()
}
