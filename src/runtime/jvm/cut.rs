//! The smallest part of a JUnit file that can be taken out to get rid of a compiler's error.

use std::ops::Range;

use itertools::Itertools;
use lazy_regex::regex_is_match;
use tree_sitter::Node;

use crate::model::{Diagnostic, File, SuiteCode, Syntax};
use crate::source;
use crate::text::blanked;

const PARTS: [&str; 5] = [
    "method_declaration",
    "constructor_declaration",
    "field_declaration",
    "import_declaration",
    "static_initializer",
];

pub struct Cut {
    pub error: Diagnostic,
    /// `None` if nothing less than the whole suite has to go.
    pub file: Option<usize>,
    pub range: Range<usize>,
    /// Of the whole part.
    pub text: String,
    pub name: Option<String>,
    /// Only a method's body goes. It throws instead, so just the tests that get there fail.
    pub is_body: bool,
    class: Option<String>,
    /// Without it, tests could pass that lack their set-up.
    is_needed_by_all: bool,
}

impl Cut {
    pub fn around(error: &Diagnostic, files: &[File]) -> Self {
        let whole = Self {
            error: error.clone(),
            file: None,
            range: 0..0,
            text: String::new(),
            name: None,
            is_body: false,
            class: None,
            is_needed_by_all: true,
        };
        Self::of_part(error, files).unwrap_or(whole)
    }

    fn of_part(error: &Diagnostic, files: &[File]) -> Option<Self> {
        let file = files.iter().position(|file| file.path == error.file)?;
        let text = files[file].text();
        let line_start: usize = text
            .split_inclusive('\n')
            .take(error.line - 1)
            .map(str::len)
            .sum();
        let at = line_start + text[line_start..].char_indices().nth(error.column? - 1)?.0;
        let tree = source::parse(Syntax::Java, &text)?;
        let innermost = tree.root_node().descendant_for_byte_range(at, at + 1);
        let around = std::iter::successors(innermost, Node::parent).collect_vec();
        // The outermost, as an inner one belongs to an anonymous class.
        let part = around.iter().rfind(|node| PARTS.contains(&node.kind()));
        let is_helper_class = |node: &&Node| {
            node.kind().ends_with("_declaration") && !text[node.byte_range()].contains("Test")
        };
        let part = *part.or(around.iter().find(is_helper_class))?;
        let name_of = |node: Node| {
            let declarator = node.child_by_field_name("declarator").unwrap_or(node);
            Some(text[declarator.child_by_field_name("name")?.byte_range()].to_owned())
        };
        let body = part
            .child_by_field_name("body")
            .filter(|_| PARTS.contains(&part.kind()));
        // A body that was replaced already can still have an error, such as a missing `super(…)`.
        let body = body.filter(|body| {
            body.byte_range().contains(&at) && !text[body.byte_range()].starts_with(THROW)
        });
        let whole = &text[part.byte_range()];
        let runs_for_all = regex_is_match!(
            r"@(Before|After|Rule|ClassRule|RegisterExtension|Parameter\b)|\b(setUp|tearDown)\(|^static\s*\{",
            whole
        );
        Some(Self {
            error: error.clone(),
            file: Some(file),
            range: body.unwrap_or(part).byte_range(),
            text: whole.to_owned(),
            name: name_of(part),
            is_body: body.is_some(),
            class: part.parent().and_then(|body| name_of(body.parent()?)),
            is_needed_by_all: body.is_none() && runs_for_all,
        })
    }

    /// The scopes of the tests that can't run without it.
    pub fn tests<'a>(&'a self, suite: &'a SuiteCode) -> impl Iterator<Item = String> + 'a {
        let is_it = move |(id, owner): &&(String, String)| {
            Some(owner) == self.class.as_ref() && id.rsplit('#').next() == self.name.as_deref()
        };
        let own = suite.owners.iter().filter(is_it).map(|(id, _)| id.clone());
        own.chain(self.is_needed_by_all.then(String::new))
    }

    /// Every other line stays where it is.
    pub fn apply(&self, text: &str) -> String {
        let mut text = blanked(text, [self.range.clone()]);
        if self.is_body {
            let cause = self.error.message.replace(['"', '\\'], "'");
            text.insert_str(self.range.start, &format!("{THROW}{cause}\"); }}"));
        }
        text
    }
}

/// `Reports.java` knows a misfit by this.
const THROW: &str = "{ throw new LinkageError(\"misfit: ";
