//! Reads the files of one submission, through its folders and its archives.

mod archives;
mod walk;

use self::walk::Walk;
pub use self::walk::{Setting, Wanted};
use super::fault::Fault;
use super::litter;
use super::tree::Item;
use crate::model::{File, Submission, Unusable, hash_files};
use crate::text::file_name;

pub fn gather(items: &[Item], setting: Setting, wanted: &Wanted) -> Result<Submission, Unusable> {
    walk(items, setting, wanted)?.finish()
}

/// A hash of the files that are not source code, such as data and essays, wherever they lie.
pub fn hash_of_other_files(items: &[Item], wanted: &Wanted) -> Result<String, Unusable> {
    let mut walk = walk(items, Setting::HandedIn, wanted)?;
    let mut files = Vec::new();
    for (path, content) in &walk.data {
        if litter::is_leftover(path) {
            continue;
        }
        let failed = |fault: Fault| fault.about(path);
        let size = content.size().map_err(failed)?;
        walk.budget.spend_bytes(size).map_err(failed)?;
        let hash = content.hash().map_err(failed)?;
        files.push(File::new(file_name(path), hash));
    }
    files.sort_by(|one, other| (&one.path, &one.bytes).cmp(&(&other.path, &other.bytes)));
    Ok(hash_files(&files))
}

fn walk<'a>(items: &[Item], setting: Setting, wanted: &Wanted<'a>) -> Result<Walk<'a>, Unusable> {
    let mut walk = Walk::new(setting, wanted);
    walk.visit_all(items, "", 0)?;
    while let Some(packed) = walk.next_archive() {
        walk.try_unpack(packed)?;
    }
    if walk.found.files.is_empty() {
        walk.visit_test_folders()?;
    }
    walk.visit_named_hidden_folders()?;
    Ok(walk)
}
