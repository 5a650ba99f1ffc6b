//! All that a student handed in, as one list with a hash. No exercise has a say in it.

use std::collections::HashSet;
use std::path::PathBuf;

use itertools::Itertools;

use super::fault::Fault;
use super::tree::{Content, Item, Node};
use super::{archive, limits, litter};
use crate::model::{File, Unusable, hash_files};

pub struct Upload {
    /// A folder is followed by what it holds.
    pub(super) members: Vec<Member>,
    /// It has more files than a results folder keeps, so `members` are only the first of them.
    pub(super) is_cut: bool,
}

pub(super) struct Member {
    pub item: Item,
    pub path: String,
    /// In how many folders it lies.
    pub depth: usize,
}

/// What tells one upload from another.
#[derive(Debug, Clone, PartialEq)]
pub struct UploadHashes {
    /// Covers all that is kept.
    pub whole: String,
    /// Leaves out what turns up when a tutor looks at the files or compiles them.
    pub essence: String,
    /// How many such files and folders there are.
    pub leftovers: usize,
}

impl Upload {
    pub(super) fn list(items: &[Item], leave_out: &HashSet<PathBuf>) -> Result<Self, Unusable> {
        let mut upload = Self {
            members: Vec::new(),
            is_cut: false,
        };
        upload.add_all(items, "", 0, leave_out)?;
        upload.drop_what_does_not_fit()?;
        Ok(upload)
    }

    fn add_all(
        &mut self,
        items: &[Item],
        folder: &str,
        depth: usize,
        leave_out: &HashSet<PathBuf>,
    ) -> Result<(), Unusable> {
        for item in items {
            if item
                .disk_path()
                .is_some_and(|path| leave_out.contains(path))
            {
                continue;
            }
            if self.members.len() == limits::KEPT_FILES {
                self.is_cut = true;
                break;
            }
            let path = format!("{folder}{}", item.name);
            self.members.push(Member {
                item: item.clone(),
                path: path.clone(),
                depth,
            });
            // Of a folder that a tool has filled, the name is enough for the student's note.
            if let Some(inside) = item.folder()
                && depth < limits::FOLDER_DEPTH
                && !litter::is_tools_folder(&item.name)
            {
                let failed = |error| Fault::Host(error).about(&path);
                let mut children = inside.items().map_err(failed)?;
                if litter::is_output_folder(&item.name, items) {
                    children.retain(litter::is_data_among_output);
                }
                self.add_all(&children, &format!("{path}/"), depth + 1, leave_out)?;
            }
        }
        Ok(())
    }

    /// The largest files go first, as they are the least likely to be the program.
    fn drop_what_does_not_fit(&mut self) -> Result<(), Unusable> {
        let mut files = Vec::new();
        for Member { item, path, .. } in &mut self.members {
            if let Node::File(content) = &mut item.node {
                let size = content.size().map_err(|fault| fault.about(path))?;
                files.push((size, archive::has_archive_name(path), content));
            }
        }
        let mut room = if self.is_cut { 0 } else { limits::KEPT_BYTES };
        for (size, is_archive, content) in files.into_iter().sorted_by_key(|file| file.0) {
            if size <= room && (is_archive || size <= limits::KEPT_FILE_BYTES) {
                room -= size;
            } else {
                *content = Content::NotKept { size };
            }
        }
        Ok(())
    }

    /// Reads every file. The hashes are the same in every release, as results folders store them.
    pub fn hashes(&self) -> Result<UploadHashes, Unusable> {
        let mut whole = Vec::new();
        let mut essence = Vec::new();
        for Member { item, path, .. } in &self.members {
            let content = match &item.node {
                Node::File(content) => {
                    let failed = |fault: Fault| fault.in_download().about(path);
                    content.hash().map_err(failed)?
                }
                Node::Folder(_) => "folder".to_owned(),
                Node::Link => "link".to_owned(),
                Node::Stray => "stray".to_owned(),
            };
            // Packing and unpacking can drop an empty folder, or change how a name is encoded.
            if item.folder().is_none() && !litter::is_leftover(&item.name) {
                essence.push(File::new(path, content.clone()));
            }
            whole.push(File::new(path, format!("{content} {}", item.recoded)));
        }
        essence.sort_by(|one, other| (&one.path, &one.bytes).cmp(&(&other.path, &other.bytes)));
        let leftovers = whole.len() - essence.len();
        // This mark keeps an empty upload apart from no upload.
        essence.push(File::new("", "upload"));
        Ok(UploadHashes {
            whole: hash_files(&whole),
            essence: hash_files(&essence),
            leftovers,
        })
    }
}
