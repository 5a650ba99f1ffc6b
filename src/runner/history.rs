//! What is known of a program from earlier gradings, so that it need not be built or run again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::{Note, Run};
use crate::runtime::Rejection;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct History {
    /// Whether it builds and has a start. `None` until that is known.
    pub(super) starts: Option<Result<(), Rejection>>,
    /// Whether the student's code compiles, even if only alone.
    pub(super) compiles: Option<Result<(), Rejection>>,
    pub(super) notes: Vec<Note>,
    /// Runs with fixed input, by the fingerprint of their setup. They hold no verdict.
    pub(super) runs: BTreeMap<String, Run>,
    /// It failed for lack of something that may be installed by the next grading.
    #[serde(skip)]
    pub is_provisional: bool,
    /// Since it was read.
    #[serde(skip)]
    pub has_grown: bool,
}
