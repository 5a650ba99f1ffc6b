//! Reads source code with tree-sitter: what each file defines and uses, and so which files need each other.
//!
//! Nothing here starts a process or knows an exercise. It has to make sense of broken code too,
//! as the compiler only gets to see the files that are chosen with its help.

mod doctests;
mod equality;
mod graph;
mod library;
mod mask;
mod outline;
mod parse;
mod paths;
mod recent;
#[cfg(test)]
mod tests;

pub use doctests::doctest_code;
pub use equality::equals_everything;
pub use graph::{Graph, Needs, Owner, Reach, Search};
pub use library::{is_installed, is_library_name, is_python_module};
pub use mask::masked;
pub use outline::{Import, Outline, Starts, java_heading, outline};
pub use parse::{children, grammar, nodes, parse, parse_with};
pub use paths::{base_of, common_folder, folders_around, relative_path, resolved};
