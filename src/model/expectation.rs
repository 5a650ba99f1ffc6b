//! What a run with fixed input has to print.

use std::hash::{Hash, Hasher};

use serde::Deserialize;

use super::Pattern;

#[derive(Debug, Clone, Default, Hash)]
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

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    #[default]
    Lines,
    Tokens,
    Exact,
}

impl Hash for Comparison {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (
            self.mode,
            self.tolerance.map(f64::to_bits),
            self.ignore_case,
        )
            .hash(state);
    }
}
