//! Gives gathered sources the names that they had on the student's computer.

use bstr::ByteSlice;

use crate::model::{File, Repair, Submission};
use crate::text::{file_name, paths_clash, split_folder};

/// An archive of links would otherwise fill the results with notes.
const MOST_NOTES: usize = 40;

/// Gives each file the name that `original` finds for it, where that is safe.
pub fn undo_renamings(submission: &mut Submission, original: impl Fn(&str) -> Option<String>) {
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
            rename(submission, from.clone(), to.clone());
        }
    }
}

fn rename(submission: &mut Submission, from: String, to: String) {
    let files = &mut submission.files;
    let Some(at) = files.iter().position(|file| file.path == from) else {
        return;
    };
    let repair = match files.iter().find(|file| file.path == to) {
        Some(twin) if twin.bytes != files[at].bytes => {
            submission.two_versions.push((to, from));
            return;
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
}

/// `#include "list-1.h"` shows that the student chose the name.
fn mentions(file: &File, name: &str) -> bool {
    String::from_utf8_lossy(&file.bytes).contains(&format!("{name}\""))
}

pub fn tidy(submission: &mut Submission, is_source: &dyn Fn(&str) -> bool) {
    submission.repairs.truncate(MOST_NOTES);
    add_disguised_sources(submission, is_source);
    separate_clashes(&mut submission.files);
    submission
        .files
        .sort_by(|one, other| one.path.cmp(&other.path));
    submission.others.sort();
}

/// Windows hides the `.txt` that its editor adds to `Main.java`, and a script needs no ending at all.
fn add_disguised_sources(submission: &mut Submission, is_source: &dyn Fn(&str) -> bool) {
    for file in &submission.data {
        let name = file_name(&file.path);
        let first_line = file
            .bytes
            .split(|&byte| byte == b'\n')
            .next()
            .unwrap_or_default();
        let is_script = first_line.starts_with(b"#!") && first_line.contains_str("python");
        let path = match file.path.strip_suffix(".txt") {
            Some(path) => path.to_owned(),
            None if is_script && !name.contains('.') => format!("{}.py", file.path),
            None => continue,
        };
        let is_free = submission.files.iter().all(|other| other.path != path);
        if !is_source(file_name(&path)) || name.starts_with('.') || !is_free {
            continue;
        }
        if !is_script {
            submission.repairs.push(Repair::TextExtension {
                from: file.path.clone(),
                to: path.clone(),
            });
        }
        submission.disguised.push(path.clone());
        submission.files.push(File::new(path, file.bytes.clone()));
    }
}

/// An archive can hold what no disk can, such as a file and a folder of one name.
fn separate_clashes(files: &mut [File]) {
    for index in 0..files.len() {
        let (earlier, rest) = files.split_at_mut(index);
        let path = &mut rest[0].path;
        if earlier.iter().any(|file| paths_clash(&file.path, path)) {
            // No other source lies in a hidden folder.
            *path = format!(".{index}/{path}");
        }
    }
}
