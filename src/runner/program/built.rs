//! One build of a program, ready for its runs.

use std::sync::Arc;

use crate::runner::runs::Runs;
use crate::runtime::{PlainProcess, Rejection, Stage};

pub struct Built {
    pub stage: Arc<Stage>,
    /// What the `run` command gets as `{main}`, or why no program starts in this build.
    pub main: Result<String, Rejection>,
    pub runs: Runs,
}

impl Built {
    pub fn new(stage: Arc<Stage>, main: Result<String, Rejection>, may_be_fast: bool) -> Self {
        let plain = Box::new(PlainProcess(Arc::clone(&stage)));
        let fast = may_be_fast.then(|| stage.build.fast_executor(&stage));
        Self {
            runs: Runs::new(plain, fast.flatten()),
            stage,
            main,
        }
    }
}
