//! What a judge may want to know of the exercise's reference.

use crate::exercise::Case;
use crate::model::{Run, Setup, Type};

pub trait ReferenceFacts: Sync {
    /// Whether it is on this computer, and in this `language`.
    fn is_at_hand(&self, language: &str) -> bool;

    /// Whether the handout is known to say how programs have to draw, as those of the bundled exercises do.
    fn prescribes_draws(&self) -> bool;

    /// What it does in this `setup`, whichever language it is in. `None` unless it is at hand, and builds.
    fn run(&self, setup: &Setup) -> Option<Run>;

    /// `None` unless it is at hand, and passes the `case`.
    fn returned_by_reference(&self, language: &str, case: &Case, step: usize) -> Option<Type>;
}
