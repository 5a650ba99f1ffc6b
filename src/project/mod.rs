//! Finds the program for a task in all that a student handed in. It starts no process.
//!
//! 1. `claims` reads the names of files and folders, and says whose each file is.
//! 2. `anchors` ranks the files that the program could be built around, and each gives one of the `readings`.
//! 3. `extent` asks the graph what each of those reaches, and `candidate` makes `Sources` of that.
//! 4. `doubt` has the other readings and their `rivals` tried, and opens the mark if the choice made a difference.
//!
//! An exercise that stands alone is a sheet with one task, so both go the same way.

mod anchors;
mod brief;
mod candidate;
mod claims;
mod code;
mod doubt;
mod extent;
mod folders;
mod listing;
mod names;
mod notes;
mod part;
mod readings;
mod rivals;
mod suites;
mod surroundings;
#[cfg(test)]
mod tests;
mod upload;

pub use brief::Brief;
pub use candidate::Candidate;
pub use doubt::{Loss, Score, Trial};
pub use part::part_for;
pub use upload::{Project, Reading};
