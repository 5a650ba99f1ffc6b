//! Which of a submission's other files its program may read, and under which paths.

use std::cmp::Reverse;

use bstr::ByteSlice;
use itertools::{Itertools, chain};

use super::fault::Fault;
use super::tree::Content;
use super::{limits, litter, names};
use crate::model::{File, Unusable};
use crate::text::{file_name, paths_clash, split_folder};

const PROGRAM_STARTS: [&[u8]; 2] = [b"\x7fELF", b"\xcf\xfa\xed\xfe"];
/// Meant for people or for an editor, unless the code names them.
const DOCUMENTS: &str = "pdf doc docx odt ppt pptx rtf md png jpg jpeg gif heic mp4 mov iml ctxt";
/// Build tools put what lies in these beside the classes.
const RESOURCE_FOLDERS: [&str; 2] = ["resources/", "res/"];

/// The files that fit the limits, and the paths of the rest. Those that the code names go first.
pub fn read(
    candidates: Vec<(String, Content)>,
    sources: &[File],
) -> Result<(Vec<File>, Vec<String>), Unusable> {
    let code = code_of(sources);
    let weighed = candidates.into_iter().filter_map(|(path, content)| {
        let is_of = |kinds: &str| kinds.split(' ').contains(&&*names::extension(&path));
        let is_named = code.contains_str(file_name(&path));
        // What is left over from a build at home must not be mixed with ours.
        let is_data = !litter::is_compiled(&path) && (is_named || !is_of(DOCUMENTS));
        is_data.then(|| (is_named, content.size().unwrap_or(0), path, content))
    });
    let (mut files, mut left_out, mut room) = (Vec::new(), Vec::new(), limits::DATA_BYTES);
    for (is_named, size, path, content) in weighed.sorted_by_key(|found| (!found.0, found.1)) {
        if size > room || files.len() == limits::DATA_FILES {
            left_out.push(path);
            continue;
        }
        room -= size;
        let mut bytes = Vec::new();
        match content.copy_to(&mut bytes) {
            Err(fault @ Fault::Host(_)) if is_named => return Err(fault.about(&path)),
            Err(_) => left_out.push(path),
            Ok(()) if PROGRAM_STARTS.iter().any(|start| bytes.starts_with(start)) => {}
            Ok(()) => files.push(File { path, bytes }),
        }
    }
    Ok((files, left_out))
}

/// At home the program may start in any folder from a source's own up to the project's, so a file
/// gets its path as seen from each. `root` holds all sources, and what lies there comes first.
pub fn placed(data: &[File], sources: &[File], root: &str) -> Vec<File> {
    let code = code_of(sources);
    let around_sources = sources.iter().flat_map(|file| folders_around(&file.path));
    let resources = data.iter().flat_map(|file| folders_around(&file.path));
    let resources = resources.filter(|folder| {
        RESOURCE_FOLDERS
            .iter()
            .any(|name| format!("/{folder}").ends_with(&format!("/{name}")))
    });
    let starts = chain(around_sources, resources).unique();
    let (mut placed, mut bytes) = (Vec::<File>::new(), 0);
    let mut is_placed = vec![false; data.len()];
    for start in starts.sorted_by_key(|start| (*start != root, Reverse(start.len()))) {
        for (file, is_placed) in data.iter().zip(&mut is_placed) {
            let Some(path) = file.path.strip_prefix(start) else {
                continue;
            };
            // A further copy is only of use to code that names its folder.
            let is_of_use = path
                .split_once('/')
                .is_none_or(|(folder, _)| code.contains_str(folder));
            let has_room = placed.len() < 4 * limits::DATA_FILES && bytes < 4 * limits::DATA_BYTES;
            let is_free = || !placed.iter().any(|other| paths_clash(&other.path, path));
            if (!*is_placed || (is_of_use && has_room)) && is_free() {
                placed.push(File::new(path, file.bytes.clone()));
                bytes += file.bytes.len() as u64;
                *is_placed = true;
            }
        }
    }
    placed
}

fn code_of(sources: &[File]) -> Vec<u8> {
    sources
        .iter()
        .flat_map(|file| &file.bytes)
        .copied()
        .collect()
}

/// `a/b/`, `a/` and the empty path for `a/b/c.txt`.
fn folders_around(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(split_folder(path).0), |folder| {
        Some(split_folder(folder.strip_suffix('/')?).0)
    })
}
