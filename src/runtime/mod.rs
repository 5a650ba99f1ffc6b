//! Builds a program and starts it. All that differs between languages beyond their commands is here.
//!
//! There is a [`Runtime`] for the JVM, for Python, for native code, and for any language that is
//! nothing but its commands. A runtime makes a [`Build`], and an [`Executor`] runs that.

mod build;
mod commands;
mod compile;
mod executor;
mod files;
mod forking;
mod interface;
mod jvm;
mod launch;
mod loop_counters;
mod mutation;
mod native;
mod new_process;
mod overlay;
mod python;
mod registry;
mod scrub;
mod session;
mod sources;
mod stop;
mod support;
mod tools;
mod user_cache;
pub mod workdir;

pub use build::{Build, Driver, Stage};
pub use compile::error_texts;
pub use executor::{Attempt, Executor, Fitness, Request, Talk};
pub use files::{read_files, write_files};
pub use interface::{Clues, Edit, Runtime, Suspicion};
pub use launch::{Launch, PlainProcess};
pub use loop_counters::with_loop_counters;
pub use mutation::{Mutation, on_one_line};
pub use registry::runtime_of;
pub use session::Session;
pub use sources::{Sources, Surroundings};
pub use stop::{Rejection, Stop};
pub use tools::Tools;
pub use user_cache::{cache_folder, own_build};
