//! From sources to something that can be started, or to the reason why not.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::{Workshop, compile};
use crate::model::{CompilerReport, Fault, File, Finding, Note, Verdict};
use crate::toolchain::Sources;
use crate::toolchain::java::{self, ClassFile};

pub struct Build {
    pub folder: TempDir,
    /// What the language's `run` command gets as `{main}`.
    pub main: String,
}

/// The student's failure to hand in something that builds.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Rejection {
    pub finding: Finding,
    pub report: Option<CompilerReport>,
}

pub type Built = Result<Build, Rejection>;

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
        && let Some(fewer) = java::without_unused_files(sources, language.main.as_deref())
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
    let folder = tempfile::Builder::new()
        .prefix("testat-build-")
        .tempdir()
        .map_err(Fault::during("make a build folder"))?;
    write_files(folder.path(), sources.files())?;
    if let Some(rejection) = compile::in_new_process(workshop, sources, folder.path())? {
        return Ok(Err(rejection));
    }
    let main = if workshop.language().is_java() {
        let files = read_class_files(folder.path())?;
        let classes: Vec<ClassFile> = files
            .iter()
            .filter_map(|file| ClassFile::parse(&file.bytes))
            .collect();
        java::find_main(&classes, workshop.language(), notes)
    } else {
        Ok(folder.path().join(&sources.main).display().to_string())
    };
    Ok(main
        .map(|main| Build { folder, main })
        .map_err(|finding| Rejection {
            finding,
            report: None,
        }))
}

pub fn write_files<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = &'a File>,
) -> Result<(), Fault> {
    for file in files {
        let path = folder.join(&file.path);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, &file.bytes))
            .map_err(Fault::during(&format!(
                "copy {} into a build folder",
                file.path
            )))?;
    }
    Ok(())
}

fn read_class_files(folder: &Path) -> Result<Vec<File>, Fault> {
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
