//! What the search for secrets is given.

use crate::exercise::suites::classes::{Parsed, Part};
use crate::model::Syntax;

/// The files of a suite, and of the suites that share any with it.
pub struct Material<'a> {
    pub syntax: Syntax,
    pub sources: Vec<&'a Parsed>,
    /// Those of `sources` in which the framework looks for tests.
    pub test_files: Vec<&'a str>,
    /// The texts of the visible doctests.
    pub examples: Vec<&'a str>,
    /// The code of the hidden tests.
    pub hidden: Vec<Part>,
    pub hidden_ids: Vec<&'a str>,
    /// The ids of the visible tests, and the classes in which their methods stand.
    pub visible_ids: Vec<&'a str>,
    /// The paths of the data files.
    pub data: Vec<&'a str>,
}
