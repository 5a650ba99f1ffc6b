//! The results folder.

mod atomic;

pub use atomic::write_atomically;
