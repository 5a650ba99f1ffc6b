//! Loading an exercise starts no process by itself. Who can do that lends it a [`Lister`].

use super::loaded::Exercise;
use crate::model::TestList;

/// Asks a framework which tests a suite has.
pub trait Lister {
    /// The `exercise` has one language, and one case that starts the suite.
    fn list(&self, exercise: &Exercise) -> TestList;
}

/// For an exercise that has no suite, or that brings its lists along.
pub struct NoLister;

impl Lister for NoLister {
    fn list(&self, _: &Exercise) -> TestList {
        TestList::failure("the framework was not asked".to_owned())
    }
}
