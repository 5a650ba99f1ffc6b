//! Reading a file of bounded size, and taking paths apart. A path here has `/` between its parts.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub fn read_file(path: &Path, most_mebibytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let most = most_mebibytes << 20;
    if File::open(path)?.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        let cause = format!("it is larger than {most_mebibytes} MiB");
        return Err(io::Error::other(cause));
    }
    Ok(bytes)
}

/// The folder with its last `/`, and the file name.
pub fn split_folder(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

pub fn file_name(path: &str) -> &str {
    split_folder(path).1
}

/// The file name without its ending.
pub fn file_stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Whether no disk can hold both: they are the same, or one is a folder of the other.
pub fn paths_clash(one: &str, other: &str) -> bool {
    Path::new(one).starts_with(other) || Path::new(other).starts_with(one)
}
