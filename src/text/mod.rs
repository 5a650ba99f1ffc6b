//! Bytes to text, and untrusted text to something that is safe to show.

mod decode;
mod nearest;
mod saved;
mod show;

pub use decode::{Encoding, NotText, decode};
pub use nearest::nearest;
pub use saved::Saved;
pub use show::{clip, escape_invalid, naming, printable, quoted};
