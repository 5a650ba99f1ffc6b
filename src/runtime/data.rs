//! Puts data files where a program finds them at home.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lazy_regex::regex;

use super::files::write_files;
use crate::model::{Fault, File, Language, Note, Spot};
use crate::text::paths_clash;

/// The `winners`, and the `others` that leave room for them.
///
/// A student's `src/in.txt` is their copy of the course's `in.txt`, and gets its content too.
pub fn merged(winners: &[File], others: &[File]) -> Vec<File> {
    let has_room = |file: &&File| {
        !winners
            .iter()
            .any(|winner| paths_clash(&winner.path, &file.path))
    };
    let current = |file: &File| {
        let original = winners
            .iter()
            .find(|winner| Path::new(&file.path).ends_with(&winner.path));
        File::new(&file.path, original.unwrap_or(file).bytes.clone())
    };
    winners
        .iter()
        .cloned()
        .chain(others.iter().filter(has_room).map(current))
        .collect()
}

/// On Windows and macOS, `Data\Words.txt` opens `data/words.txt`. So each file gets a copy under such a name.
pub fn as_spelt_in(sources: &[File], files: &[File]) -> Vec<(File, Note)> {
    let literals = sources
        .iter()
        .filter(|_| !files.is_empty())
        .flat_map(paths_in);
    let copy = |(path, place): (String, Spot)| {
        let plain = path.replace('\\', "/").to_lowercase();
        let original = files
            .iter()
            .find(|file| file.path.to_lowercase() == plain)?;
        let note = Note::Adapted {
            file: place.file,
            line: place.line,
            was: path.clone(),
            now: Some(original.path.clone()),
        };
        let is_free = cfg!(target_os = "linux")
            && files
                .iter()
                .all(|file| !paths_clash(&file.path, &path) && file.path != path);
        is_free.then(|| (File::new(path, original.bytes.clone()), note))
    };
    literals
        .unique_by(|(path, _)| path.clone())
        .filter_map(copy)
        .collect()
}

/// The texts in quotes that look like the name of a file.
pub fn paths_in(source: &File) -> Vec<(String, Spot)> {
    let text = source.text();
    let found = regex!(r#"["']([\w ./\\:-]{1,200}\.\w{1,8})["']"#).captures_iter(&text);
    found
        .map(|found| {
            (
                found[1].replace("\\\\", "\\"),
                Spot::at(source, found.get_match().start()),
            )
        })
        .collect()
}

/// Files that lie in a build folder for one run. The next case, which may be a visible one, finds
/// the folder as it was.
#[derive(Default)]
#[must_use]
pub struct Overlay {
    /// Files and folders, outermost first.
    added: Vec<PathBuf>,
    replaced: Vec<(PathBuf, Vec<u8>)>,
}

impl Overlay {
    /// Code stays as it is: of what lies there, only the language's provided data is replaced.
    pub fn lay(folders: &[&Path], files: &[File], language: &Language) -> Result<Self, Fault> {
        let mut overlay = Self::default();
        let is_provided = |file: &File| {
            language
                .provided
                .iter()
                .chain(&language.stand_ins)
                .any(|provided| provided.path == file.path)
        };
        for (folder, file) in itertools::iproduct!(folders, files) {
            let path = folder.join(&file.path);
            let new = path.ancestors().take_while(|part| !part.exists()).last();
            match new {
                _ if language.reads(&file.path) => continue,
                Some(new) if new.parent().is_some_and(Path::is_dir) => {
                    overlay.added.push(new.to_owned())
                }
                None if is_provided(file) && path.is_file() => overlay.keep(path)?,
                _ => continue,
            }
            write_files(folder, [file])?;
        }
        Ok(overlay)
    }

    /// A driver's files take the place of anything.
    pub fn add_driver(&mut self, folder: &Path, files: &[File]) -> Result<(), Fault> {
        for file in files {
            let path = folder.join(&file.path);
            match path.ancestors().take_while(|part| !part.exists()).last() {
                Some(new) => self.added.push(new.to_owned()),
                None => self.keep(path)?,
            }
            write_files(folder, [file])?;
        }
        Ok(())
    }

    fn keep(&mut self, path: PathBuf) -> Result<(), Fault> {
        let before = fs::read(&path).map_err(Fault::during("read a file in the build folder"))?;
        self.replaced.push((path, before));
        Ok(())
    }

    /// If this fails, the build must not be run again.
    pub fn remove(self) -> Result<(), Fault> {
        let mut replaced = self.replaced.iter().rev();
        let remove = |path: &PathBuf| {
            if path.is_dir() {
                fs::remove_dir_all(path)
            } else {
                fs::remove_file(path)
            }
        };
        (replaced.try_for_each(|(path, bytes)| fs::write(path, bytes)))
            .and_then(|()| self.added.iter().rev().try_for_each(remove))
            .map_err(Fault::during("take a case's files out of the build folder"))
    }
}
