//! The files in a results folder that tutors write.

use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Error;
use crate::text;

pub const OVERRIDES: &str = "overrides.toml";
pub const REVIEWS: &str = "reviews";
const MOST_MEBIBYTES: u64 = 16;

#[derive(Debug, Clone, PartialEq)]
pub struct TutorsFile {
    /// As messages show it.
    pub path: String,
    /// `None` for `overrides.toml`.
    pub tutor: Option<String>,
    pub text: String,
}

impl TutorsFile {
    pub fn path_in(folder: &Path, tutor: Option<&str>) -> PathBuf {
        tutor.map_or(folder.join(OVERRIDES), |tutor| {
            folder.join(REVIEWS).join(format!("{tutor}.toml"))
        })
    }
}

pub fn tutors_files(folder: &Path) -> Result<Vec<TutorsFile>, Error> {
    let mut files = Vec::new();
    for (path, name) in visible_files(folder)? {
        // Ignoring such a file would lose a tutor's corrections without a word.
        let is_misnamed = lazy_regex::regex_is_match!(r"(?i)^overrides?\b.*\.(toml|txt)$", &name);
        let has_decisions = || {
            name.ends_with(".toml")
                && read(&path)
                    .is_ok_and(|text| text.contains("[[override]]") || text.contains("[[comment]]"))
        };
        if name == OVERRIDES {
            files.push((path, None));
        } else if !folder.join(OVERRIDES).exists() && is_misnamed {
            return Err(Error::refused(&path, format!("rename it to {OVERRIDES}")));
        } else if has_decisions() {
            return Err(Error::refused(
                &path,
                format!(
                    "it does not count here; move it into the folder {REVIEWS}, or out of the results"
                ),
            ));
        }
    }
    for (path, name) in visible_files(&folder.join(REVIEWS))? {
        match name
            .rsplit_once('.')
            .map(|(tutor, end)| (tutor, end.to_lowercase()))
        {
            Some((tutor, end)) if end == "toml" => files.push((path, Some(tutor.to_owned()))),
            _ if name.ends_with(".toml.txt") => {
                return Err(Error::refused(&path, "rename it, so that it ends in .toml"));
            }
            _ => {}
        }
    }
    let file = |(path, tutor): (PathBuf, _)| {
        Ok(TutorsFile {
            text: read(&path)?,
            path: path.to_string_lossy().into_owned(),
            tutor,
        })
    };
    files.into_iter().map(file).collect()
}

fn read(path: &Path) -> Result<String, Error> {
    let bytes =
        text::read_file(path, MOST_MEBIBYTES).map_err(|error| Error::refused(path, error))?;
    text::decode(&bytes).map_err(|error| Error::refused(path, error))
}

/// Each with its name, and sorted.
fn visible_files(folder: &Path) -> Result<Vec<(PathBuf, String)>, Error> {
    let names: Vec<_> = match folder
        .read_dir()
        .and_then(|children| children.map_ok(|child| child.file_name()).try_collect())
    {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        names => names.map_err(|error| Error::refused(folder, error))?,
    };
    let files = names
        .into_iter()
        .sorted()
        .map(|name| (folder.join(&name), name.to_string_lossy().into_owned()));
    Ok(files.filter(|(_, name)| !name.starts_with('.')).collect())
}
