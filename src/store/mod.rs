//! The results folder.

mod atomic;
mod cache;
mod error;
mod folder;
mod merge;
pub mod read;
mod signature;

pub use atomic::write_atomically;
pub use cache::{Cache, Slot};
pub use error::Error;
pub use folder::ResultsFolder;
pub use merge::merge;
pub use read::{OVERRIDES, RESULTS};
pub use signature::is_foreign;
