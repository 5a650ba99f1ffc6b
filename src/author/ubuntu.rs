//! The packages of Ubuntu that an exercise needs. Gradescope and the CI templates both install these, so they give the same results.

use std::collections::BTreeSet;

use crate::exercise::Assignment;
use crate::model::{Framework, Language};

/// For the built-in languages, and for the frameworks of suites.
const PACKAGES: [(&str, &str); 10] = [
    ("org.junit", "junit4"),
    ("org.junit.jupiter", "junit5"),
    ("org.hamcrest", "libhamcrest-java"),
    ("org.assertj", "libassertj-core-java"),
    ("pytest", "python3-pytest"),
    ("valgrind", "valgrind"),
    ("c", "build-essential"),
    ("cpp", "build-essential"),
    ("python", "python3"),
    ("rust", "rustc"),
];
const JAVA: &str = "java";
/// The versions with long support, which Ubuntu has.
const JDKS: [u32; 3] = [17, 21, 25];

pub fn packages(assignment: &Assignment) -> BTreeSet<String> {
    let of_languages = assignment.languages().flat_map(|language| {
        let names = language
            .packages
            .iter()
            .chain([&language.name])
            .chain(language.run.first());
        let names = names
            .map(String::as_str)
            .chain(language.test_libraries.iter().copied());
        names.filter_map(package)
    });
    let tests = assignment
        .cases()
        .filter_map(|(.., case)| case.setup.start.suite());
    let of_suites = tests.flat_map(|suite| match suite.framework {
        Framework::GoogleTest => &["libgtest-dev", "libgmock-dev"][..],
        Framework::Catch => &["catch2"],
        _ => &[],
    });
    let java = assignment
        .languages()
        .filter(|language| language.name == JAVA);
    let jdk = java
        .map(jdk_for)
        .max()
        .map(|version| format!("openjdk-{version}-jdk-headless"));
    of_languages
        .chain(of_suites.copied())
        .map(str::to_owned)
        .chain(jdk)
        .collect()
}

/// Whether [`packages`] has what this language or this Python package needs.
pub fn is_known(name: &str) -> bool {
    name == JAVA || package(name).is_some()
}

fn package(name: &str) -> Option<&'static str> {
    let found = PACKAGES.iter().find(|(own, _)| *own == name);
    found.map(|(_, package)| *package)
}

/// The oldest that can compile for the version which the exercise's flags name.
fn jdk_for(language: &Language) -> u32 {
    let version = language.java_release().unwrap_or(0);
    JDKS.into_iter()
        .find(|jdk| *jdk >= version)
        .unwrap_or(version)
}
