//! The smallest part of a JUnit file that can be taken out to get rid of a compiler's error.

use std::ops::Range;

use itertools::Itertools;
use lazy_regex::{regex_captures, regex_is_match};
use tree_sitter::Node;

use crate::model::{Diagnostic, File, Syntax};
use crate::source;
use crate::text::blanked;

const MEMBERS: [&str; 5] = [
    "method_declaration",
    "constructor_declaration",
    "field_declaration",
    "import_declaration",
    "static_initializer",
];
const CLASSES: [&str; 5] = [
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
];
/// A test may catch what a replaced body throws, so `Tally.java` also looks at this property.
const REPLACED_BODY: &str = "{ java.lang.System.setProperty(\"testat.misfit\", ";
/// `Reports.java` knows a misfit by the first of these, and a doubt about it by the second.
const MISFIT: &str = "misfit: ";
const DOUBTFUL: &str = "perhaps of a library: ";

pub struct Cut {
    pub file: usize,
    pub range: Range<usize>,
    /// What the file no longer declares or imports afterwards.
    pub lost_name: Option<String>,
    /// What it imports, if it is an import.
    pub import: Option<String>,
    /// Only a method's body goes. It throws instead, so just the tests that get there fail.
    is_body: bool,
}

impl Cut {
    /// `None` if nothing less than the whole suite would have to go.
    pub fn around(error: &Diagnostic, files: &[File]) -> Option<Self> {
        let file = files.iter().position(|file| file.path == error.file)?;
        let text = files[file].text();
        let lines_before = text.split_inclusive('\n').take(error.line - 1);
        let line_start: usize = lines_before.map(str::len).sum();
        let at = line_start + text[line_start..].char_indices().nth(error.column? - 1)?.0;
        let tree = source::parse(Syntax::Java, &text)?;
        let innermost = tree.root_node().descendant_for_byte_range(at, at + 1);
        let around = std::iter::successors(innermost, Node::parent).collect_vec();
        // The outermost, as an inner one belongs to an anonymous class.
        let member = around
            .iter()
            .rposition(|node| MEMBERS.contains(&node.kind()));
        let class = around[member.unwrap_or(0)..]
            .iter()
            .find(|node| CLASSES.contains(&node.kind()));
        let member = member.map(|index| around[index]);

        // A body that was replaced already can still have an error, such as a missing `super(…)`.
        let body = member.and_then(|member| member.child_by_field_name("body"));
        let body = body.map(|body| body.byte_range());
        if let Some(range) =
            body.filter(|body| body.contains(&at) && !text[body.clone()].starts_with(REPLACED_BODY))
        {
            return Some(Self {
                file,
                range,
                lost_name: None,
                import: None,
                is_body: true,
            });
        }
        // Without its set-up, a test could pass that should not.
        let member = member.filter(|member| !runs_for_all_tests(&text[member.byte_range()]));
        let part = member.or(class.copied())?;
        let import = regex_captures!(
            r"^import\s+(?:static\s+)?([\w.*$]+)",
            &text[part.byte_range()]
        );
        let import = import.map(|(_, path)| path);
        let imported_name = import.and_then(|path| path.rsplit('.').next());
        Some(Self {
            file,
            range: part.byte_range(),
            lost_name: imported_name
                .or_else(|| name_of(part, &text))
                .map(str::to_owned),
            import: import.map(str::to_owned),
            is_body: false,
        })
    }

    pub fn surrounds(&self, other: &Self) -> bool {
        self.file == other.file
            && self.range != other.range
            && self.range.start <= other.range.start
            && other.range.end <= self.range.end
    }

    /// Every other line stays where it is.
    pub fn apply(&self, text: &str, cause: &str, is_doubtful: bool) -> String {
        let mut text = blanked(text, [self.range.clone()]);
        if self.is_body {
            let doubt = if is_doubtful { DOUBTFUL } else { "" };
            let cause = cause.replace(['"', '\\'], "'");
            let message = format!("\"{MISFIT}{doubt}{cause}\"");
            let body = format!("{REPLACED_BODY}{message}); throw new LinkageError({message}); }}");
            text.insert_str(self.range.start, &body);
        }
        text
    }
}

fn runs_for_all_tests(member: &str) -> bool {
    regex_is_match!(
        r"@(Before|After|Rule|ClassRule|RegisterExtension|Parameters?\b)|\b(setUp|tearDown)\(|^static\s*\{",
        member
    )
}

fn name_of<'a>(part: Node, text: &'a str) -> Option<&'a str> {
    let declarator = part.child_by_field_name("declarator").unwrap_or(part);
    Some(&text[declarator.child_by_field_name("name")?.byte_range()])
}
