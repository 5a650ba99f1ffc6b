//! The rules that turn the points of cases into a mark.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Deductible, Moment, Points, RubricItem, Zone};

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
    /// That of the times which name none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timezone: Option<Zone>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub manual: Vec<ManualPoints>,
    /// What the exercises of a sheet take off, by task.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub task_deductions: BTreeMap<String, BTreeMap<Deductible, Points>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keep: Option<Keep>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rubric: Vec<RubricItem>,
    /// Rules that only a sheet's tasks have. They take nothing off, and open the marks that they could change.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub late_in_tasks: Vec<LateRule>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub best_in_tasks: bool,
}

impl Marks {
    /// What tutors can give by hand, without bonus points.
    pub fn regular_manual_points(&self) -> Points {
        let regular = self.manual.iter().filter(|part| !part.bonus);
        regular.map(|part| part.points).sum()
    }
}

/// Which of a student's attempts counts.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Keep {
    Latest,
    #[serde(alias = "better")]
    Best,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LateRule {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deadline: Option<Moment>,
    pub grace_minutes: i64,
    pub per_day: Points,
    pub at_most: Points,
}

/// Each day that has begun counts.
pub fn days_late(minutes: i64) -> i64 {
    const MINUTES_A_DAY: i64 = 24 * 60;
    (minutes - 1).max(0) / MINUTES_A_DAY + 1
}

impl LateRule {
    pub fn cost(&self, days: i64) -> Points {
        self.per_day.share(days, 1).min(self.at_most)
    }

    pub fn costs_points(&self) -> bool {
        self.per_day.min(self.at_most) > Points::ZERO
    }
}

/// Points that a person gives, by an override.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ManualPoints {
    pub name: String,
    pub points: Points,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bonus: bool,
}
