//! An exercise whose expected output need not be there yet.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::folder::Folder;
use super::lister::Lister;
use super::load::load_from;
use super::loaded::Exercise;
use super::pairs;
use crate::document::{self, Invalid};

pub struct Draft {
    pub exercise: Exercise,
    pub file: PathBuf,
    /// For each pair, the file that holds its expected output or is going to.
    pub answer_files: BTreeMap<String, String>,
}

pub fn draft(source: &Path, lister: &dyn Lister) -> Result<Draft, Invalid> {
    let folder = Folder::open(source)?.into_draft();
    let exercise = load_from(&folder, lister)?;
    let (name, text) = folder.exercise_file()?;
    let answer_files = document::read(&name, &text, |table| {
        table.keys();
        pairs::answer_files(table, &folder)
    })?;
    Ok(Draft {
        exercise,
        file: folder.file().to_owned(),
        answer_files,
    })
}
