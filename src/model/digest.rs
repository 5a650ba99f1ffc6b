//! As much of `results.json` as it takes to say whose marks changed, and why.

use serde::Deserialize;

use super::{
    Adjustment, Comment, Origin, Override, Points, Results, SubmissionResult, TaskVersion, Verdict,
    Versions, Wording,
};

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
    #[serde(default)]
    pub comments: Vec<Comment>,
    #[serde(default)]
    pub origin: Origin,
    #[serde(default)]
    tasks: Vec<TaskVersion>,
    #[serde(default)]
    other_attempts: Vec<AttemptDigest>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct AttemptDigest {
    overrides: Vec<Override>,
}

impl MarkDigest {
    pub fn versions(&self) -> Versions {
        Versions {
            whole: self.source_hash.clone(),
            tasks: self.tasks.clone(),
        }
    }

    /// The overrides that belong to other sources than these.
    pub fn overrides_of_others(&self) -> impl Iterator<Item = &Override> {
        let attempts = self
            .other_attempts
            .iter()
            .flat_map(|attempt| &attempt.overrides);
        self.outdated_overrides.iter().chain(attempts)
    }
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
            comments: submission.comments.clone(),
            origin: submission.origin.clone(),
            tasks: submission.versions().tasks,
            other_attempts: submission
                .other_attempts
                .iter()
                .map(|attempt| AttemptDigest {
                    overrides: attempt.overrides.clone(),
                })
                .collect(),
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
