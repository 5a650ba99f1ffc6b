//! The values that the other modules pass around. No I/O happens here.

mod evidence;
mod exercise;
mod finding;
mod fingerprint;
mod judgement;
mod language;
mod note;
mod pattern;
mod points;
mod results;
mod run;
mod seed;
mod submission;
mod units;
mod verdict;

pub use evidence::*;
pub use exercise::*;
pub use finding::*;
pub use fingerprint::*;
pub use judgement::*;
pub use language::*;
pub use note::*;
pub use pattern::*;
pub use points::*;
pub use results::*;
pub use run::*;
pub use seed::*;
pub use submission::*;
pub use units::*;
pub use verdict::*;
