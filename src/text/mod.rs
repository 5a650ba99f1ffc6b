//! Files to bytes, bytes to text, and untrusted text to something that is safe to show.

mod decode;
mod files;
mod nearest;
mod show;

pub use decode::{Saved, decode};
pub use files::{file_name, file_stem, paths_clash, read_file, split_folder};
pub use nearest::nearest;
pub use show::{
    blanked, clip, escape_invalid, look_alike, naming, printable, quoted, without_look_alikes,
};
