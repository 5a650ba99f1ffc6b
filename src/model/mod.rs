//! The values that the other modules pass around. No I/O happens here.

mod points;
mod submission;

pub use points::Points;
pub use submission::*;
