//! From sources to something that can be started, or to the reason why not.

use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use tempfile::TempDir;
use walkdir::WalkDir;

use super::java::{Classes, Compiled};
use super::{Rejection, Workshop, compile};
use crate::model::{Fault, File, Finding, Note, Verdict};
use crate::sandbox::private_folder;
use crate::toolchain::Sources;
use crate::toolchain::java::without_unused_files;

pub struct Build {
    /// What the language's `run` command gets as `{main}`.
    pub main: String,
    /// Java's.
    pub classes: Option<Classes>,
    folder: OnceLock<Result<TempDir, Fault>>,
}

pub type Built = Result<Build, Rejection>;

impl Build {
    /// Most Java programs never need a process of their own, and so never need their classes on disk.
    pub fn folder(&self) -> Result<&Path, Fault> {
        let write = || {
            let folder = private_folder("build")?;
            write_files(
                folder.path(),
                self.classes.iter().flat_map(|classes| &classes.files),
            )
            .map(|()| folder)
        };
        self.folder
            .get_or_init(write)
            .as_ref()
            .map(TempDir::path)
            .map_err(Fault::clone)
    }
}

pub fn build(
    workshop: &Workshop,
    sources: &Sources,
    notes: &mut Vec<Note>,
) -> Result<Built, Fault> {
    let rejection = match build_as_is(workshop, sources, notes)? {
        Err(rejection) if rejection.finding.verdict() == Verdict::CompileError => rejection,
        built => return Ok(built),
    };
    workshop.check_compiler()?;
    let language = workshop.language();
    if language.is_java()
        && let Some(fewer) = without_unused_files(sources, language.main.as_deref())
    {
        let built = build_as_is(workshop, &fewer, notes)?;
        let unused = sources.own.iter().filter(|file| !fewer.own.contains(file));
        notes.extend(unused.map(|file| Note::LeftOut {
            file: file.path.clone(),
        }));
        return Ok(built);
    }
    Ok(Err(rejection))
}

pub fn build_as_is(
    workshop: &Workshop,
    sources: &Sources,
    notes: &mut Vec<Note>,
) -> Result<Built, Fault> {
    let language = workshop.language();
    let mut java_build = |compiled| -> Result<Build, Finding> {
        let classes = Classes::new(compiled, language, notes)?;
        Ok(Build {
            main: classes.main.clone(),
            classes: Some(classes),
            folder: OnceLock::new(),
        })
    };
    match workshop.compilers.compile(workshop, sources)? {
        Some(Compiled::Classes(compiled)) => {
            return Ok(java_build(compiled).map_err(Rejection::from));
        }
        Some(Compiled::Refused { log }) => {
            return Ok(Err(compile::read_log(&log, language).into()));
        }
        None => {}
    }
    let folder = private_folder("build")?;
    write_files(folder.path(), sources.files())?;
    if let Some(rejection) = compile::in_new_process(workshop, sources, folder.path())? {
        return Ok(Err(rejection));
    }
    if !language.is_java() {
        let main = folder.path().join(&sources.main).display().to_string();
        return Ok(Ok(Build {
            main,
            classes: None,
            folder: Ok(folder).into(),
        }));
    }
    let built = java_build(read_class_files(folder.path())?).map_err(Rejection::from);
    write_files(
        folder.path(),
        built
            .iter()
            .flat_map(|build| &build.classes)
            .flat_map(|classes| &classes.files),
    )?;
    Ok(built.map(|build| Build {
        folder: Ok(folder).into(),
        ..build
    }))
}

pub fn write_files<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = &'a File>,
) -> Result<(), Fault> {
    for file in files {
        let path = folder.join(&file.path);
        // On Windows, a name such as `C:Main.java` would replace the folder.
        if !path.starts_with(folder) {
            return Err(Fault(format!("no file can be named {} here", file.path)));
        }
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, &file.bytes))
            .map_err(Fault::during(&format!(
                "copy {} into a build folder",
                file.path
            )))?;
    }
    Ok(())
}

pub fn read_class_files(folder: &Path) -> Result<Vec<File>, Fault> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry.map_err(Fault::during("list the class files"))?;
        let path = entry
            .path()
            .strip_prefix(folder)
            .unwrap_or(entry.path())
            .to_string_lossy()
            .replace('\\', "/");
        if entry.file_type().is_file() && path.ends_with(".class") {
            files.push(File {
                path,
                bytes: fs::read(entry.path()).map_err(Fault::during("read a class file"))?,
            });
        }
    }
    Ok(files)
}
