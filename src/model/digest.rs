//! As much of `results.json` as it takes to say whose marks changed, and why.

use serde::Deserialize;

use super::{Adjustment, Override, Points, Results, SubmissionResult, Verdict, Wording};

#[derive(Debug, PartialEq, Deserialize)]
pub struct Digest {
    pub format: u32,
    pub exercise: String,
    pub title: Wording,
    pub exercise_hash: String,
    pub seed: u64,
    pub submissions: Vec<MarkDigest>,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct MarkDigest {
    pub id: String,
    pub name: String,
    pub source_hash: String,
    pub points: Option<Points>,
    pub max_points: Points,
    pub passed: Option<bool>,
    pub adjustments: Vec<Adjustment>,
    #[serde(default)]
    pub outdated_overrides: Vec<Override>,
    pub cases: Vec<CaseDigest>,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct CaseDigest {
    pub name: String,
    pub verdict: Verdict,
    pub points: Option<Points>,
}

impl Digest {
    pub fn of(&self, id: &str) -> Option<&MarkDigest> {
        self.submissions
            .iter()
            .find(|submission| submission.id == id)
    }
}

impl From<&Results> for Digest {
    fn from(results: &Results) -> Self {
        Self {
            format: results.format,
            exercise: results.exercise.clone(),
            title: results.title.clone(),
            exercise_hash: results.exercise_hash.clone(),
            seed: results.seed,
            submissions: results.submissions.iter().map(MarkDigest::from).collect(),
        }
    }
}

impl From<&SubmissionResult> for MarkDigest {
    fn from(submission: &SubmissionResult) -> Self {
        let cases = submission.cases.iter();
        Self {
            id: submission.id.clone(),
            name: submission.name.clone(),
            source_hash: submission.source_hash.clone(),
            points: submission.points,
            max_points: submission.max_points,
            passed: submission.passed,
            adjustments: submission.adjustments.clone(),
            outdated_overrides: submission.outdated_overrides.clone(),
            cases: cases
                .map(|case| CaseDigest {
                    name: case.name.clone(),
                    verdict: case.verdict,
                    points: case.points,
                })
                .collect(),
        }
    }
}
