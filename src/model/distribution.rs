//! A demand on how likely a program's random results are.

use std::collections::BTreeMap;

use super::Pattern;

#[derive(Debug, Clone)]
pub struct Distribution {
    /// Finds the outcome in the output. Without it, the whole output is the outcome.
    pub capture: Option<Pattern>,
    pub outcomes: Outcomes,
    pub budget: Budget,
}

#[derive(Debug, Clone)]
pub enum Outcomes {
    /// So many, all equally likely, whatever they are called.
    Count(u64),
    /// Each as likely as its share of the weights.
    Weighted(BTreeMap<String, u64>),
}

/// Counts of runs and not seconds, so that the speed of the host never changes a verdict.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    /// The most sequences of draws that are walked one by one.
    pub sequences: u64,
    /// The runs with which the statistical test begins.
    pub samples: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            sequences: 10_000,
            samples: 2_000,
        }
    }
}
