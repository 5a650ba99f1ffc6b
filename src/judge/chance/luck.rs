//! All that decides the random numbers of one run.

use crate::model::{Draw, Setup, case_seed};

/// How many draws a run reports. A sequence that is as long as this may be longer.
pub const TRACED_DRAWS: usize = 64;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Luck {
    pub seed: u64,
    /// These come first; the seeded stream follows.
    pub draws: Vec<u64>,
    pub is_stuck: bool,
}

/// Unrelated seeds, because generators that start from neighbours begin with similar numbers.
pub fn nth_seed(seed: u64, number: usize) -> u64 {
    case_seed(seed, &number.to_string())
}

impl Luck {
    pub fn nth(seed: u64, number: usize) -> Self {
        Self {
            seed: nth_seed(seed, number),
            ..Self::default()
        }
    }

    pub fn applied_to(&self, setup: &Setup) -> Setup {
        Setup {
            seed: self.seed,
            draws: self.draws.clone(),
            traced_draws: TRACED_DRAWS,
            is_one_of_many: true,
            is_stuck: self.is_stuck,
            ..setup.clone()
        }
    }

    /// The options for `testat run` that repeat a run which had this luck and `made` these draws.
    pub fn replay(&self, made: &[Draw]) -> String {
        match &made[..made.len().min(self.draws.len())] {
            [] => format!("--seed {}", self.seed),
            scripted => format!("--seed {} {}", self.seed, draws_option(scripted)),
        }
    }
}

pub fn draws_option(draws: &[Draw]) -> String {
    let values: Vec<String> = draws.iter().map(|draw| draw.value.to_string()).collect();
    format!("--draws {}", values.join(","))
}
