//! The files that count as handed in for a task: those that tutors read, and that its `source_hash` covers.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::code::Code;
use super::extent::Breadth;
use super::names::is_archive;
use super::upload::{Project, Reading};
use crate::model::{File, Note, Repair, Sign, hash_files};
use crate::source::{Owner, common_folder, folders_around};
use crate::text::{file_name, split_folder};

/// Several folders of one program may each hold the same one of these.
const PACKAGE_FILES: [&str; 2] = ["__init__.py", "mod.rs"];

pub struct Listing {
    /// Without the folders that they all lie in.
    pub files: Vec<File>,
    pub hash: String,
    /// What was put right while unpacking.
    pub notes: Vec<Note>,
    /// The indices of `files` in the upload.
    pub(super) origins: Vec<usize>,
}

impl Project<'_> {
    /// `reading` is the one that is graded, if there is any.
    pub fn listing(&self, reading: Option<&Reading>) -> Listing {
        let upload = &self.upload;
        let mut origins = self.origins_of_task(reading);
        let mut repairs = upload.repairs.clone();
        repairs.retain(|repair| match repair {
            Repair::TextExtension { to, .. } => {
                origins.iter().any(|&index| upload.files[index].path == *to)
            }
            _ => true,
        });
        let originals = originals(origins.iter().map(|&index| &upload.files[index]));
        origins.retain(|&index| {
            let path = &upload.files[index].path;
            let original = originals.get(split_folder(path).0);
            repairs.extend(original.map(|folder| Repair::CopyIgnored {
                file: self.shown(path),
                original: self.shown(&format!("{folder}{}", file_name(path))),
            }));
            original.is_none()
        });

        let files = origins.iter().map(|&index| &upload.files[index]);
        let root = common_folder(files.clone().map(|file| file.path.as_str()));
        let is_package = |folder: &str| {
            let marker = format!("{folder}{}", PACKAGE_FILES[0]);
            files.clone().any(|file| file.path == marker)
        };
        let around = folders_around(root).find(|folder| !is_package(folder));
        let around = around.unwrap_or_default().split_terminator('/');
        let folder = around.filter(|name| !is_archive(name)).join("/");
        let is_asked_for =
            self.brief().name.is_some() || self.brief().folder.is_some() || !self.choice.is_empty();
        if !folder.is_empty() && !is_asked_for {
            repairs.push(Repair::WrapperFolder { folder });
        }
        let files = files.map(|file| File::new(&file.path[root.len()..], file.bytes.clone()));
        let files = files.collect_vec();
        let mut notes = repairs.into_iter().map(Note::Repair).collect_vec();
        let paths = self.choice.clone();
        notes.extend((!paths.is_empty()).then_some(Note::Chosen { paths }));
        Listing {
            hash: hash_files(&files),
            files,
            notes,
            origins,
        }
    }

    /// A path of the upload as a message gives it, and as a tutor's choice takes it.
    pub(super) fn shown(&self, path: &str) -> String {
        let sources = self.upload.files.iter().map(|file| file.path.as_str());
        let wrapper = common_folder(sources.chain([path]));
        let has_sources = !self.upload.files.is_empty();
        path[if has_sources { wrapper.len() } else { 0 }..].to_owned()
    }

    pub(super) fn shown_path(&self, code: &Code, file: usize) -> String {
        self.shown(&self.upload.files[code.origins[file]].path)
    }

    fn origins_of_task(&self, reading: Option<&Reading>) -> Vec<usize> {
        let least = if self.choice.is_empty() {
            Sign::OnlyTask
        } else {
            Sign::Chosen
        };
        let is_own = |&index: &usize| {
            let is_disguised = self
                .upload
                .disguised
                .contains(&self.upload.files[index].path);
            self.claims[index].sign() >= Some(least) && !is_disguised
        };
        let mut origins: BTreeSet<usize> = (0..self.claims.len()).filter(is_own).collect();
        match reading {
            Some(reading) => {
                let code = &self.codes[reading.code];
                let reached = self.reach(reading, Breadth::Far).files.into_iter();
                let own = reached.filter(|&file| code.graph.owner(file) == Owner::Student);
                origins.extend(own.map(|file| code.origins[file]));
            }
            None => origins.extend(self.strays()),
        }
        origins.into_iter().collect()
    }
}

/// For each folder whose sources another folder holds too, byte for byte, that other folder.
fn originals<'a>(files: impl Iterator<Item = &'a File>) -> BTreeMap<&'a str, &'a str> {
    let mut folders: BTreeMap<&str, BTreeSet<(&str, &[u8])>> = BTreeMap::new();
    for file in files {
        let (folder, name) = split_folder(&file.path);
        folders
            .entry(folder)
            .or_default()
            .insert((name, &file.bytes));
    }
    let mut originals = BTreeMap::new();
    for (&folder, files) in folders.iter().rev() {
        let is_package = files.iter().any(|(name, _)| PACKAGE_FILES.contains(name));
        // The program may name such a folder in an `#include`.
        let is_header = |name: &str| name.ends_with(".h") || name.ends_with(".hpp");
        if is_package || files.iter().all(|(name, _)| is_header(name)) {
            continue;
        }
        let original = folders.iter().find(|&(&other, theirs)| {
            other != folder && !originals.contains_key(other) && files.is_subset(theirs)
        });
        originals.extend(original.map(|(&original, _)| (folder, original)));
    }
    originals
}
