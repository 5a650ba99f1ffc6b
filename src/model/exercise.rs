//! An exercise as the engine needs it: every file read, every default filled in.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    Advice, Authoring, CheckerCall, Dialogue, Distribution, File, GameDemand, Language, Marks,
    Mastermind, Pattern, Points, Rule, case_seed,
};

#[derive(Debug)]
pub struct Exercise {
    pub name: String,
    pub title: Wording,
    /// Covers the exercise file and all files that it names, however they were saved.
    pub hash: String,
    pub seed: u64,
    pub limits: Limits,
    pub compiler_limits: Limits,
    pub skip_after_timeouts: Option<usize>,
    pub languages: Vec<Language>,
    pub cases: Vec<Case>,
    pub advice: Vec<Advice>,
    pub marks: Marks,
    pub authoring: Authoring,
}

impl Exercise {
    /// Moves the judged cases to another seed. Fixed expected output only fits its own seed.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        for case in self.cases.iter_mut().filter(|case| case.check.is_judged()) {
            case.derive_seed(seed);
        }
    }
}

#[derive(Debug, Clone)]
pub struct Case {
    pub name: String,
    pub group: String,
    pub points: Points,
    pub hidden: bool,
    pub hint: Option<Wording>,
    pub has_own_seed: bool,
    pub setup: Setup,
    pub check: Check,
}

impl Case {
    /// Mastermind's demands share a seed, and so the games that are played for them.
    pub fn derive_seed(&mut self, exercise_seed: u64) {
        let name = match self.check {
            Check::Mastermind(..) => "mastermind",
            _ => &self.name,
        };
        if !self.has_own_seed {
            self.setup.seed = case_seed(exercise_seed, name);
        }
    }
}

/// All that a program gets for one run. What is expected of it is never in here.
#[derive(Debug, Clone, Default, Hash)]
pub struct Setup {
    pub stdin: Vec<u8>,
    pub stdin_open: bool,
    pub feed: Feed,
    pub args: Vec<String>,
    pub files: Vec<File>,
    pub seed: u64,
    pub draws: Vec<u64>,
    /// How many of its first draws the program reports.
    pub traced_draws: usize,
    pub limits: Limits,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feed {
    #[default]
    All,
    Lines,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Limits {
    pub cpu: Duration,
    pub memory: u64,
    pub output: u64,
    pub scratch: u64,
    pub processes: u32,
}

pub const MIB: u64 = 1 << 20;

impl Limits {
    pub const COMPILER: Self = Self {
        cpu: Duration::from_secs(30),
        memory: 1024 * MIB,
        output: MIB,
        scratch: 256 * MIB,
        processes: 256,
    };

    /// Only a program that sleeps or waits gets this far without using up its CPU time.
    pub fn wall(&self) -> Duration {
        self.cpu * 2 + Duration::from_secs(1)
    }
}

impl From<Limits> for crate::sandbox::Limits {
    fn from(limits: Limits) -> Self {
        let Limits {
            cpu,
            memory,
            output,
            scratch,
            processes,
        } = limits;
        Self {
            cpu,
            wall: limits.wall(),
            memory,
            output,
            scratch,
            tasks: processes,
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu: Duration::from_secs(2),
            memory: 256 * MIB,
            output: MIB,
            scratch: 64 * MIB,
            processes: 128,
        }
    }
}

/// How a case decides.
#[derive(Debug, Clone)]
pub enum Check {
    Output(Expectation),
    Rule(Rule),
    Dialogue(Dialogue),
    Distribution(Distribution),
    Checker(CheckerCall),
    Mastermind(Mastermind, GameDemand),
    MastermindSolver(Mastermind),
}

impl Check {
    /// Whether the check works for any seed.
    pub fn is_judged(&self) -> bool {
        match self {
            Self::Output(_) | Self::Rule(_) => false,
            Self::Checker(call) => call.answer.is_empty(),
            Self::Dialogue(_)
            | Self::Distribution(_)
            | Self::Mastermind(..)
            | Self::MastermindSolver(_) => true,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Expectation {
    pub stdout: Option<Vec<u8>>,
    pub comparison: Comparison,
    pub contains: Vec<String>,
    pub not_contains: Vec<String>,
    pub matches: Vec<Pattern>,
    pub exit_code: i32,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Comparison {
    pub mode: Compare,
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    #[default]
    Lines,
    Tokens,
    Exact,
}

/// A tutor's text, in the languages that students read. One text may stand for both.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Wording {
    pub en: String,
    pub de: String,
}
