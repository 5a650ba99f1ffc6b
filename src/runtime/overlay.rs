//! Files that lie in a build folder for one run.
//!
//! The next case, which may be a visible one, has to find the folder as it was.

use std::fs;
use std::path::{Path, PathBuf};

use super::files::write_files;
use super::sources::Surroundings;
use crate::model::{Fault, File, Language};

#[derive(Default)]
#[must_use]
pub struct Overlay {
    added: Vec<PathBuf>,
    /// The outermost first.
    folders: Vec<PathBuf>,
    replaced: Vec<(PathBuf, Vec<u8>)>,
}

impl Overlay {
    /// Lays out the `files` of a working folder as the sources see them, and as the running program does.
    pub fn add_data(
        &mut self,
        build: &Path,
        files: &[File],
        surroundings: &Surroundings,
        language: &Language,
    ) -> Result<(), Fault> {
        self.add_seen_from(build, files, &surroundings.sources_in, language)?;
        self.add_seen_from(build, files, &surroundings.start_in, language)
    }

    /// Puts those of `files` that lie in the folder `start` into `folder`. What is there already stays.
    pub fn add_seen_from(
        &mut self,
        folder: &Path,
        files: &[File],
        start: &str,
        language: &Language,
    ) -> Result<(), Fault> {
        for file in files.iter().filter(|file| !language.reads(&file.path)) {
            let Some(name) = file.path.strip_prefix(start) else {
                continue;
            };
            let path = folder.join(name);
            let outermost = path.ancestors().take_while(|part| !part.exists()).last();
            if outermost.is_some_and(|new| new.parent().is_some_and(Path::is_dir)) {
                self.add(folder, &File::new(name, file.bytes.clone()))?;
            }
        }
        Ok(())
    }

    /// A driver's files take the place of anything.
    pub fn add_driver(&mut self, folder: &Path, files: &[File]) -> Result<(), Fault> {
        files.iter().try_for_each(|file| self.add(folder, file))
    }

    fn add(&mut self, folder: &Path, file: &File) -> Result<(), Fault> {
        let path = folder.join(&file.path);
        let new = path.ancestors().take_while(|part| !part.exists());
        let mut new: Vec<PathBuf> = new.map(Path::to_owned).collect();
        if new.is_empty() {
            let before =
                fs::read(&path).map_err(Fault::during("read a file in the build folder"))?;
            self.replaced.push((path, before));
        } else if !file.is_folder() {
            self.added.push(new.remove(0));
        }
        self.folders.extend(new.into_iter().rev());
        write_files(folder, [file])
    }

    /// If this fails, the build must not be run again.
    pub fn remove(self) -> Result<(), Fault> {
        let failed = || Fault::during("take a case's files out of the build folder");
        for (path, bytes) in self.replaced.iter().rev() {
            fs::write(path, bytes).map_err(failed())?;
        }
        for path in self.added.iter().filter(|path| path.exists()) {
            fs::remove_file(path).map_err(failed())?;
        }
        for folder in self.folders.iter().rev() {
            // It stays if a compiler has put something into it.
            let _ = fs::remove_dir(folder);
        }
        Ok(())
    }
}
