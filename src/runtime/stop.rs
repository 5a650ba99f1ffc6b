//! Why a program can't be run.

use serde::{Deserialize, Serialize};

use crate::model::{CompilerReport, Fault, Finding};

/// The student's failure to hand in something that builds.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Rejection {
    pub finding: Finding,
    pub report: Option<CompilerReport>,
}

impl From<Finding> for Rejection {
    fn from(finding: Finding) -> Self {
        Self {
            finding,
            report: None,
        }
    }
}

#[derive(Debug, Clone, derive_more::From)]
pub enum Stop {
    #[from(Rejection)]
    Rejected(Box<Rejection>),
    #[from]
    Fault(Fault),
}

impl From<Finding> for Stop {
    fn from(finding: Finding) -> Self {
        Rejection::from(finding).into()
    }
}

impl From<Stop> for Rejection {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Rejected(rejection) => *rejection,
            Stop::Fault(fault) => Finding::from(fault).into(),
        }
    }
}
