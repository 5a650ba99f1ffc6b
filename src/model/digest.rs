//! As much of `results.json` as it takes to say whose marks changed, and why.

use serde::Deserialize;

use super::{Adjustment, Comment, Override, Points, SubmissionResult, Verdict};

#[derive(Debug, PartialEq, Deserialize)]
pub struct Digest {
    pub format: u32,
    pub exercise_hash: String,
    pub seed: u64,
    pub submissions: Vec<MarkDigest>,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct MarkDigest {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub version: String,
    pub source_hash: String,
    pub points: Option<Points>,
    pub max_points: Points,
    pub passed: Option<bool>,
    pub adjustments: Vec<Adjustment>,
    #[serde(default)]
    pub outdated_overrides: Vec<Override>,
    /// A class has very many of them, so the list keeps no spare room.
    pub cases: Box<[CaseDigest]>,
    #[serde(default)]
    pub comments: Vec<Comment>,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct CaseDigest {
    pub name: Box<str>,
    pub verdict: Verdict,
    pub points: Option<Points>,
}

impl From<&SubmissionResult> for MarkDigest {
    fn from(submission: &SubmissionResult) -> Self {
        let cases = submission.cases.iter().map(|case| CaseDigest {
            name: case.name.as_str().into(),
            verdict: case.verdict,
            points: case.points,
        });
        Self {
            id: submission.id.clone(),
            name: submission.name.clone(),
            version: submission.version.clone(),
            source_hash: submission.source_hash.clone(),
            points: submission.points,
            max_points: submission.max_points,
            passed: submission.passed,
            adjustments: submission.adjustments.clone(),
            outdated_overrides: submission.outdated_overrides.clone(),
            comments: submission.comments.clone(),
            cases: cases.collect(),
        }
    }
}
