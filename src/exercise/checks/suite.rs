//! One test of a `[[suite]]`.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::model::{File, Limits, ListedTest, Start};

#[derive(Debug, Clone)]
pub struct SuiteTest {
    pub listed: ListedTest,
    /// The last of its suite answers for the tests that turn up and are not on the list.
    pub is_last: bool,
    pub suite: Arc<Suite>,
}

/// What all tests of one `[[suite]]` share.
#[derive(Debug, Default)]
pub struct Suite {
    /// Which of the exercise's suites it is.
    pub number: usize,
    pub language: String,
    pub is_hidden: bool,
    /// A test earns the share of its runs that pass.
    pub is_partial: bool,
    /// For each test that has none of its own.
    pub limits: Limits,
    /// Those of the listed tests, and of the files and classes around them.
    pub scopes: HashSet<String>,
    /// Of all its files. A stored list of tests holds only for these.
    pub hash: String,
    /// `None` unless it has visible tests, and something that is only for hidden ones.
    pub visible: Option<VisiblePart>,
}

/// A suite without its hidden tests, and without all that only they use.
#[derive(Debug)]
pub struct VisiblePart {
    pub start: Start,
    pub hash: String,
    /// The files that had something cut out, under their paths in the exercise.
    pub edited_files: Vec<File>,
    /// The ids of the hidden tests that have no code of their own which could be cut out.
    pub uncut: Vec<String>,
    /// The data files that only hidden tests read, under their paths in the exercise.
    pub left_out: Vec<String>,
    /// The data files of which testat can't tell that.
    pub unclear_data: Vec<String>,
}

/// All else that decides the test is in its case's setup.
impl Hash for SuiteTest {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.listed.id.hash(state);
    }
}
