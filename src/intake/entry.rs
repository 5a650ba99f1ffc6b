//! One submission that has been found, but not yet read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::gather::{Setting, Wanted, gather, hash_of_other_files};
use super::renamed::original_name;
use super::tree::{Item, Node};
use super::upload::Upload;
use super::{archive, kept, names, tidy};
use crate::model::{Origin, Platform, Submission, Unusable};

/// It holds no file contents, so a whole class of these is small.
#[derive(Debug, Clone)]
pub struct Entry {
    pub id: String,
    pub name: String,
    pub origin: Origin,
    /// Whether the names in its download have a mark for those who were late.
    pub tells_lateness: bool,
    pub(super) parts: Vec<Part>,
    pub(super) setting: Setting,
    /// The platform that the files came through, which may have changed their names.
    pub(super) renamed_by: Option<Platform>,
    /// Real paths inside it that are not the student's.
    pub(super) left_out: Vec<PathBuf>,
}

#[derive(Debug, Clone)]
pub(super) enum Part {
    /// A file or folder that is in the submission.
    Itself(Item),
    /// A folder whose contents are.
    Inside(Item),
    /// The file in which a results folder keeps the whole submission.
    Kept(PathBuf),
    /// Why a repository has nothing to grade.
    Missing(Unusable),
}

impl Entry {
    pub(super) fn new(id: &str, name: &str, parts: Vec<Part>) -> Self {
        Self {
            id: id.to_owned(),
            name: name.to_owned(),
            origin: Origin::default(),
            tells_lateness: false,
            parts,
            setting: Setting::HandedIn,
            renamed_by: None,
            left_out: Vec::new(),
        }
    }

    /// A folder or file that is named after its student.
    pub(super) fn plain(item: Item) -> Self {
        let id = if item.folder().is_some() {
            &item.name
        } else {
            names::stem(&item.name)
        };
        Self::new(id, id, vec![Part::Inside(item.clone())])
    }

    /// An upload that a results folder keeps at `path`, and that came through this `platform`.
    pub fn kept(id: &str, name: &str, path: PathBuf, platform: Option<Platform>) -> Self {
        Self {
            renamed_by: platform,
            ..Self::new(id, name, vec![Part::Kept(path)])
        }
    }

    /// The real path of the folder in which someone works, if that is what is checked.
    pub fn working_folder(&self) -> Option<&Path> {
        match (&self.parts[..], self.setting) {
            ([Part::Inside(item)], Setting::AtWork) => item.disk_path(),
            _ => None,
        }
    }

    pub fn without(&self, left_out: Vec<PathBuf>) -> Self {
        Self {
            left_out,
            ..self.clone()
        }
    }

    /// Whether it is what a repository held at a certain time.
    pub fn is_picked_by_time(&self) -> bool {
        self.origin.commit.is_some() || self.has_no_commit()
    }

    pub fn has_no_commit(&self) -> bool {
        matches!(self.parts[..], [Part::Missing(Unusable::NoCommit)])
    }

    /// What the tutor sees it called in the class folder.
    pub fn source_name(&self) -> &str {
        match (&self.origin.folder, &self.parts[..]) {
            (Some(folder), _) => folder,
            (None, [Part::Inside(item), ..]) => &item.name,
            _ => &self.name,
        }
    }

    /// Lists all that was handed in. What lies at the paths in `leave_out` is not the student's.
    pub fn upload(&self, leave_out: &HashSet<PathBuf>) -> Result<Upload, Unusable> {
        Upload::list(&self.items()?, leave_out)
    }

    /// A hash of the files for which `is_source` does not hold.
    pub fn hash_of_other_files(
        &self,
        is_source: &dyn Fn(&str) -> bool,
    ) -> Result<String, Unusable> {
        let wanted = Wanted {
            is_source,
            secrets: &HashSet::new(),
            left_out: &self.left_out,
        };
        hash_of_other_files(&self.items()?, &wanted)
    }

    /// Reads the files for which `is_source` holds, and the data files that are not among the `secrets`.
    pub fn open(
        &self,
        is_source: &dyn Fn(&str) -> bool,
        secrets: &HashSet<PathBuf>,
    ) -> Result<Submission, Unusable> {
        let items = self.items()?;
        let wanted = Wanted {
            is_source,
            secrets,
            left_out: &self.left_out,
        };
        let mut submission = gather(&items, self.setting, &wanted)?;
        if let Some(platform) = self.renamed_by {
            // The platform never looked into archives.
            let packed = |item: &Item| archive::has_archive_name(&item.name);
            let uploaded = |name: &str| {
                items.iter().any(|item| item.name == name) || !items.iter().any(packed)
            };
            tidy::undo_renamings(&mut submission, |name| {
                original_name(platform, name).filter(|_| uploaded(name))
            });
        }
        tidy::tidy(&mut submission, is_source);
        Ok(submission)
    }

    fn items(&self) -> Result<Vec<Item>, Unusable> {
        self.parts.iter().map(Part::items).flatten_ok().collect()
    }
}

impl Part {
    fn items(&self) -> Result<Vec<Item>, Unusable> {
        match self {
            Self::Inside(Item {
                name,
                node: Node::Folder(folder),
                ..
            }) => folder.items().map_err(|error| Unusable::Unreadable {
                cause: format!("{name}: {error}"),
            }),
            Self::Inside(item) | Self::Itself(item) => Ok(vec![item.clone()]),
            Self::Kept(path) => kept::read(path),
            Self::Missing(cause) => Err(cause.clone()),
        }
    }
}
