//! What a run with fixed input has to print, and to leave behind.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use serde::Deserialize;

use super::{Ending, Feed, File, Pattern, Run, Setup, Turn};

#[derive(Debug, Clone, Default, Hash)]
pub struct Expectation {
    pub stdout: Option<Vec<u8>>,
    pub comparison: Comparison,
    pub contains: Vec<String>,
    pub not_contains: Vec<String>,
    pub matches: Vec<Pattern>,
    pub stderr_contains: Vec<String>,
    pub writes: Vec<File>,
    pub exit_code: ExitCode,
    pub answers: Answers,
}

/// What the exercise's other cases show about the texts that one case looks for.
#[derive(Debug, Clone, Default, Hash)]
pub struct Answers {
    /// Those of its texts that depend on the input, so that a prompt can't be what is meant.
    pub own: Vec<String>,
    /// Those that stand in the input too, which a program may only repeat.
    pub in_input: Vec<String>,
    /// What other input has as its answer in place of this case's.
    pub rivals: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, Hash)]
pub struct Comparison {
    pub mode: Compare,
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
    /// `None` if the exercise has not said whether a part of a word counts.
    pub whole_words: Option<bool>,
    /// Another case asks for the opposite of what this one does, so "not prime" is no "prime".
    pub has_opposite: bool,
    /// The expected output holds the input too, where it was typed.
    pub echo: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    #[default]
    Lines,
    Tokens,
    AnyOrder,
    Exact,
}

/// A number is close enough if either allows it.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
    /// It was written as one number, which does not say which of the two is meant.
    #[serde(skip)]
    pub is_bare: bool,
}

#[derive(Debug, Clone, Copy, Hash)]
pub enum ExitCode {
    Is(u8),
    Any,
}

impl Expectation {
    /// The case's setup, with all that it takes to see what is expected.
    pub fn prepare(&self, setup: &Setup) -> Setup {
        Setup {
            feed: if self.comparison.echo {
                Feed::Lines
            } else {
                setup.feed
            },
            collects: self.writes.iter().map(|file| file.path.clone()).collect(),
            keeps_stderr: !self.stderr_contains.is_empty(),
            ..setup.clone()
        }
    }

    /// What is compared with `stdout`.
    pub fn seen<'r>(&self, run: &'r Run) -> Cow<'r, [u8]> {
        let shown = |turn: &Turn| match turn {
            Turn::Input(typed) => format!("{}\n", typed.trim_end_matches('\n')).into_bytes(),
            Turn::Output(printed) => printed.clone().into_bytes(),
        };
        match self.comparison.echo {
            true => run.transcript.iter().flat_map(shown).collect(),
            false => Cow::Borrowed(&run.stdout),
        }
    }
}

impl Tolerance {
    /// Contests write smaller ones, and mean both kinds. One like 0.01 is mostly meant as a cent.
    const WIDE: f64 = 0.001;

    pub fn both(size: f64) -> Self {
        Self {
            absolute: size,
            relative: size,
            is_bare: true,
        }
    }

    /// The narrower one that its author may have meant, if there is a doubt.
    pub fn narrowed(self) -> Option<Self> {
        let absolute_only = Self {
            absolute: self.absolute,
            ..Self::default()
        };
        (self.is_bare && self.relative >= Self::WIDE).then_some(absolute_only)
    }

    pub fn allows(self, expected: f64, actual: f64) -> bool {
        // 1.1 - 1.0 is a little more than 0.1 in binary, yet it is within a tolerance of 0.1.
        let rounding = 4.0 * f64::EPSILON;
        let allowed = self.absolute.max(self.relative * expected.abs());
        (expected - actual).abs() <= allowed * (1.0 + rounding) + rounding * expected.abs()
    }
}

impl Hash for Tolerance {
    fn hash<H: Hasher>(&self, state: &mut H) {
        [self.absolute, self.relative].map(f64::to_bits).hash(state);
        self.is_bare.hash(state);
    }
}

impl ExitCode {
    /// Whether it is met by a code that a crash could give too.
    pub fn allows_failure(self) -> bool {
        !matches!(self, Self::Is(0))
    }

    /// The code with which `run` has to end.
    pub fn of(self, run: &Run) -> i32 {
        match (self, run.ending) {
            (Self::Is(code), _) => code.into(),
            (Self::Any, Ending::Exited(code)) if run.crash.is_none() => code,
            (Self::Any, _) => 0,
        }
    }
}

impl Default for ExitCode {
    fn default() -> Self {
        Self::Is(0)
    }
}
