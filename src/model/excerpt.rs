//! Some lines of a text that may be long.

use serde::{Deserialize, Serialize};

use super::Run;
use crate::text::{clip, escape_invalid};

const MOST_LINES: usize = 40;
const LINES_BEFORE: usize = 10;
const LONGEST_LINE: usize = 200;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    /// Counted from 1.
    pub first_line: usize,
    pub total_lines: usize,
    pub lines: Lines,
}

impl Excerpt {
    /// The start of a text, unless it is empty.
    pub fn head(bytes: &[u8]) -> Option<Self> {
        Self::around(bytes, 1)
    }

    /// The end of a text that is longer than its head.
    pub fn tail(bytes: &[u8]) -> Option<Self> {
        let end = Self::around(bytes, usize::MAX).filter(|end| end.first_line > 1)?;
        Some(end.narrowed(end.total_lines, LINES_BEFORE))
    }

    /// The part of a run's stderr that tells of its crash, however much was printed before.
    pub fn of_stderr(run: &Run) -> Option<Self> {
        let start = run
            .crash
            .as_ref()
            .and_then(|cause| run.stderr.rfind(cause.trim_end_matches('…')));
        let line = run.stderr[..start.unwrap_or(0)].matches('\n').count() + 1;
        Self::around(run.stderr.as_bytes(), line)
    }

    /// The part of a text that holds `line`, unless the text is empty.
    pub fn around(bytes: &[u8], line: usize) -> Option<Self> {
        let text = escape_invalid(bytes);
        let total_lines = text.split_terminator('\n').count();
        let skipped = line
            .saturating_sub(1 + LINES_BEFORE)
            .min(total_lines.saturating_sub(MOST_LINES));
        let lines = text.split_terminator('\n').skip(skipped).take(MOST_LINES);
        (total_lines > 0).then(|| Self {
            first_line: skipped + 1,
            total_lines,
            lines: lines.map(|line| clip(line, LONGEST_LINE)).collect(),
        })
    }

    /// The `count` lines that are nearest to `line`.
    pub fn narrowed(&self, line: usize, count: usize) -> Self {
        let skipped = line
            .saturating_sub(self.first_line + count / 2)
            .min(self.lines.iter().count().saturating_sub(count));
        Self {
            first_line: self.first_line + skipped,
            lines: self.lines.iter().skip(skipped).take(count).collect(),
            ..*self
        }
    }
}

/// A list in JSON, and one string in memory: a class can have millions of short lines.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(from = "Vec<String>")]
pub struct Lines(Box<str>);

impl Lines {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator('\n')
    }

    /// Each line ends in a newline.
    pub fn text(&self) -> &str {
        &self.0
    }
}

impl<Line: AsRef<str>> FromIterator<Line> for Lines {
    fn from_iter<All: IntoIterator<Item = Line>>(lines: All) -> Self {
        let join = |text: String, line: Line| text + line.as_ref() + "\n";
        Self(lines.into_iter().fold(String::new(), join).into())
    }
}

impl From<Vec<String>> for Lines {
    fn from(lines: Vec<String>) -> Self {
        Self::from_iter(lines)
    }
}

impl Serialize for Lines {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn an_excerpt_holds_the_line_it_is_about(line in 1..100usize, after in 0..60usize, count in 1..9usize) {
            let total = line + after;
            let text: String = (1..=total).map(|number| format!("{number}\n")).collect();
            let whole = Excerpt::around(text.as_bytes(), line).unwrap();
            for (excerpt, most) in [(whole.narrowed(line, count), count), (whole, MOST_LINES)] {
                let about = excerpt.lines.iter().nth(line - excerpt.first_line);
                prop_assert_eq!(about.map(str::to_owned), Some(line.to_string()));
                prop_assert_eq!((excerpt.lines.iter().count(), excerpt.total_lines), (most.min(total), total));
            }
        }

        #[test]
        fn lines_are_the_same_list_in_json(list in prop::collection::vec("[a\r ]{0,2}", 0..5)) {
            let json = serde_json::json!(list);
            let lines: Lines = serde_json::from_value(json.clone()).unwrap();
            prop_assert_eq!(serde_json::json!(lines), json);
        }
    }
}
