//! Takes submissions through build, run and judge, to results.

mod cases;
mod grader;
pub mod marks;
mod score;
mod workers;

pub use grader::{Grader, Prepared};
