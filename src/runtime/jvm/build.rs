//! Compiled Java code.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use tempfile::TempDir;

use super::class_file::ClassFile;
use super::main_class::find_main;
use super::redirect::redirect;
use super::route::FastPath;
use crate::model::{Fault, File, Finding, Language, Note, Run, Setup};
use crate::runtime::files::{read_files, write_files};
use crate::runtime::interface::{Build, Talk};
use crate::runtime::tools::Tools;
use crate::sandbox::private_folder;

pub struct JvmBuild {
    /// They point at testat's hooks.
    pub classes: Vec<File>,
    /// Most programs never need a process of their own, and so never need their classes on disk.
    folder: OnceLock<Result<TempDir, Fault>>,
    fast_path: FastPath,
}

impl JvmBuild {
    pub fn in_memory(mut classes: Vec<File>, language: &Language) -> Self {
        for file in classes.iter_mut().filter(|_| language.uses_support()) {
            if let Some(bytes) = ClassFile::parse(&file.bytes).and_then(|class| redirect(&class)) {
                file.bytes = bytes;
            }
        }
        Self {
            classes,
            folder: OnceLock::new(),
            fast_path: FastPath::default(),
        }
    }

    pub fn in_folder(folder: TempDir, language: &Language) -> Result<Self, Fault> {
        let mut build = Self::in_memory(read_class_files(folder.path())?, language);
        write_files(folder.path(), &build.classes)?;
        build.folder = Ok(folder).into();
        Ok(build)
    }
}

impl Build for JvmBuild {
    fn folder(&self) -> Result<&Path, Fault> {
        let write = || {
            let folder = private_folder("build")?;
            write_files(folder.path(), &self.classes).map(|()| folder)
        };
        let folder = self.folder.get_or_init(write);
        folder.as_ref().map(TempDir::path).map_err(Fault::clone)
    }

    fn find_main(&self, language: &Language, notes: &mut Vec<Note>) -> Result<String, Finding> {
        find_main(&ClassFile::parse_all(&self.classes), language, notes)
    }

    fn main_folder(&self, main: &str) -> PathBuf {
        Path::new(&main.replace('.', "/")).with_file_name("")
    }

    fn begin_case(&mut self, is_hidden: bool) {
        self.fast_path.begin_case(is_hidden);
    }

    fn run_kept(
        &mut self,
        tools: &Tools,
        main: &str,
        setup: &Setup,
        talk: &mut Talk,
    ) -> Result<Option<Run>, Fault> {
        self.fast_path
            .attempt(tools, &self.classes, main, setup, talk)
    }

    fn learn_from(&mut self, run: &Run) {
        self.fast_path.compare(run);
    }
}

pub fn read_class_files(folder: &Path) -> Result<Vec<File>, Fault> {
    read_files(folder, |path| path.ends_with(".class"))
}
