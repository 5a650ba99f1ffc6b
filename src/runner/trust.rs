//! How far a process that is kept for one program may settle its runs.

use crate::model::Run;

/// A program that may depend on addresses gets a new process for this many runs of each case.
/// A check that takes thousands of runs then goes on in the kept one, if that has agreed on them.
const RUNS_TO_TRUST: usize = 30;

#[derive(Default)]
pub struct Trust {
    has_seen_hidden_case: bool,
    runs: usize,
    doubts: usize,
    /// Runs of this case in a new process, and whether the kept one differed on one of them.
    checked: usize,
    has_disagreed: bool,
    /// What the kept process made of the run that a new one now checks.
    unchecked: Option<Run>,
}

impl Trust {
    /// Returns whether the kept process has to go, as a hidden case must not surface in a visible one.
    #[must_use]
    pub fn begin_case(&mut self, is_hidden: bool) -> bool {
        self.checked = 0;
        self.has_disagreed = false;
        std::mem::replace(&mut self.has_seen_hidden_case, is_hidden) && !is_hidden
    }

    /// Returns whether the run is worth a try in the kept process.
    pub fn begin_run(&mut self, may_depend_on_addresses: bool) -> bool {
        self.unchecked = None;
        self.runs += 1;
        // Most cases have one run, and there it would have nothing to earn trust for.
        let is_pointless = may_depend_on_addresses && (self.checked == 0 || self.has_disagreed);
        // Each doubt costs a second run, so at most every fifth may end in one.
        !is_pointless && self.doubts * 5 < self.runs
    }

    pub fn doubt(&mut self) {
        self.doubts += 1;
    }

    /// `None` if a new process has to check it.
    pub fn accept(&mut self, run: Run, may_depend_on_addresses: bool) -> Option<Run> {
        if may_depend_on_addresses && self.checked < RUNS_TO_TRUST {
            self.unchecked = Some(run);
            return None;
        }
        Some(run)
    }

    /// Takes note of a run in a new process.
    pub fn compare(&mut self, new: &Run) {
        self.checked += 1;
        self.has_disagreed |= self.unchecked.take().is_some_and(|kept| {
            (kept.ending, &kept.stdout, &kept.draws, &kept.reports)
                != (new.ending, &new.stdout, &new.draws, &new.reports)
        });
    }
}
