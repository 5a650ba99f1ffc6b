//! Unpacks the archives that a walk has come across, or leaves them for the program to read.

use bstr::ByteSlice;

use super::walk::{Located, Walk};
use crate::intake::fault::Fault;
use crate::intake::{archive, limits, names};
use crate::model::{Repair, Unusable};
use crate::text::{file_name, file_stem, split_folder};

impl Walk<'_> {
    pub fn next_archive(&mut self) -> Option<Located> {
        if self.archives.is_empty() && self.found.files.is_empty() {
            self.archives.append(&mut self.last_resorts);
        }
        self.archives.pop_front()
    }

    /// An archive counts whole or not at all, and a broken one spoils nothing beside it.
    pub fn try_unpack(&mut self, packed: Located) -> Result<(), Unusable> {
        if self.is_for_the_program(&packed.path) {
            self.data.push((packed.path, packed.content));
            return Ok(());
        }
        let sources_before = self.found.files.len();
        let archives_before = self.archives.len();
        let data_before = self.data.len();
        match self.unpack(&packed) {
            Ok(()) => self.found.others.retain(|path| *path != packed.path),
            Err(cause @ Unusable::Unreadable { .. }) => return Err(cause),
            Err(cause) => {
                self.found.files.truncate(sources_before);
                self.archives.truncate(archives_before);
                self.data.truncate(data_before);
                self.note(Repair::ArchiveIgnored {
                    file: packed.path.clone(),
                });
                self.found.unopened.push(packed.path.clone());
                self.failure.get_or_insert(blame(cause, &packed.path));
            }
        }
        if self.found.files.len() == sources_before && self.archives.len() == archives_before {
            self.keep_as_data(packed);
        }
        Ok(())
    }

    /// Whether the program reads this archive itself, as it would `words.txt.gz`.
    fn is_for_the_program(&self, path: &str) -> bool {
        let inner_ending = names::extension(file_stem(path));
        let is_one_file = names::extension(path) == "gz" && !["", "tar"].contains(&&*inner_ending);
        !self.found.files.is_empty() && (is_one_file || self.code().contains_str(file_name(path)))
    }

    /// A program may open an archive without sources, or expect to find it unpacked beside it.
    fn keep_as_data(&mut self, packed: Located) {
        let inside = format!("{}/", packed.path);
        let (beside, _) = split_folder(&packed.path);
        let paths = self.data.iter_mut().map(|(path, _)| path);
        for path in paths.chain(&mut self.empty_folders) {
            if let Some(rest) = path.strip_prefix(&inside) {
                *path = format!("{beside}{rest}");
            }
        }
        self.empty_folders.retain(|path| !path.is_empty());
        if !self.found.files.is_empty() {
            self.data.push((packed.path, packed.content));
        }
    }

    fn unpack(&mut self, packed: &Located) -> Result<(), Unusable> {
        let path = &packed.path;
        if packed.nesting >= limits::ARCHIVE_DEPTH {
            return Err(Fault::TooDeep.about(path));
        }
        let file = packed
            .content
            .to_file(&mut self.budget)
            .map_err(|fault| packed.unreadable(fault))?;
        let items = archive::open(file, &mut self.budget).map_err(|fault| fault.about(path))?;
        if packed.nesting > 0 {
            self.note(Repair::NestedArchive { file: path.clone() });
        }
        self.visit_all(&items, &format!("{path}/"), packed.nesting + 1)
    }
}

/// A password or damage shows at a member, but it is the archive that must be packed again.
fn blame(mut cause: Unusable, archive: &str) -> Unusable {
    if let Unusable::CorruptArchive { file }
    | Unusable::EncryptedArchive { file }
    | Unusable::UnsupportedArchive { file, .. } = &mut cause
    {
        archive.clone_into(file);
    }
    cause
}
