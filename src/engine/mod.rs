//! Takes submissions through build, run and judge, to results.

mod authored;
mod cases;
mod examination;
mod grader;
mod harness;
pub mod marks;
mod score;
mod shrink;
pub mod workers;

pub use authored::{Generator, Located, Reference, locate};
pub use grader::Grader;
pub use harness::Harness;
pub use shrink::Shrinker;
