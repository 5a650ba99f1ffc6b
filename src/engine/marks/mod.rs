//! From what was judged to a mark: manual points, overrides, all-or-nothing groups, deductions and lateness.

mod attempts;
mod decisions;
mod mark;
mod penalties;
mod reader;
mod rows;
#[cfg(test)]
mod tests;

pub use attempts::{mark_again, mark_attempts, mark_stored};
pub use decisions::Decisions;
pub use mark::mark_alone;
pub use reader::Subject;
