//! Takes submissions through build, run and judge, to results.

mod authored;
mod cases;
pub mod gradebook;
mod grader;
mod grading;
mod harness;
mod job;
mod listing;
pub mod marks;
pub mod publishing;
pub mod recording;
mod reference;
mod repeats;
mod score;
mod selection;
mod shrink;
mod starter;
mod tested_program;
mod trial;
pub mod workers;

pub use authored::{Generator, Located, Reference, locate, reference_at_hand};
pub use grader::Grader;
pub use grading::{Grading, Observer};
pub use harness::Harness;
pub use job::Job;
pub use listing::FrameworkLister;
pub use reference::LazyReference;
pub use selection::Selection;
pub use trial::ReadingTrial;
