//! What one driver is built for.

use crate::model::{Profile, Start, fingerprint};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Entrance {
    pub start: Start,
    pub profile: Profile,
    /// A program could read the steps of other cases from a driver that it shares with them.
    pub is_hidden: bool,
}

/// Those of a whole exercise, even if only some of its cases are to run.
///
/// In C and C++, calls are built into one program, and what an unset variable holds depends on all
/// that is in there. So that a case has one verdict, it is always built together with the same others.
#[derive(Default)]
pub struct Entrances {
    pub(super) all: Vec<Entrance>,
    pub(super) fingerprint_of_calls: String,
}

impl Entrances {
    pub fn new(all: Vec<Entrance>) -> Self {
        let calls = all
            .iter()
            .filter(|one| matches!(one.start, Start::Calls(_)))
            .map(|one| (&one.start, one.profile, one.is_hidden));
        Self {
            fingerprint_of_calls: fingerprint(&Vec::from_iter(calls)),
            all,
        }
    }
}
