//! The rules that turn the points of cases into a mark.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Deductible, Moment, Points};

/// The results carry a copy, so that an override can be applied without the exercise.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pass: Option<Points>,
    /// The names of groups.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub all_or_nothing: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub deductions: BTreeMap<Deductible, Points>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub late: Option<LateRule>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub manual: Vec<ManualPoints>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LateRule {
    /// Only intake needs it. What it finds is in each submission's origin.
    #[serde(skip)]
    pub deadline: Option<Moment>,
    pub grace_minutes: i64,
    pub per_day: Points,
    pub at_most: Points,
}

/// Points that a person gives, by an override.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ManualPoints {
    pub name: String,
    pub points: Points,
}

/// One entry of `overrides.toml`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Override {
    /// An id, a name or a team.
    pub submission: String,
    /// `None` for the total.
    pub case: Option<String>,
    pub points: Points,
    pub reason: String,
    /// The start of the `source_hash` that it was given for.
    pub version: Option<String>,
}

impl Override {
    pub fn is_for(&self, source_hash: &str) -> bool {
        self.version
            .as_ref()
            .is_none_or(|version| source_hash.starts_with(version))
    }
}

/// As much of a `source_hash` as people get to copy.
pub fn version_of(source_hash: &str) -> String {
    source_hash.chars().take(12).collect()
}
