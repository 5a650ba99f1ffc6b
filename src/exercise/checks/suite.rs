//! One test of a `[[suite]]`.

use std::sync::Arc;

use crate::model::File;

#[derive(Debug, Clone, Hash)]
pub struct SuiteTest {
    /// `CLASS#METHOD`, as the drivers know it.
    pub id: String,
    pub language: String,
    /// Which `[[suite]]` it is in.
    pub suite: usize,
    /// The suite's files as its visible tests get them, under their paths in the exercise.
    pub visible_files: Arc<[File]>,
}
