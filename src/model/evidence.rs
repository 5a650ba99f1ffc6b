//! What a reader needs to see of a failed case. All of it is bounded, so results stay small.

use lazy_regex::regex;
use serde::{Deserialize, Serialize};

use super::{Diagnosis, Fault, File, Finding, Run, SourceText, Turn};
use crate::text::{clip, escape_invalid, file_name};

const MOST_LINES: usize = 40;
const LINES_BEFORE: usize = 10;
const LONGEST_LINE: usize = 200;
const MOST_TURNS: usize = 80;
const LONGEST_TURN: usize = 1000;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evidence {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<Excerpt>,
    /// The last lines of an input that is longer than its excerpt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_end: Option<Excerpt>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Excerpt>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<Excerpt>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stderr: Option<Excerpt>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub transcript: Vec<Turn>,
    /// The transcript holds code that was called, and `stderr` the trace of what it threw.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_of_calls: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diagnosis: Option<Diagnosis>,
    /// The line that the diagnosis is about, and then its callers, where no stack trace has them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub trace: Vec<Spot>,
    /// What is wrong with the output, where the finding is about the exit code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub also: Option<Finding>,
}

/// A line of the student's code.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Spot {
    pub file: String,
    pub line: usize,
}

impl Spot {
    /// `offset` is in bytes.
    pub fn at(source: &File, offset: usize) -> Self {
        let line = source
            .bytes
            .iter()
            .take(offset)
            .filter(|byte| **byte == b'\n')
            .count()
            + 1;
        Self {
            file: source.path.clone(),
            line,
        }
    }

    /// The student's own lines in a stack trace, the innermost first.
    pub fn in_trace(trace: &str, sources: &[SourceText]) -> Vec<Self> {
        // `(Main.java:12)`, `File "main.py", line 7`, `panicked at main.rs:3:5`, or C's failed `assert`.
        let frame =
            regex!(r#"(?:\(|File "|panicked at |: )([^():"]+\.[a-z]+)(?::|"?, line )([0-9]+)"#);
        let frames = trace.lines().filter_map(|line| frame.captures(line));
        let mut own: Vec<Self> = frames
            .filter_map(|frame| Self::among(sources, &frame[1], frame[2].parse().ok()?))
            .collect();
        if trace.contains("  File \"") {
            own.reverse();
        }
        own
    }

    /// Java's traces name a file without its folders.
    pub fn among(sources: &[SourceText], file: &str, line: usize) -> Option<Self> {
        let (file, paths) = (file.trim_start_matches("./"), || {
            sources.iter().map(|source| &source.path)
        });
        let path = paths()
            .find(|path| *path == file)
            .or_else(|| paths().find(|path| file_name(path) == file))?;
        (line > 0).then(|| Self {
            file: path.clone(),
            line,
        })
    }

    pub fn code<'a>(&self, sources: &'a [SourceText]) -> Option<&'a str> {
        let source = sources.iter().find(|source| source.path == self.file)?;
        source.text.lines().nth(self.line.checked_sub(1)?)
    }
}

impl Evidence {
    pub fn of_input(stdin: &[u8]) -> Self {
        let end = Excerpt::around(stdin, usize::MAX).filter(|end| end.first_line > 1);
        let last_lines = |end: Excerpt| Excerpt {
            first_line: end.first_line + MOST_LINES - LINES_BEFORE,
            lines: end.lines[MOST_LINES - LINES_BEFORE..].to_vec(),
            ..end
        };
        Self {
            input: Excerpt::head(stdin),
            input_end: end.map(last_lines),
            ..Self::default()
        }
    }
}

/// Some lines of a text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    /// Counted from 1.
    pub first_line: usize,
    pub total_lines: usize,
    pub lines: Vec<String>,
}

impl Excerpt {
    /// The start of a text, unless it is empty.
    pub fn head(bytes: &[u8]) -> Option<Self> {
        Self::around(bytes, 1)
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
        let lines = lines.map(|line| clip(line, LONGEST_LINE)).collect();
        (total_lines > 0).then_some(Self {
            first_line: skipped + 1,
            total_lines,
            lines,
        })
    }
}

/// The end of a transcript, which is where it went wrong.
pub fn last_turns(transcript: &[Turn]) -> Vec<Turn> {
    let clipped = |turn: &Turn| match turn {
        Turn::Input(text) => Turn::Input(clip(text, LONGEST_TURN)),
        Turn::Output(text) => Turn::Output(clip(text, LONGEST_TURN)),
    };
    transcript[transcript.len().saturating_sub(MOST_TURNS)..]
        .iter()
        .map(clipped)
        .collect()
}

/// What the compiler said about a program that it refused.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CompilerReport {
    pub errors: Vec<Diagnostic>,
    pub log: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub file: String,
    pub line: usize,
    pub column: Option<usize>,
    pub message: String,
}

impl Diagnostic {
    /// For an error in a provided file.
    pub fn as_courses_fault(&self) -> Fault {
        let Self {
            file,
            line,
            message,
            ..
        } = self;
        Fault(format!(
            "the course's file does not compile: {file}:{line}: {message}"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_holds_the_line_it_is_about() {
        let text: String = (1..=500).map(|number| format!("{number}\n")).collect();
        for line in [1, 11, 12, 250, 500] {
            let excerpt = Excerpt::around(text.as_bytes(), line).unwrap();
            assert_eq!(excerpt.lines[line - excerpt.first_line], line.to_string());
            assert_eq!(
                (excerpt.lines.len(), excerpt.total_lines),
                (MOST_LINES, 500)
            );
        }
    }
}
