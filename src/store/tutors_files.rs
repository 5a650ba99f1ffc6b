//! The files in a results folder that tutors write.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lazy_regex::regex_is_match;

use super::Error;
use super::names::{OVERRIDES, REVIEWS};
use super::record::Record;
use crate::text;

/// `kim.reviewed` lies beside the results until the record knows of `reviews/kim.toml`.
const ANNOUNCEMENT: &str = ".reviewed";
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
    /// The first line of a file that `testat review` makes is this and the tutor's name.
    pub const HEADING: &str = "# The decisions of ";

    /// Its path inside the results folder.
    pub fn name_of(tutor: Option<&str>) -> String {
        tutor.map_or(OVERRIDES.to_owned(), |tutor| {
            format!("{REVIEWS}/{tutor}.toml")
        })
    }

    pub fn path_in(folder: &Path, tutor: Option<&str>) -> PathBuf {
        folder.join(Self::name_of(tutor))
    }

    /// Whether it has more than comments and empty lines.
    pub fn has_content(&self) -> bool {
        let mut lines = self.text.lines().map(str::trim);
        lines.any(|line| !line.is_empty() && !line.starts_with('#'))
    }
}

/// All of them. One that the `record` knows must be there, and none may be there twice.
pub fn tutors_files(folder: &Path, record: &Record) -> Result<Vec<TutorsFile>, Error> {
    let files = find(folder)?;
    refuse_copies(&files)?;
    let announced = announcements(folder)?.into_iter().map(|(_, name)| name);
    let present = Vec::from_iter(
        files
            .iter()
            .map(|file| TutorsFile::name_of(file.tutor.as_deref())),
    );
    let mut expected = record.tutors_files.keys().cloned().chain(announced);
    // A copy to another system may change the letter case of a name.
    match expected.find(|name| !present.iter().any(|found| found.eq_ignore_ascii_case(name))) {
        None => Ok(files),
        Some(missing) => Err(Error::refused(
            folder,
            format!(
                "{missing} is gone, and marks depend on it; put it back, or make an empty file of that name to drop its decisions"
            ),
        )),
    }
}

/// Whether there are any, or have been since the last grading.
pub fn has_tutors_files(folder: &Path) -> Result<bool, Error> {
    Ok(!find(folder)?.is_empty() || !announcements(folder)?.is_empty())
}

/// The name and the hash of each that holds decisions, as the record keeps them.
pub fn fingerprints(files: &[TutorsFile]) -> BTreeMap<String, String> {
    let fingerprint = |file: &TutorsFile| {
        let hash = blake3::hash(file.text.as_bytes()).to_string();
        (TutorsFile::name_of(file.tutor.as_deref()), hash)
    };
    files
        .iter()
        .filter(|file| file.has_content())
        .map(fingerprint)
        .collect()
}

/// Leaves a trace of a tutor's first decisions outside `reviews/`, so that a copy without that folder is noticed.
/// Each tutor has their own, as several may work on one folder through git.
pub fn announce_review(folder: &Path, record: &Record, tutor: &str) -> Result<(), Error> {
    let name = TutorsFile::name_of(Some(tutor));
    let path = folder.join(format!("{tutor}{ANNOUNCEMENT}"));
    if record.tutors_files.contains_key(&name) || path.exists() {
        return Ok(());
    }
    let text = format!("The marks in this folder depend on {name}.\n");
    std::fs::write(&path, text).map_err(|error| Error::disk(&path, error))
}

/// Those that the `record` has taken over, and those of files that have been emptied.
pub(super) fn remove_announcements(folder: &Path, record: &Record) -> Result<(), Error> {
    for (path, name) in announcements(folder)? {
        let is_empty = || read(&folder.join(&name)).is_ok_and(|text| text.trim().is_empty());
        if record.tutors_files.contains_key(&name) || is_empty() {
            std::fs::remove_file(&path).map_err(|error| Error::disk(&path, error))?;
        }
    }
    Ok(())
}

/// Each with the name of the file that it announces.
fn announcements(folder: &Path) -> Result<Vec<(PathBuf, String)>, Error> {
    let announced = |(path, name): (PathBuf, String)| {
        let tutor = name.strip_suffix(ANNOUNCEMENT)?;
        Some((path, TutorsFile::name_of(Some(tutor))))
    };
    Ok(visible_files(folder)?
        .into_iter()
        .filter_map(announced)
        .collect())
}

/// A stale copy would bring back what its tutor has taken back since.
fn refuse_copies(files: &[TutorsFile]) -> Result<(), Error> {
    let reviews = || {
        files
            .iter()
            .filter(|file| file.tutor.is_some() && file.has_content())
    };
    for (copy, original) in reviews().cartesian_product(files) {
        if copy.path != original.path && is_copy(copy, original) {
            let cause = format!(
                "it looks like a copy of {}; put what should count into that file, and move this one out of the results",
                original.path
            );
            return Err(Error::refused(Path::new(&copy.path), cause));
        }
    }
    Ok(())
}

/// By the line with which `testat review` starts a file, or by the names that systems and sync tools give to copies.
fn is_copy(copy: &TutorsFile, original: &TutorsFile) -> bool {
    let name = |file: &TutorsFile| file.tutor.as_deref().unwrap_or("overrides").to_lowercase();
    let own = name(copy);
    let other = name(original);
    let writer = copy
        .text
        .lines()
        .next()
        .and_then(|line| line.strip_prefix(TutorsFile::HEADING));
    if let Some(writer) = writer.map(|writer| writer.trim().to_lowercase()) {
        return writer == other && (writer != own || original.tutor.is_some());
    }
    let Some((before, after)) = own.split_once(&other) else {
        return false;
    };
    let is_marked_before = regex_is_match!(r"^(copy of|kopie von|old|alt|backup)\W+$", before);
    let is_marked_after = regex_is_match!(
        r"^( ?\(.*\)| \d+|[\W_].*(conflict|konflikt|copy|kopie|backup).*|[\W_]+(old|alt|bak|orig)|-(desktop|laptop)-.*)$",
        after
    );
    (is_marked_before && after.is_empty()) || (before.is_empty() && is_marked_after)
}

fn find(folder: &Path) -> Result<Vec<TutorsFile>, Error> {
    let mut files = Vec::new();
    for (path, name) in visible_files(folder)? {
        // Ignoring such a file would lose a tutor's corrections without a word.
        let is_misnamed = regex_is_match!(r"(?i)^overrides?\b.*\.(toml|txt)$", &name);
        let has_decisions = || {
            name.ends_with(".toml")
                && read(&path).is_ok_and(|text| {
                    regex_is_match!(r"\[\[(override|comment|choice|carry|drop)\]\]", &text)
                })
        };
        if name == OVERRIDES {
            files.push((path, None));
        } else if !folder.join(OVERRIDES).exists() && is_misnamed {
            return Err(Error::refused(&path, format!("rename it to {OVERRIDES}")));
        } else if is_misnamed && has_decisions() {
            return Err(Error::refused(
                &path,
                format!(
                    "it looks like a copy of {OVERRIDES}; put what should count into that file, and move this one out of the results"
                ),
            ));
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
