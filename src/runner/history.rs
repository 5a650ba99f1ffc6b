//! What is known of a program from earlier gradings, so that it need not be built or run again.

use serde::{Deserialize, Serialize};

use crate::model::{Memo, Note, Run};
use crate::runtime::Rejection;

/// A debug print in a loop fills the output limit in every case. Running it again is cheaper than keeping that.
const LARGE_RUN: usize = 32 << 10;
const ROOM_FOR_LARGE_RUNS: usize = 512 << 10;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct History {
    /// Whether it builds and has a start. `None` until that is known.
    pub(super) starts: Option<Result<(), Rejection>>,
    /// Whether the student's code compiles, even if only alone.
    pub(super) compiles: Option<Result<(), Rejection>>,
    pub(super) notes: Vec<Note>,
    /// Runs with fixed input, by the fingerprint of their setup. They hold no verdict.
    pub(super) runs: Memo<Run>,
    /// It failed for lack of something that may be installed by the next grading.
    #[serde(skip)]
    pub is_provisional: bool,
    /// Since it was read.
    #[serde(skip)]
    pub has_grown: bool,
}

impl History {
    pub(super) fn remember(&mut self, key: String, run: &Run) {
        let sizes = self.runs.values().chain([run]).map(Run::size);
        let large: usize = sizes.filter(|size| *size > LARGE_RUN).sum();
        if run.size() <= LARGE_RUN || large <= ROOM_FOR_LARGE_RUNS {
            self.runs.insert(key, run.clone());
            self.has_grown = true;
        }
    }
}
