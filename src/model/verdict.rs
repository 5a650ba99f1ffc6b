//! The one word that sums up a case.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Passed,
    WrongOutput,
    RuntimeError,
    Timeout,
    MemoryLimit,
    OutputLimit,
    CompileError,
    BadSubmission,
    RuleViolation,
    Skipped,
    NeedsReview,
    InternalError,
}

impl Verdict {
    /// The harness could not tell, so there are no points yet: not even zero.
    pub fn is_open(self) -> bool {
        matches!(self, Self::NeedsReview | Self::InternalError)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
