//! Finds the jars of JUnit and its companions where the system or Maven keeps them.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use zip::ZipArchive;

use super::libraries::add_to_class_path;
use crate::model::{Fault, File, Language, fingerprint};
use crate::toolchain::{Toolchain, stamp};

const SYSTEM_FOLDERS: [&str; 4] = [
    "/usr/share/java",
    "/usr/share/java/junit5",
    "/usr/share/java/hamcrest",
    "/usr/share/java/opentest4j",
];

struct Framework {
    /// How suites import it.
    package: &'static str,
    /// If the exercise's libraries have all these classes, nothing more is needed.
    classes: &'static [&'static str],
    /// Maven's `GROUP:ARTIFACT`, and other names of the jar after a `|`. One with `?` may be missing.
    jars: &'static str,
    debian_package: &'static str,
}

const FRAMEWORKS: [Framework; 4] = [
    Framework {
        package: "org.junit.jupiter",
        classes: &["org/junit/jupiter/api/Test", "org/junit/jupiter/engine/JupiterTestEngine", "org/junit/platform/launcher/Launcher"],
        jars: "org.junit.platform:junit-platform-launcher org.junit.platform:junit-platform-engine
            org.junit.platform:junit-platform-commons org.junit.jupiter:junit-jupiter-api org.junit.jupiter:junit-jupiter-engine
            ?org.junit.jupiter:junit-jupiter-params org.opentest4j:opentest4j ?org.apiguardian:apiguardian-api",
        debian_package: "junit5",
    },
    Framework {
        package: "org.junit",
        classes: &["org/junit/runner/JUnitCore", "org/hamcrest/SelfDescribing"],
        jars: "junit:junit|junit4 org.hamcrest:hamcrest|hamcrest-core",
        debian_package: "junit4",
    },
    Framework {
        package: "org.hamcrest",
        classes: &["org/hamcrest/MatcherAssert"],
        jars: "org.hamcrest:hamcrest|hamcrest-core ?org.hamcrest:hamcrest-library",
        debian_package: "libhamcrest-java",
    },
    Framework {
        package: "org.assertj",
        classes: &["org/assertj/core/api/Assertions"],
        jars: "org.assertj:assertj-core ?net.bytebuddy:byte-buddy",
        debian_package: "libassertj-core-java",
    },
];

pub fn install(toolchain: &mut Toolchain) -> Result<(), Fault> {
    let jars = installed_jars(&toolchain.language)?;
    if !jars.is_empty() {
        let stamps = fingerprint(&jars.iter().map(stamp).collect_vec());
        toolchain.additions.push(stamps);
        add_to_class_path(toolchain, jars);
    }
    Ok(())
}

/// Those that the exercise's suites need, and that its `libraries` don't have.
pub fn installed_jars(language: &Language) -> Result<Vec<PathBuf>, Fault> {
    let mut jars = Vec::new();
    for framework in FRAMEWORKS
        .iter()
        .filter(|framework| language.test_libraries.contains(framework.package))
    {
        if !framework
            .classes
            .iter()
            .all(|class| language.libraries.iter().any(|jar| has_class(jar, class)))
        {
            let found = framework.in_system().or_else(|| framework.in_maven());
            jars.extend(found.ok_or_else(|| framework.advice())?);
        }
    }
    Ok(jars.into_iter().unique().collect())
}

fn has_class(jar: &File, class: &str) -> bool {
    ZipArchive::new(Cursor::new(&jar.bytes))
        .is_ok_and(|jar| jar.index_for_name(&format!("{class}.class")).is_some())
}

impl Framework {
    /// `find` gets a group and an artifact.
    fn each_jar(
        &self,
        mut find: impl FnMut(&str, &str) -> Option<PathBuf>,
    ) -> Option<Vec<PathBuf>> {
        let mut jars = Vec::new();
        for jar in self.jars.split_whitespace() {
            let (group, names) = jar.trim_start_matches('?').split_once(':')?;
            match names.split('|').find_map(|name| find(group, name)) {
                None if !jar.starts_with('?') => return None,
                found => jars.extend(found),
            }
        }
        Some(jars)
    }

    fn in_system(&self) -> Option<Vec<PathBuf>> {
        self.each_jar(|_, name| {
            // On Debian, that is JUnit 3.
            let name = if name == "junit" && Path::new("/etc/debian_version").exists() {
                "junit4"
            } else {
                name
            };
            let paths = SYSTEM_FOLDERS
                .iter()
                .map(|folder| Path::new(folder).join(format!("{name}.jar")));
            paths.flat_map(|path| path.canonicalize()).next()
        })
    }

    /// The parts of JUnit 5 only fit together in one release, in which 1.9.2 goes with 5.9.2.
    fn in_maven(&self) -> Option<Vec<PathBuf>> {
        let releases = in_repository("org.junit.platform", "junit-platform-launcher").into_iter();
        let mut releases = releases.map(|(version, _)| Some(version)).chain([None]);
        releases.find_map(|release| {
            self.each_jar(|group, name| {
                let fits = |version: &[u32]| match (&release, version) {
                    _ if !group.starts_with("org.junit.") => {
                        version.first() != Some(&3) || name != "junit"
                    }
                    (Some(release), [major, rest @ ..]) => {
                        release[1..] == *rest && (*major > 5) == (release[0] > 5)
                    }
                    _ => false,
                };
                in_repository(group, name)
                    .into_iter()
                    .find(|(version, _)| fits(version))
                    .map(|(_, jar)| jar)
            })
        })
    }

    fn advice(&self) -> Fault {
        Fault(format!(
            "the exercise's tests need {}, which is not installed: name its jars under `libraries`, or install it (Debian and Ubuntu: apt install {})",
            self.package, self.debian_package
        ))
    }
}

/// Each version in the user's Maven repository, the newest first.
fn in_repository(group: &str, name: &str) -> Vec<(Vec<u32>, PathBuf)> {
    let folder = std::env::home_dir()
        .unwrap_or_default()
        .join(".m2/repository")
        .join(group.replace('.', "/"))
        .join(name);
    let found = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| {
            let version = entry.file_name().into_string().ok()?;
            let jar = entry.path().join(format!("{name}-{version}.jar"));
            Some((version.split('.').map(str::parse).try_collect().ok()?, jar))
        });
    found
        .filter(|(_, jar)| jar.is_file())
        .sorted()
        .rev()
        .collect()
}
