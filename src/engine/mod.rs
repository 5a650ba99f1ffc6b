//! Takes submissions through build, run and judge, to results.

mod authored;
mod blame;
mod cases;
mod examination;
mod grader;
mod harness;
pub mod marks;
mod repeats;
mod score;
mod shrink;
pub mod workers;

pub use authored::{Generator, Located, Reference, locate, reference_at_hand};
pub use grader::Grader;
pub use harness::Harness;
pub use shrink::Shrinker;
