//! What a judge may want to know of the exercise's reference.

use crate::exercise::Case;
use crate::model::Type;

pub trait ReferenceFacts: Sync {
    /// Whether it is on this computer, and in this `language`.
    fn is_at_hand(&self, language: &str) -> bool;

    /// `None` unless it is at hand, and passes the `case`.
    fn returned_by_reference(&self, language: &str, case: &Case, step: usize) -> Option<Type>;
}
