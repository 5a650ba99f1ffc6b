//! Builds a program once, and runs it as often as asked. What a run means is the judges' business.

mod builder;
mod history;
mod probes;
mod program;
mod provided;

pub use builder::Builder;
pub use program::Program;
