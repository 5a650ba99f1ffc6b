//! What Java needs beyond data: its rules for file names and packages, and its class files.

mod class_file;
mod hashes;
mod instructions;
mod layout;
mod main_class;
mod reach;
mod redirect;

pub use class_file::ClassFile;
pub use hashes::may_depend_on_identity_hashes;
pub use layout::{arrange, without_unused_files};
pub use main_class::find_main;
pub use reach::is_self_contained;
pub use redirect::redirect;
