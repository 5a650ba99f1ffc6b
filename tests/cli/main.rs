//! Drives the `testat` binary with real compilers and processes. One module for each capability.

mod bundled;
mod commands;
mod comparing;
mod exercise_file;
mod helpers;
mod java_submissions;
mod languages;
mod layers;
mod limits;
mod rules;
#[cfg(target_os = "linux")]
mod sandbox;
mod support;
