//! What a reader needs to see of a failed case. All of it is bounded, so results stay small.

use lazy_regex::regex;
use serde::{Deserialize, Serialize};

use super::{Diagnosis, Excerpt, Fault, File, Finding, Setup, SourceText, Turn};
use crate::text::{clip, file_name};

const MOST_TURNS: usize = 80;
const LONGEST_TURN: usize = 1000;
const MOST_ARGUMENTS: usize = 40;
const LONGEST_ARGUMENT: usize = 200;
const MOST_FILES: usize = 3;
const LINES_OF_A_FILE: usize = 12;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evidence {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<Excerpt>,
    /// The last lines of an input that is longer than its excerpt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_end: Option<Excerpt>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<String>,
    /// The start of the first files that the case gives the program.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<InputFile>,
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

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputFile {
    pub path: String,
    pub start: Excerpt,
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
        let file = file.trim_start_matches("./");
        let paths = || sources.iter().map(|source| &source.path);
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
    pub fn of_input(setup: &Setup) -> Self {
        let args = setup.args.iter().take(MOST_ARGUMENTS);
        let texts = setup.files.iter().filter(|file| !file.bytes.contains(&0));
        let files = texts.filter_map(|file| {
            Some(InputFile {
                path: file.path.clone(),
                start: Excerpt::head(&file.bytes)?.narrowed(1, LINES_OF_A_FILE),
            })
        });
        Self {
            input: Excerpt::head(&setup.stdin),
            input_end: Excerpt::tail(&setup.stdin),
            args: args.map(|arg| clip(arg, LONGEST_ARGUMENT)).collect(),
            files: files.take(MOST_FILES).collect(),
            ..Self::default()
        }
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
