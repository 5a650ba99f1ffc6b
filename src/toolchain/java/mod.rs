//! What Java needs beyond data: its rules for file names and packages, and its class files.

mod class_file;
mod layout;
mod main_class;

pub use class_file::ClassFile;
pub use layout::{arrange, without_unused_files};
pub use main_class::find_main;
