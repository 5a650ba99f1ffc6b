//! Bytes to text, and untrusted text to something that is safe to show.

mod decode;
mod nearest;

mod show;

pub use decode::{Saved, decode};
pub use nearest::nearest;

pub use show::{clip, escape_invalid, naming, printable, quoted};
