//! Which of a submission's other files its program may read.

use bstr::ByteSlice;
use itertools::Itertools;

use super::fault::Fault;
use super::tree::Content;
use super::{limits, litter, names};
use crate::model::{File, Unusable};
use crate::text::file_name;

const PROGRAM_STARTS: [&[u8]; 2] = [b"\x7fELF", b"\xcf\xfa\xed\xfe"];

/// The files that fit the limits, and the paths of the rest.
///
/// Those that the `code` names go first, then those in a folder that it names, and then the smaller ones.
pub fn read(
    candidates: Vec<(String, Content)>,
    code: &[u8],
) -> Result<(Vec<File>, Vec<String>), Unusable> {
    let is_named = |path: &str| code.contains_str(file_name(path));
    let is_folder_named = |path: &str| path.rsplit('/').nth(1).is_some_and(is_named);
    let size_of = |content: &Content| content.size().unwrap_or(0);
    // What is left over from a build at home must not be mixed with ours.
    let is_data = |path: &str| {
        !litter::is_compiled(path) && (names::extension(path) != "jar" || is_named(path))
    };
    let candidates = candidates.into_iter().filter(|(path, _)| is_data(path));
    let in_order = candidates.sorted_by_cached_key(|(path, content)| {
        (!is_named(path), !is_folder_named(path), size_of(content))
    });

    let mut files = Vec::new();
    let mut left_out = Vec::new();
    let mut room = limits::DATA_BYTES;
    for (path, content) in in_order {
        let size = size_of(&content);
        if size > room || files.len() == limits::DATA_FILES {
            left_out.push(path);
            continue;
        }
        room -= size;
        let mut bytes = Vec::new();
        match content.copy_to(&mut bytes) {
            Err(fault @ Fault::Host(_)) if is_named(&path) => return Err(fault.about(&path)),
            Err(_) => left_out.push(path),
            Ok(()) if PROGRAM_STARTS.iter().any(|start| bytes.starts_with(start)) => {}
            Ok(()) => files.push(File { path, bytes }),
        }
    }
    Ok((files, left_out))
}
