//! What a judge makes of a case, before it is turned into points.

use serde::{Deserialize, Serialize};

use super::{Evidence, Finding, Remark, Run, Usage, Verdict};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    /// `None` if the case passed.
    pub finding: Option<Finding>,
    /// The share of the points, from 0 to 1, that a failed case still earns.
    pub partial_credit: f64,
    pub evidence: Option<Evidence>,
    /// `None` if nothing ran.
    pub usage: Option<Usage>,
    pub remark: Option<Remark>,
    /// All that is in doubt about the run, where the finding is only the first of it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<Finding>,
    /// Where in the exercise's files the call or the test stands that did not fit the program.
    #[serde(skip)]
    pub misfit_at: Option<String>,
    /// The finding instead, unless the reference is known to pass the case.
    #[serde(skip)]
    pub unless_confirmed: Option<Box<Finding>>,
    /// The run that a replay shows, if the judge chose the input.
    #[serde(skip)]
    pub shown: Option<Box<Run>>,
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        self.finding
            .as_ref()
            .map_or(Verdict::Passed, Finding::verdict)
    }
}

impl From<Finding> for Judgement {
    fn from(finding: Finding) -> Self {
        Self {
            finding: Some(finding),
            ..Self::default()
        }
    }
}
