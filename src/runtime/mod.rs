//! Arranges a submission's files, builds them, and opens a channel to the running program.
//!
//! All that knows Java beyond its commands is in `jvm`. The fast paths of Python and C++ are in
//! `python` and `headers`.

pub mod adapt;
mod collect;
mod comments;
mod compile;
pub mod data;
mod entry;
mod files;
mod headers;
mod interface;
mod jvm;
mod links;
mod loop_counters;
mod mutation;
pub mod new_process;
mod process;
mod python;
mod registry;
mod scrub;
mod session;
mod sources;
mod stop;
mod support;
mod tools;
mod trust;
mod user_cache;

pub use collect::collect_sources;
pub use compile::error_texts;
pub use files::{read_files, write_files};
pub use interface::{Build, Clues, Driver, Edit, Launch, Runtime, Suspicion, Talk};
pub use links::{Links, words};
pub use loop_counters::with_loop_counters;
pub use mutation::{Mutation, on_one_line};
pub use registry::runtime_of;
pub use session::Session;
pub use sources::{Sources, file_stem, is_named_as_test};
pub use stop::{Rejection, Stop};
pub use tools::Tools;
