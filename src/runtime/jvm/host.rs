//! Builds testat's own Java code, once for each JDK, into the user's cache.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use zip::write::SimpleFileOptions;

use super::compiler::{self, Compiled, read_class_files};
use super::kept_run::{self, KeptChannel};
use super::launch::{COMPILER_ARCHIVE, JAR, RUNNER_ARCHIVE, archive_flag};
use super::redirect::seeded;
use crate::model::{Fault, File, Limits, Setup, fingerprint};
use crate::runtime::files::write_files;
use crate::runtime::session::Session;
use crate::runtime::support::{Support, fits_a_list, run_to_success};
use crate::runtime::user_cache::{READY, cache_folder, checksums};
use crate::sandbox::{Level, Sandbox, Workdir, private_folder};
use crate::toolchain::{Placeholders, Toolchain, built_in_languages};

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/runtime/jvm/testat");
const REHEARSAL: &str = include_str!("Rehearsal.java");

const CONTENTS: [&str; 3] = [JAR, RUNNER_ARCHIVE, COMPILER_ARCHIVE];

/// The folder with the jar and the archives. Without a usable cache, a temporary one.
pub fn provide_host(toolchain: &Toolchain) -> Result<Support, Fault> {
    let sources: Vec<File> = SOURCES
        .dirs()
        .flat_map(Dir::files)
        .map(source_file)
        .collect();
    // An exercise's flags are meant for students' code.
    let language = built_in_languages()
        .iter()
        .find(|language| language.name == toolchain.language.name)
        .cloned()
        .unwrap_or_default();
    let name = format!(
        "java-{}",
        fingerprint(&(&sources, REHEARSAL, &toolchain.identity, &language.run))
    );
    let toolchain = Toolchain {
        language,
        ..toolchain.clone()
    };
    let cached = cache_folder()
        .map(|cache| cache.join(name))
        .filter(|folder| fits_a_list(folder));
    if let Some(folder) = cached.clone().filter(|folder| is_ready(folder)) {
        return Ok(Support::Cached(folder));
    }
    let rebuild = |(folder, _lock): (PathBuf, fs::File)| {
        if !is_ready(&folder) {
            fill(&toolchain, &sources, &folder).ok()?;
        }
        Some(folder)
    };
    if let Some(folder) = cached.and_then(|folder| rebuild(lock(folder).ok()?)) {
        return Ok(Support::Cached(folder));
    }
    let folder = private_folder("build")?;
    build_jar(&toolchain, &sources, folder.path())?;
    Ok(Support::Temporary(folder))
}

fn fill(toolchain: &Toolchain, sources: &[File], folder: &Path) -> Result<(), Fault> {
    let paths = CONTENTS.iter().map(|name| folder.join(name));
    let mut damaged = paths.filter(|path| path.exists());
    damaged
        .try_for_each(fs::remove_file)
        .map_err(Fault::during("clear the cache"))?;
    build_jar(toolchain, sources, folder)?;
    // Without the archives Java only starts more slowly.
    let _ = build_archives(toolchain, folder);
    fs::write(folder.join(READY), checksums(folder, &CONTENTS))
        .map_err(Fault::during("write to the cache"))
}

fn source_file(file: &include_dir::File) -> File {
    File::new(format!("testat/{}", file.path().display()), file.contents())
}

fn is_ready(folder: &Path) -> bool {
    fs::read_to_string(folder.join(READY))
        .is_ok_and(|stored| stored == checksums(folder, &CONTENTS))
}

/// Waits for another testat that is building the same folder. An archive remembers the path of its
/// jar, so the folder can't be built elsewhere and then moved.
fn lock(folder: PathBuf) -> io::Result<(PathBuf, fs::File)> {
    fs::create_dir_all(&folder)?;
    let lock = fs::File::create(folder.join("lock"))?;
    lock.lock()?;
    Ok((folder, lock))
}

fn build_jar(toolchain: &Toolchain, sources: &[File], folder: &Path) -> Result<(), Fault> {
    let build = private_folder("build")?;
    write_files(build.path(), sources)?;
    let language = &toolchain.language;
    let limits = Limits::COMPILER;
    let names: Vec<String> = sources.iter().map(|file| file.path.clone()).collect();
    let placeholders = Placeholders {
        sources: &names,
        memory: limits.memory,
        ..Placeholders::new(language)
    };
    let command = toolchain.command(
        &language.compile,
        &placeholders,
        Workdir::Kept(build.path().to_owned()),
        limits,
    );
    run_to_success(&command, language)?;
    let classes = read_class_files(build.path())?;
    write_jar(&folder.join(JAR), &classes).map_err(Fault::during("write testat's Java classes"))
}

fn write_jar(path: &Path, classes: &[File]) -> io::Result<()> {
    let mut jar = zip::ZipWriter::new(fs::File::create(path)?);
    for class in classes {
        jar.start_file(
            &class.path,
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
        )?;
        jar.write_all(&class.bytes)?;
    }
    jar.finish()?.sync_all()
}

/// Class-data sharing: a rehearsal shows which classes are needed, and the JVM stores them parsed.
fn build_archives(toolchain: &Toolchain, folder: &Path) -> Result<(), Fault> {
    let language = &toolchain.language;
    let limits = Limits::COMPILER;
    let sandbox = Sandbox::new(Level::None)?;
    let list_flag = |archive: &str| {
        format!(
            "-XX:DumpLoadedClassList={}.list",
            folder.join(archive).display()
        )
    };

    let mut javac = sandbox.spawn(&compiler::command(
        toolchain,
        folder,
        list_flag(COMPILER_ARCHIVE),
        limits,
    ))?;
    let source = File::new("Rehearsal.java", REHEARSAL);
    let broken = File {
        bytes: REHEARSAL.replace("in.next()", "in.nxt()").into(),
        ..source.clone()
    };
    compiler::compile_in(&mut javac, language, [&broken], limits)?;
    let Some(Compiled::Classes(classes)) =
        compiler::compile_in(&mut javac, language, [&source], limits)?
    else {
        return Err(Fault("the rehearsal does not compile".to_owned()));
    };
    // A JVM completes its list of classes as it exits.
    javac.run_out()?;

    let setup = Setup {
        stdin: b"1 2.5 word\nabcd\n".to_vec(),
        limits,
        ..Setup::default()
    };
    let flags = [list_flag(RUNNER_ARCHIVE)];
    let mut jvm = sandbox.spawn(&kept_run::command(toolchain, folder, &flags, &setup))?;
    kept_run::load(&mut jvm, &seeded(classes, language));
    Session::new(&mut KeptChannel::new(&mut jvm, "Rehearsal", &[], &setup)).feed(&setup)?;
    jvm.run_out()?;

    let jar = folder.join(JAR).display().to_string();
    [RUNNER_ARCHIVE, COMPILER_ARCHIVE]
        .into_iter()
        .try_for_each(|archive| dump_archive(toolchain, folder, archive, &jar))
}

/// Of the classes that `ARCHIVE.list` names.
pub fn dump_archive(
    toolchain: &Toolchain,
    folder: &Path,
    archive: &str,
    class_path: &str,
) -> Result<(), Fault> {
    // A JVM may crash on half an archive, so that never has the real name.
    let list = folder.join(format!("{archive}.list"));
    let draft = format!("{archive}.draft");
    let list_flag = format!("-XX:SharedClassListFile={}", list.display());
    let template = [
        "java",
        "-Xshare:dump",
        "-XX:+UseG1GC",
        "-Xmx256m",
        &list_flag,
        &archive_flag(folder, &draft),
        "-cp",
        class_path,
    ]
    .map(str::to_owned);
    let language = &toolchain.language;
    run_to_success(
        &toolchain.command(
            &template,
            &Placeholders::new(language),
            Workdir::Fresh(Vec::new()),
            Limits::COMPILER,
        ),
        language,
    )?;
    // Windows flushes only a file that is open for writing, and the JVM makes this one read-only.
    let flush = |file: fs::File| if cfg!(unix) { file.sync_all() } else { Ok(()) };
    fs::File::open(folder.join(&draft))
        .and_then(flush)
        .and_then(|()| fs::rename(folder.join(draft), folder.join(archive)))
        .and_then(|()| fs::remove_file(list))
        .map_err(Fault::during("store an archive"))
}
