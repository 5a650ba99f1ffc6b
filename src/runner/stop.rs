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

#[derive(Debug)]
pub enum Stop {
    Rejected(Box<Rejection>),
    Fault(Fault),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<Rejection> for Stop {
    fn from(rejection: Rejection) -> Self {
        Self::Rejected(Box::new(rejection))
    }
}

impl From<Stop> for Rejection {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Rejected(rejection) => *rejection,
            Stop::Fault(fault) => Self {
                finding: fault.into(),
                report: None,
            },
        }
    }
}
