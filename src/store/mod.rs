//! The results folder.

mod atomic;
mod cache;
mod error;
pub mod facts;
mod folder;
mod merge;
pub mod read;
mod signature;
mod tutors_files;

pub use atomic::write_atomically;
pub use cache::{Cache, Slot};
pub use error::Error;
pub use folder::ResultsFolder;
pub use merge::merge;
pub use read::{GRADES, RESULTS};
pub use signature::is_foreign;
pub use tutors_files::{OVERRIDES, REVIEWS, TutorsFile, tutors_files};
