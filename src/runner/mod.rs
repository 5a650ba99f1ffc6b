//! Builds a program in a temporary folder, and runs it. What a run means is the judge's business.

mod build;
mod compile;
mod java;
mod process;
mod program;
mod record;
mod session;
mod stop;
mod support;
mod workshop;

pub use build::write_files;
pub use program::Program;
pub use session::Session;
pub use stop::{Rejection, Stop};
pub use workshop::Workshop;
