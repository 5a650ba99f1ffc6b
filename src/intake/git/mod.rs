//! Students' repositories: fetching them, and reading them as they stood at a deadline.

mod address;
mod collect;
mod command;
mod history;
mod log;
mod password;

pub use collect::{Collected, Collector};
pub use history::{holds_repositories, pick_commits};
pub use password::without_password;
