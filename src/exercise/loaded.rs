//! An exercise as the engine needs it: every file read, every default filled in.

use super::authoring::Authoring;
use super::case::Case;
use crate::model::{Advice, Language, Limits, Marks, Points, Wording};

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
    /// The part of each submission that is to be graded.
    pub folder: Option<String>,
    pub languages: Vec<Language>,
    pub cases: Vec<Case>,
    /// All of its cases. `None` unless [`Self::keep_cases`] has narrowed `cases`.
    pub(super) cases_before_choice: Option<Vec<Case>>,
    /// Whether any case starts the program. If none does, code without a `main` is enough.
    pub needs_main: bool,
    pub advice: Vec<Advice>,
    pub marks: Marks,
    pub authoring: Authoring,
}

impl Exercise {
    pub fn keep_cases(&mut self, is_chosen: impl Fn(&Case) -> bool) {
        self.cases_before_choice
            .get_or_insert_with(|| self.cases.clone());
        self.cases.retain(is_chosen);
    }

    /// This includes the cases that [`Self::keep_cases`] has left out.
    pub fn all_cases(&self) -> &[Case] {
        self.cases_before_choice.as_ref().unwrap_or(&self.cases)
    }

    pub fn can_cost_points(&self, case: &Case) -> bool {
        case.points > Points::ZERO || self.marks.all_or_nothing.contains(&case.group)
    }

    /// Whether a program that does nothing passes each case that runs it, as when a silent reference was recorded.
    pub fn expects_only_silence(&self) -> bool {
        let mut running = self.cases.iter().filter(|case| case.check.runs_program());
        let is_silent = |case: &Case| case.check.expects_silence();
        self.authoring.reference.is_some()
            && running.next().is_some_and(is_silent)
            && running.all(is_silent)
    }

    /// Moves the judged cases to another seed. Fixed expected output only fits its own seed.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        for case in self.cases.iter_mut().filter(|case| case.check.is_judged()) {
            case.derive_seed(seed);
        }
    }
}
