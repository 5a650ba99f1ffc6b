//! Collects the mistakes in a file, and shows each with the line that it is in.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::LazyLock;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use regex::Regex;

use crate::text::printable;

const MOST_SHOWN: usize = 100;

/// Lines that people often write, and what helps more than the parser's own message.
static SLIPS: LazyLock<[(Regex, &str); 5]> = LazyLock::new(|| {
    [
        (
            r"^[\w .-]+=\s*-?\d+,\d+\s*(#|$)",
            "write a decimal number with a point, such as 1.5",
        ),
        (
            r"=[\s\[]*[“„‘]",
            "write text in straight quotes, not in curly ones",
        ),
        (
            r#"=[\s\[]*"[^"\\]*\\[dswDSW.(\[?]"#,
            "put text with backslashes, such as a regular expression, in single quotes",
        ),
        (r"^\s*```", "this line marks code in Markdown; remove it"),
        (
            r#"^[^"'\#]*\u{a0}"#,
            "this line has a no-break space; type a plain one",
        ),
    ]
    .map(|(line, advice)| (Regex::new(line).expect("a valid pattern"), advice))
});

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
    unknown_keys: RefCell<Vec<UnknownKey>>,
    /// The mistakes in the files that this one names.
    of_other_files: RefCell<Vec<String>>,
}

struct UnknownKey {
    span: Range<usize>,
    name: String,
    nearest: Option<String>,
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

    /// Keeps the details for the end of the report, and returns the first line.
    pub fn quote(&self, Invalid(report): Invalid) -> String {
        let (first, details) = report.split_once("\n\n").unwrap_or((&report, ""));
        let mut quoted = self.of_other_files.borrow_mut();
        if !details.is_empty() && !quoted.iter().any(|known| known == details) {
            quoted.push(details.to_owned());
        }
        first.to_owned()
    }

    pub fn add_unknown_key(&self, span: Range<usize>, name: &str, nearest: Option<&str>) {
        let name = name.to_owned();
        let nearest = nearest.map(str::to_owned);
        self.unknown_keys.borrow_mut().push(UnknownKey {
            span,
            name,
            nearest,
        });
    }

    /// Last, when the `top_level` keys are known: one that is added at the end of a file lands in a table.
    pub fn explain_unknown_keys(&self, top_level: &[&str]) {
        for UnknownKey {
            span,
            name,
            nearest,
        } in self.unknown_keys.take()
        {
            let advice = match nearest {
                _ if top_level.contains(&&*name) => {
                    " here; move it above the first table".to_owned()
                }
                Some(nearest) => format!("; the nearest valid key is `{nearest}`"),
                None => String::new(),
            };
            self.add(span, &format!("unknown key `{name}`{advice}"));
        }
    }

    pub fn add_syntax_error(&self, span: Range<usize>, message: &str, text: &str) {
        let (before, after) = text.split_at(text.floor_char_boundary(span.start));
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let end = before.len() + after.find('\n').unwrap_or(after.len());
        if self.broken_lines.borrow().len() <= MOST_SHOWN {
            let slip = SLIPS
                .iter()
                .find(|(line, _)| line.is_match(&text[start..end]));
            self.add(span, slip.map_or(message, |(_, advice)| advice));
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
        for details in self.of_other_files.into_inner() {
            report += "\n\n";
            report += &details;
        }
        Some(Invalid(report))
    }
}
