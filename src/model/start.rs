//! Where a run enters the student's code. None of this holds what a call is expected to give.

use std::sync::Arc;

use super::File;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub enum Start {
    #[default]
    Main,
    Calls(Arc<[Statement]>),
    /// Only describes the classes, and at least the one with this name.
    Outline(String),
    /// The run's arguments are the ids of the tests.
    Suite(Arc<SuiteCode>),
}

/// One step of a call case, in the student's language.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Statement {
    pub code: String,
    /// A `do` may declare variables, and nothing goes on after its exception.
    pub is_call: bool,
    /// Java tells expressions that have to be used from those that may have no value.
    pub stands_alone: bool,
    pub wants_value: bool,
    pub wants_text: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct SuiteCode {
    pub framework: Framework,
    pub files: Vec<File>,
    /// For each test's id, the class that declares its method.
    pub owners: Vec<(String, String)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Framework {
    Junit4,
    Junit5,
    Unittest,
    Pytest,
}
