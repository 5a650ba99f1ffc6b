//! Collects the mistakes in a file, and shows each with the line that it is in.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::LazyLock;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use regex::Regex;

use crate::text::printable;

const MOST_SHOWN: usize = 100;

static DECIMAL_COMMA: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[\w .-]+=\s*-?\d+,\d+\s*(#|$)").expect("a valid pattern"));

/// A file that can't be used. Its text is ready to print.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(String);

impl Invalid {
    /// For a fault of the file as a whole.
    pub fn file(name: &str, cause: impl std::fmt::Display) -> Self {
        Self(format!("{}: {cause}", printable(name)))
    }
}

#[derive(Default)]
pub struct Mistakes {
    found: RefCell<Vec<(Range<usize>, String)>>,
    broken_lines: RefCell<Vec<Range<usize>>>,
}

impl Mistakes {
    pub fn add(&self, span: Range<usize>, message: &str) {
        // Whatever else seems wrong in a line with a syntax error only follows from that.
        if !self
            .broken_lines
            .borrow()
            .iter()
            .any(|line| line.contains(&span.start))
        {
            self.found.borrow_mut().push((span, printable(message)));
        }
    }

    pub fn add_syntax_error(&self, span: Range<usize>, message: &str, text: &str) {
        let (before, after) = text.split_at(text.floor_char_boundary(span.start));
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let end = before.len() + after.find('\n').unwrap_or(after.len());
        if self.broken_lines.borrow().len() <= MOST_SHOWN {
            let has_decimal_comma = DECIMAL_COMMA.is_match(&text[start..end]);
            self.add(
                span,
                if has_decimal_comma {
                    "write a decimal number with a point, such as 1.5"
                } else {
                    message
                },
            );
            self.broken_lines.borrow_mut().push(start..end + 1);
        }
    }

    pub fn report(self, name: &str, text: &str) -> Option<Invalid> {
        let mut found = self.found.into_inner();
        found.sort_by_key(|(span, _)| span.start);
        found.dedup();
        let name = printable(name);
        let mut report = match found.len() {
            0 => return None,
            1 => format!("{name} has a mistake"),
            count => format!("{name} has {count} mistakes"),
        };
        for (span, message) in found.iter().take(MOST_SHOWN) {
            let span = text.floor_char_boundary(span.start)..text.floor_char_boundary(span.end);
            let excerpt = Snippet::source(text)
                .path(&name)
                .annotation(AnnotationKind::Primary.span(span));
            report += "\n\n";
            report +=
                &Renderer::plain().render(&[Level::ERROR.primary_title(message).element(excerpt)]);
        }
        Some(Invalid(report))
    }
}
