//! Drives the `testat` binary with real compilers and processes. One module for each capability.

mod at_home;
mod authoring;
#[cfg(unix)]
mod browser;
mod bundled;
mod cache;
mod classes;
mod code;
mod commands;
mod comparing;
mod course;
mod courses_faults;
mod data_files;
mod defaults;
mod encodings;
mod everyday;
mod exercise_file;
mod fast_path;
mod feedback;
mod files;
#[cfg(target_os = "linux")]
mod forks;
mod helpers;
mod history;
mod install;
mod intake;
mod java_25;
mod java_submissions;
mod judges;
mod kept_sandbox;
mod languages;
mod layers;
mod libraries;
mod limits;
mod manual;
mod marks;
mod override_versions;
mod platforms;
mod readme;
mod results_folder;
#[cfg(unix)]
mod review;
mod rules;
#[cfg(target_os = "linux")]
mod sandbox;
mod seeding;
mod semester;
mod shards;
mod steadiness;
mod stored_formats;
mod support;
mod without_main;
