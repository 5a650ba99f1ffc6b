//! Our side of JUnit, and what makes JUnit start quickly. Both are made once for a whole class.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::compiler::{Compiled, Compilers};
use super::frameworks;
use super::host::dump_archive;
use super::launch::{Archive, JAR, archive_flag};
use crate::model::{Fault, File, Language, Limits, SuiteOrder, fingerprint};
use crate::runtime::files::write_files;
use crate::runtime::support::Support;
use crate::runtime::user_cache::checksums;
use crate::runtime::{Sources, Tools};
use crate::sandbox::{Level, Sandbox, Workdir, private_folder};
use crate::toolchain::{Placeholders, stamp};

pub const MAIN_CLASS: &str = "testat.junit.Tally";

/// The name of a class, and its source.
type Class = (&'static str, &'static str);

const COMMON: [Class; 3] = [
    (
        "drivers/Reports",
        include_str!("testat/drivers/Reports.java"),
    ),
    ("junit/Declaration", include_str!("junit/Declaration.java")),
    ("junit/Tally", include_str!("junit/Tally.java")),
];
/// For the package of each version of JUnit, our class for it, and one with tests to rehearse.
const VERSIONS: [(&str, Class, Class); 2] = [
    (
        "org.junit.jupiter",
        ("Junit5", include_str!("junit/Junit5.java")),
        ("Rehearsal5", include_str!("junit/Rehearsal5.java")),
    ),
    (
        "org.junit",
        ("Junit4", include_str!("junit/Junit4.java")),
        ("Rehearsal4", include_str!("junit/Rehearsal4.java")),
    ),
];
const REHEARSAL_OF_ASSERTJ: Class = (
    "RehearsalOfAssertj",
    include_str!("junit/RehearsalOfAssertj.java"),
);
/// The student's own methods are compiled as in a program. Most others run too briefly to repay that.
const COMPILER_FLAGS: [&str; 4] = [
    "-XX:CompileCommand=BackgroundCompilation,org/*.*,true",
    "-XX:CompileCommand=CompileThresholdScaling,org/*.*,7.0",
    "-XX:CompileCommand=CompileThresholdScaling,java/*.*,7.0",
    "-XX:CompileCommand=CompileThresholdScaling,jdk/*.*,7.0",
];

fn used_versions(language: &Language) -> impl Iterator<Item = &(&'static str, Class, Class)> {
    VERSIONS
        .iter()
        .filter(|(package, ..)| language.test_libraries.contains(package))
}

/// The names of our classes for the versions that the exercise's suites use.
pub fn versions(language: &Language) -> Vec<&'static str> {
    used_versions(language)
        .map(|(_, (name, _), _)| *name)
        .collect()
}

/// They are compiled here, as that needs the framework's jars.
pub fn classes(tools: &Tools, compilers: &Compilers) -> Result<Vec<File>, Fault> {
    let compile_own = || compile(tools, compilers, &[]);
    compilers.launcher.get_or_init(compile_own).clone()
}

fn compile(tools: &Tools, compilers: &Compilers, more: &[Class]) -> Result<Vec<File>, Fault> {
    let common = COMMON.map(|(name, text)| File::new(format!("testat/{name}.java"), text));
    let own = used_versions(tools.language())
        .map(|(_, own, _)| own)
        .chain(more);
    let own = own.map(|(name, text)| File::new(format!("testat/junit/{name}.java"), *text));
    let sources = Sources {
        own: own.chain(common).collect(),
        ..Sources::default()
    };
    match compilers.compile_anyhow(tools, &sources)? {
        Compiled::Classes(mut classes) => {
            classes.retain(|class| class.path.starts_with("testat/junit/"));
            Ok(classes)
        }
        Compiled::Refused { log } => Err(Fault(format!(
            "this version of JUnit can't be used: {}",
            log.lines().next().unwrap_or_default()
        ))),
    }
}

/// For a suite that runs in the folder `build`. Without them it only starts more slowly.
pub fn quick_start_flags(
    tools: &Tools,
    compilers: &Compilers,
    build: &Path,
) -> Option<Vec<String>> {
    let language = tools.language();
    if language.has_own_commands || !tools.keeps_processes {
        return None;
    }
    let archive = compilers
        .junit_archive
        .get_or_init(|| archive(tools, compilers))
        .as_ref()?;
    // The course's own libraries still come after the student's classes.
    let all = Placeholders::new(language).fill_text(language.env.get("CLASSPATH")?);
    let others = std::env::split_paths(&all)
        .skip(1)
        .filter(|jar| !archive.jars.contains(jar));
    let class_path = archive
        .jars
        .iter()
        .cloned()
        .chain([build.to_owned()])
        .chain(others);
    let own = [archive.flag.clone(), "-cp".to_owned(), as_list(class_path)?];
    Some(
        COMPILER_FLAGS
            .map(str::to_owned)
            .into_iter()
            .chain(own)
            .collect(),
    )
}

fn as_list(paths: impl IntoIterator<Item = PathBuf>) -> Option<String> {
    std::env::join_paths(paths).ok()?.into_string().ok()
}

/// `None` if the exercise brings JUnit along, or the user's cache can't hold an archive.
fn archive(tools: &Tools, compilers: &Compilers) -> Option<Archive> {
    let Some(Ok(Support::Cached(folder))) = tools.provided_support.get() else {
        return None;
    };
    let installed = frameworks::installed_jars(tools.language())
        .ok()
        .filter(|jars| !jars.is_empty())?;
    let jars = [vec![folder.join(JAR)], installed].concat();
    let rehearsals = used_versions(tools.language())
        .map(|(.., rehearsal)| *rehearsal)
        .chain(
            tools
                .language()
                .test_libraries
                .contains("org.assertj")
                .then_some(REHEARSAL_OF_ASSERTJ),
        )
        .collect_vec();
    let stamps = jars.iter().map(stamp).collect_vec();
    let name = format!("junit-{}.jsa", fingerprint(&(stamps, &rehearsals)));
    let ready = folder.join(format!("{name}.ready"));
    let is_ready =
        || fs::read_to_string(&ready).is_ok_and(|stored| stored == checksums(folder, &[&name]));
    if !is_ready() {
        let lock = fs::File::create(folder.join("lock")).ok()?;
        lock.lock().ok()?;
        if !is_ready() {
            let list = folder.join(format!("{name}.list"));
            rehearse(tools, compilers, &rehearsals, &jars, &list)?;
            dump_archive(&tools.toolchain, folder, &name, &as_list(jars.clone())?).ok()?;
            fs::write(&ready, checksums(folder, &[&name])).ok()?;
        }
    }
    Some(Archive {
        flag: archive_flag(folder, &name),
        jars,
    })
}

/// Has the JVM write the classes that it loads into the file `list`.
fn rehearse(
    tools: &Tools,
    compilers: &Compilers,
    rehearsals: &[Class],
    jars: &[PathBuf],
    list: &Path,
) -> Option<()> {
    let language = tools.language();
    let build = private_folder("build").ok()?;
    write_files(build.path(), &compile(tools, compilers, rehearsals).ok()?).ok()?;
    let mut template = vec![
        "java".to_owned(),
        format!("-XX:DumpLoadedClassList={}", list.display()),
        "-cp".to_owned(),
        as_list(jars.iter().cloned().chain([build.path().to_owned()]))?,
        MAIN_CLASS.to_owned(),
        versions(language).join(","),
    ];
    template.extend(
        rehearsals
            .iter()
            .map(|(name, _)| format!("testat.junit.{name}")),
    );
    let workdir = Workdir::Fresh(Vec::new());
    let command = tools.toolchain.command(
        &template,
        &Placeholders::new(language),
        workdir,
        Limits::COMPILER,
    );
    let mut process = Sandbox::new(Level::None).ok()?.spawn(&command).ok()?;
    process.send(b"any secret\n");
    process.send(
        &SuiteOrder::Run {
            left_out: Vec::new(),
        }
        .as_input(),
    );
    process.run_out().ok().map(drop)
}
