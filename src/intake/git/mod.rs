//! Students' repositories: fetching them, and reading them as they stood at a deadline.

mod address;
mod collect;
mod command;
mod history;
mod log;

pub use address::without_password;
pub use collect::{Collected, Collector};
pub use history::{holds_repositories, pick_commits};
