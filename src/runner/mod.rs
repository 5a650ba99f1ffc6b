//! Builds a program once, and runs it as often as asked. What a run means is the judges' business.

pub mod blame;
mod builder;
mod history;
mod mending;
mod program;
mod runs;
mod tally;
#[cfg(test)]
mod tests;
mod trust;

pub use builder::Builder;
pub use history::History;
pub use program::{Entrance, Entrances, Program};
pub use tally::{Failure, Record, Tally};
