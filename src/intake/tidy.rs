//! Puts the gathered sources where a compiler expects them.

use std::collections::{BTreeMap, BTreeSet};

use super::data;
use super::names::extension;
use crate::model::{File, Repair, Submission, Unusable};
use crate::text::{file_name, paths_clash, split_folder};

/// Several folders of one program may each hold the same one of these.
const PACKAGE_FILES: [&str; 2] = ["__init__.py", "mod.rs"];
/// An archive of links would otherwise fill the results with notes.
const MOST_NOTES: usize = 40;

/// Gives each file the name that `original` finds for it, where that is safe.
pub fn undo_renamings(
    submission: &mut Submission,
    original: impl Fn(&str) -> Option<String>,
) -> Result<(), Unusable> {
    let restored = |file: &File| {
        let (folder, name) = split_folder(&file.path);
        let name =
            original(name).filter(|_| !submission.files.iter().any(|file| mentions(file, name)))?;
        Some((file.path.clone(), format!("{folder}{name}")))
    };
    let data: Vec<_> = submission.data.iter().map(restored).collect();
    let renamings: Vec<(String, String)> = submission.files.iter().filter_map(restored).collect();
    // A data file keeps both names, as the program may put either together from pieces.
    for (index, renaming) in data.into_iter().enumerate() {
        let copy = |(_, to)| File {
            path: to,
            ..submission.data[index].clone()
        };
        submission.data.extend(renaming.map(copy));
    }
    for (from, to) in &renamings {
        // `task-1.py` beside `task-2.py` are the student's own names.
        let is_one_of_a_series = renamings.iter().filter(|(_, other)| other == to).count() > 1;
        if !is_one_of_a_series || submission.files.iter().any(|file| file.path == *to) {
            rename(submission, from.clone(), to.clone())?;
        }
    }
    Ok(())
}

fn rename(submission: &mut Submission, from: String, to: String) -> Result<(), Unusable> {
    let files = &mut submission.files;
    let Some(at) = files.iter().position(|file| file.path == from) else {
        return Ok(());
    };
    let repair = match files.iter().find(|file| file.path == to) {
        Some(twin) if twin.bytes != files[at].bytes => {
            return Err(Unusable::TwoVersions {
                file: to,
                other: from,
            });
        }
        Some(_) => {
            files.remove(at);
            Repair::CopyIgnored {
                file: from,
                original: to,
            }
        }
        None => {
            files[at].path.clone_from(&to);
            Repair::PlatformName { from, to }
        }
    };
    submission.repairs.push(repair);
    Ok(())
}

/// `#include "list-1.h"` shows that the student chose the name.
fn mentions(file: &File, name: &str) -> bool {
    String::from_utf8_lossy(&file.bytes).contains(&format!("{name}\""))
}

pub fn tidy(submission: &mut Submission) {
    submission.repairs.truncate(MOST_NOTES);
    separate_clashes(&mut submission.files);
    drop_copies(submission);
    submission.data = data::placed(
        &submission.data,
        &submission.files,
        common_folder(&submission.files),
    );
    remove_wrappers(submission);
    submission.files.sort_by(|a, b| a.path.cmp(&b.path));
    submission.others.sort();
}

/// An archive can hold what no disk can, such as a file and a folder of one name.
fn separate_clashes(files: &mut [File]) {
    for index in 0..files.len() {
        let (earlier, rest) = files.split_at_mut(index);
        let path = &mut rest[0].path;
        if earlier.iter().any(|file| paths_clash(&file.path, path)) {
            // No other folder starts with a dot: those were skipped.
            *path = format!(".{index}/{path}");
        }
    }
}

/// Leaves out a folder's sources if another folder holds them all, byte for byte.
fn drop_copies(submission: &mut Submission) {
    let mut folders: BTreeMap<&str, BTreeSet<(&str, &[u8])>> = BTreeMap::new();
    for file in &submission.files {
        let (folder, name) = split_folder(&file.path);
        folders
            .entry(folder)
            .or_default()
            .insert((name, &file.bytes));
    }
    let mut copies = BTreeMap::new();
    for (&folder, files) in folders.iter().rev() {
        let is_package = files.iter().any(|(name, _)| PACKAGE_FILES.contains(name));
        // The program may name such a folder in an `#include`.
        let has_only_headers = files
            .iter()
            .all(|(name, _)| matches!(&*extension(name), "h" | "hpp"));
        let original = folders.iter().find(|&(&other, theirs)| {
            other != folder && !copies.contains_key(other) && files.is_subset(theirs)
        });
        if let Some((&original, _)) = original.filter(|_| !is_package && !has_only_headers) {
            copies.insert(folder.to_owned(), original.to_owned());
        }
    }
    submission.files.retain(|file| {
        let Some(folder) = copies.get(split_folder(&file.path).0) else {
            return true;
        };
        let original = format!("{folder}{}", file_name(&file.path));
        submission.repairs.push(Repair::CopyIgnored {
            file: file.path.clone(),
            original,
        });
        false
    });
}

fn remove_wrappers(submission: &mut Submission) {
    let root = common_folder(&submission.files).to_owned();
    if root.is_empty() {
        return;
    }
    let sources = submission.files.iter_mut().map(|file| &mut file.path);
    for path in sources.chain(&mut submission.others) {
        if path.starts_with(&root) {
            path.drain(..root.len());
        }
    }
    let folder = root.trim_end_matches('/').to_owned();
    submission.repairs.push(Repair::WrapperFolder { folder });
    submission.root = root;
}

fn common_folder(files: &[File]) -> &str {
    let mut folder = files.first().map_or("", |file| split_folder(&file.path).0);
    while !files.iter().all(|file| file.path.starts_with(folder)) {
        folder = split_folder(folder.trim_end_matches('/')).0;
    }
    folder
}
