//! Takes submissions through build, run and judge, to results.

mod authored;
mod blame;
mod cases;
mod examination;
mod grader;
mod grading;
mod harness;
pub mod marks;
mod owners;
mod repeats;
mod resubmission;
mod score;
mod selection;
mod shrink;
pub mod workers;

pub use authored::{Generator, Located, Reference, locate, reference_at_hand};
pub use grader::Grader;
pub use grading::{Graded, Grading};
pub use harness::Harness;
pub use resubmission::Earlier;
pub use selection::Selection;
