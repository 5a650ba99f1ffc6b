//! What an exercise says about its own solutions and generators. No mark depends on any of it.

use std::collections::HashSet;
use std::path::PathBuf;

use super::{Case, Check, case_seed};

/// Paths are as the exercise file has them, and need not lead anywhere.
#[derive(Debug, Default)]
pub struct Authoring {
    /// The folder in which they start. `None` for a bundled exercise.
    pub home: Option<PathBuf>,
    pub reference: Option<String>,
    pub solutions: Vec<Solution>,
    pub generated: Vec<Generated>,
    pub accepted_mutants: Vec<AcceptedMutant>,
    /// The fingerprints of the hidden cases' inputs, which shrinking must not come up with.
    pub hidden_inputs: HashSet<String>,
}

impl Authoring {
    /// Where the solutions and generators lie, as far as they are on this computer.
    pub fn places(&self) -> Vec<PathBuf> {
        let solutions = self.solutions.iter().map(|solution| &solution.path);
        let generators = self.generated.iter().flat_map(|group| &group.generator);
        let paths = self.reference.iter().chain(solutions).chain(generators);
        paths.filter_map(|path| self.on_disk(path)).collect()
    }

    /// Where `path` would lie, unless the exercise is bundled.
    pub fn on_disk(&self, path: &str) -> Option<PathBuf> {
        Some(self.home.as_ref()?.join(path.replace('\\', "/")))
    }
}

/// A program whose result is known. It passes every case that it does not name.
#[derive(Debug, Clone, Default)]
pub struct Solution {
    pub path: String,
    /// Cases that it fails, and groups of which it fails at least one case.
    pub fails: Vec<String>,
    /// Groups of which it fails every case.
    pub fails_all: Vec<String>,
}

/// Cases whose inputs a program has made.
#[derive(Debug, Clone)]
pub struct Generated {
    pub name: String,
    /// `None` where only the stored cases were handed out.
    pub generator: Option<String>,
    pub args: Vec<String>,
    pub seed: u64,
    pub cases: Vec<String>,
}

impl Generated {
    pub const FOLDER: &str = "generated";

    /// Where a case's input and its expected output are stored.
    pub fn files(case: &str) -> [String; 2] {
        ["in", "out"].map(|extension| format!("{}/{case}.{extension}", Self::FOLDER))
    }

    /// Not the case's own seed, so that a program's draws don't mirror its input.
    pub fn generator_seed(case: &Case) -> u64 {
        case_seed(case.setup.seed, "generator")
    }

    pub fn holds(&self, case: &Case) -> bool {
        self.cases.contains(&case.name)
    }
}

/// One change to the reference that no case has to notice.
#[derive(Debug, Clone)]
pub struct AcceptedMutant {
    pub was: String,
    pub now: String,
}

impl Case {
    /// The same case, with `answer` as the output that it expects or hands to its checker.
    #[must_use]
    pub fn expecting(mut self, answer: Vec<u8>) -> Self {
        match &mut self.check {
            Check::Output(expectation) => expectation.stdout = Some(answer),
            Check::Checker(call) => call.answer = answer,
            _ => {}
        }
        self
    }
}
