//! What is known of a program from earlier gradings, so that it need not be built or run again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Rejection;
use crate::model::{Judgement, Note, Run};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Record {
    /// `None` until it has been built.
    pub(super) build: Option<Result<(), Rejection>>,
    pub(super) notes: Vec<Note>,
    /// Runs with fixed input, by the fingerprint of their setup. They hold no verdict.
    pub(super) runs: BTreeMap<String, Run>,
    /// Cases in which the judge decides what to run next, by the fingerprint of the whole case.
    pub(super) judgements: BTreeMap<String, Judgement>,
    #[serde(skip)]
    pub(super) has_grown: bool,
}
