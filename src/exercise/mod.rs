//! Exercises, and how their files are read.

mod answers;
mod assignment;
mod authoring;
mod bundled;
mod case;
pub mod checks;
mod contents;
mod draft;
mod folder;
#[cfg(test)]
mod fuzzing;
mod generated;
mod languages;
mod limits;
mod lister;
mod load;
mod loaded;
mod marks;
mod opposites;
mod packed;
mod pairs;
mod provided;
pub mod rubric;
mod rules;
#[cfg(test)]
mod schema;
mod starters;
mod suites;
mod syntax;
mod values;

pub use assignment::{Assignment, Task};
pub use authoring::{AcceptedMutant, Solution};
pub use bundled::{SOLUTIONS_FOLDER, bundled_files, helpers};
pub use case::Case;
pub use checks::Check;
pub use contents::{Contents, contents, starter_files};
pub use draft::{Draft, draft};
use folder::Folder;
pub use folder::{bundled_names, is_bundled};
pub use generated::Generated;
pub use lister::{Lister, NoLister};
pub use load::load;
pub use loaded::Exercise;
pub use marks::{read_deadline, read_late_terms, read_timezone, share_out};
pub use packed::is_packed_exercise;
pub use pairs::pair_name;
pub use starters::holds_any;
pub use suites::list_file;
