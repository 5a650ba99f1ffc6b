//! Finds out whether a program's outcomes are as likely as they should be: exactly, by walking every
//! sequence of draws, or else by a statistical test. It knows nothing of how a program is run.

mod luck;
mod sample;
mod surprise;
mod target;
#[cfg(test)]
mod tests;
mod walk;

pub use luck::{Luck, nth_seed};
pub use target::{Aspect, Target};

use super::talk::shown_by;
use crate::model::{Budget, Case, Draw, Finding, Judgement, Remark, Run};

/// What is surveyed.
pub trait Subject {
    type Interruption;

    fn observe(&mut self, luck: &Luck) -> Result<Observation, Self::Interruption>;
}

pub struct Observation {
    pub outcome: String,
    pub draws: Vec<Draw>,
}

pub struct Survey {
    /// `None` if the outcomes are as likely as they should be.
    pub finding: Option<Finding>,
    /// The runs of the statistical test, or `None` if the result is exact.
    pub samples: Option<u64>,
    /// Leads to the likeliest outcome.
    pub witness: Luck,
}

pub fn survey<S: Subject>(
    subject: &mut S,
    target: &Target,
    budget: Budget,
    seed: u64,
) -> Result<Survey, S::Interruption> {
    match walk::survey(subject, target, budget.sequences, seed)? {
        Some(exact) => Ok(exact),
        None => sample::survey(subject, target, budget.samples, seed),
    }
}

impl Survey {
    /// `run` is a run with the luck of the witness.
    pub fn judgement(&self, case: &Case, run: &Run) -> Judgement {
        Judgement {
            remark: self.remark(case),
            ..shown_by(run, self.finding.clone())
        }
    }

    pub fn remark(&self, case: &Case) -> Option<Remark> {
        self.samples.map(|runs| Remark::Sampled {
            case: case.name.clone(),
            runs,
        })
    }
}
