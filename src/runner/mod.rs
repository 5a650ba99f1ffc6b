//! Builds a program in a temporary folder, and runs it. What a run means is the judge's business.

mod build;
mod compile;
mod process;
mod program;
mod session;
mod workshop;

pub use build::Rejection;
pub use program::{Program, Stop};
pub use session::{Heard, Session};
pub use workshop::Workshop;
