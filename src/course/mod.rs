//! A whole semester from one course file.
//!
//! 1. `file` reads it, with its roster and its exercises.
//! 2. `grading` judges what is new in each sheet, which is an ordinary results folder. `teams` keeps today's list from changing who worked together.
//! 3. The totals say who is who, and `allowances` hands each person's free days on from sheet to sheet.
//! 4. `update` leads through all this, and `output` writes the gradebook.

mod allowances;
mod error;
mod file;
mod grading;
mod output;
mod plan;
mod starter;
mod teams;
#[cfg(test)]
mod tests;
mod update;

pub use error::Error;
pub use grading::Workbench;
pub use output::GRADEBOOK;
pub use plan::Course;
pub use starter::{FILE, starter};
pub use update::{News, bring_up_to_date};
