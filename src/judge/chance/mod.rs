//! Finds out whether a program's outcomes are as likely as they should be: exactly, by walking every
//! sequence of draws, or else by a statistical test. It knows nothing of how a program is run.

mod luck;
mod sample;
mod subject;
mod surprise;
mod target;
#[cfg(test)]
mod tests;
mod walk;

pub use luck::{Luck, nth_seed};
pub use subject::{Interruption, Observation, Subject, Survey};
pub use target::{Aspect, Target};

use crate::exercise::checks::Budget;

pub fn survey<S: Subject>(
    subject: &mut S,
    target: &Target,
    budget: Budget,
    seed: u64,
) -> Result<Survey, Interruption> {
    match walk::survey(subject, target, budget.sequences, seed)? {
        Some(exact) => Ok(exact),
        None => sample::survey(subject, target, budget.samples, seed),
    }
}
