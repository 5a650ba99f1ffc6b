//! Puts the rest of the starter around the student's versions.

use itertools::Itertools;

use super::{Starter, Version, have_one_name, is_untouched};
use crate::model::{File, Submission};
use crate::source::{base_of, relative_path, resolved};
use crate::text::{file_name, split_folder};

/// Where a file lies in the upload, and the folder of the starter that this stands for.
fn home_of<'a>((original, path): &'a Version) -> (&'a str, &'a str) {
    let (folder, _) = split_folder(path);
    let (own_folder, _) = split_folder(&original.path);
    base_of(folder, own_folder).map_or((folder, own_folder), |base| (base, ""))
}

/// The place of the starter's file at `path`, if its folder `from` is the upload's `folder`.
pub fn place(path: &str, folder: &str, from: &str) -> String {
    let beside = || format!("{folder}{}", file_name(path));
    resolved(folder, &relative_path(from, path)).unwrap_or_else(beside)
}

impl Starter<'_> {
    pub(super) fn fill_in(&self, upload: &mut Submission, versions: &[Version]) {
        let homes = versions.iter().map(home_of).unique().collect_vec();
        // Work in several places is left to the usual search, which tries each.
        let Ok(folder) = homes.iter().map(|(folder, _)| *folder).all_equal_value() else {
            return;
        };
        let mut originals = versions.iter().map(|(original, _)| &original.path);
        if !originals.all_unique() || !versions.iter().map(|(_, path)| path).all_unique() {
            return;
        }
        let is_stub =
            |file: &File| self.may_be_ours(file) && self.code().any(|any| is_untouched(file, any));
        upload.files.retain(|file| !is_stub(file));
        let (root, from) = match (self.folder_to_itself(folder), &homes[..]) {
            (None, [(_, from)]) => (folder.to_owned(), *from),
            (own, _) => (own.unwrap_or_else(|| folder.to_owned()), ""),
        };
        for (original, path) in versions {
            self.move_with_own_files(upload, path, &place(&original.path, &root, from), versions);
        }
        for original in self.task.files() {
            let path = place(&original.path, &root, from);
            let beside = [folder, &root].map(|folder| format!("{folder}{}", file_name(&path)));
            let is_there = upload.files.iter().any(|file| file.path == path)
                || upload
                    .data
                    .iter()
                    .any(|file| file.path == path || beside.contains(&file.path));
            let mut ours = upload.files.iter().filter(|file| self.may_be_ours(file));
            let is_written = ours
                .any(|file| !self.is_from_starter(file) && self.defines_the_same(file, original));
            if !is_there && !is_written {
                self.add(upload, File::new(path, original.bytes.clone()));
            }
        }
    }

    /// Two tasks whose starters share a name can't both be put together in this `folder`.
    fn folder_to_itself(&self, folder: &str) -> Option<String> {
        let name = self.task.name?;
        let mut of_others = self.other_tasks().flat_map(|other| other.files());
        let is_clash = |other: &File| {
            self.code()
                .any(|own| have_one_name(own, other) && own != other)
        };
        let is_its_own = folder
            .split('/')
            .any(|part| part.eq_ignore_ascii_case(name));
        (!is_its_own && of_others.any(is_clash)).then(|| format!("{folder}{name}/"))
    }

    /// The student's further files that it uses, or that use it, stay beside it.
    fn move_with_own_files(
        &self,
        upload: &mut Submission,
        path: &str,
        new_path: &str,
        versions: &[Version],
    ) {
        let [(folder, _), (new_folder, _)] = [path, new_path].map(split_folder);
        let Some(file) = upload.files.iter_mut().find(|file| file.path == path) else {
            return;
        };
        new_path.clone_into(&mut file.path);
        let mut moved = Vec::from_iter((folder != new_folder).then(|| file.clone()));
        while let Some(user) = moved.pop() {
            for file in &mut upload.files {
                let is_further = !self.is_from_starter(file)
                    && versions.iter().all(|(_, path)| *path != file.path);
                let rest = file
                    .path
                    .strip_prefix(folder)
                    .filter(|_| is_further && !file.path.starts_with(new_folder));
                let is_tied = || {
                    self.may_be_ours(file)
                        && (self.mentions(&user, file) || self.mentions(file, &user))
                };
                if let Some(rest) = rest.filter(|_| is_tied()) {
                    file.path = format!("{new_folder}{rest}");
                    moved.push(file.clone());
                }
            }
        }
    }
}
