//! What `testat grade` was asked to do.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::intake::{Entry, Roster};
use crate::model::{CourseTerms, Shard};

#[derive(Default)]
pub struct Order<'a> {
    /// The path of a class, and its submissions. Without one, what the folder holds is graded again.
    pub class: Option<(&'a Path, &'a [Entry])>,
    /// The ids of repositories of which no commit counts any more.
    pub set_aside: &'a [String],
    pub roster: Option<&'a Roster>,
    /// The roster that the folder knows no longer counts.
    pub forgets_roster: bool,
    /// The class holds only some uploads, and the roster may name only some people.
    pub is_update: bool,
    pub shard: Option<Shard>,
    /// The tutor has said that the exercise is the folder's, whatever it is called.
    pub is_same_exercise: bool,
    /// The tutor has said how the submissions are named.
    pub is_surely_a_class: bool,
    /// The real paths of what is no part of an upload, even if it lies in one.
    pub leave_out: HashSet<PathBuf>,
    pub threads: usize,
    /// Without allowances. If there are none, the folder keeps those that it has.
    pub course: Option<&'a CourseTerms>,
}
