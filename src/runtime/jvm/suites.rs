//! Compiles a course's JUnit files against a student's code, without the parts that don't fit it.

use std::collections::hash_map::Entry;
use std::sync::PoisonError;

use itertools::Itertools;
use lazy_regex::{regex, regex_captures};

use super::compiler::Compiled;
use super::cut::Cut;
use super::workbench::Workbench;
use crate::model::{Diagnostic, Fault, File, Framework, Report, SuiteCode};
use crate::runtime::{Driver, Sources};
use crate::text::file_name;

const REPORTS: &str = include_str!("testat/drivers/Reports.java");
const TALLY: &str = include_str!("junit/Tally.java");
const JUNIT_4: &str = include_str!("junit/Junit4.java");
const JUNIT_5: &str = include_str!("junit/Junit5.java");

/// A student's own class `Test` or `Assert` would come before one that is imported with `*`.
const WELL_KNOWN: [(&str, &str); 4] = [
    ("org.junit", "Test Assert Assume Before After Rule"),
    (
        "org.junit.jupiter.api",
        "Test Assertions Assumptions Order Tag Timeout",
    ),
    ("org.hamcrest", "MatcherAssert CoreMatchers"),
    ("org.assertj.core.api", "Assertions"),
];
const FRAMEWORK_FOLDERS: [&str; 5] = [
    "org/junit/",
    "junit/",
    "org/hamcrest/",
    "org/assertj/",
    "org/opentest4j/",
];

pub fn driver(bench: &Workbench, suite: &SuiteCode) -> Result<Driver, Fault> {
    let code = suite.files.iter().map(File::text).join("\n");
    let (folder, header) = bench.home_of(&code);
    let mut files = suite
        .files
        .iter()
        .map(|file| moved(file, &folder, &header))
        .collect_vec();
    let mut driver = Driver {
        args: vec![folder.replace('/', ".")],
        ..Driver::default()
    };
    let is_frameworks = |class: &&File| {
        FRAMEWORK_FOLDERS
            .iter()
            .any(|folder| class.path.starts_with(folder))
    };
    if let Some(class) = bench.classes.iter().find(is_frameworks) {
        let error = format!("{} is in a package of the test framework", class.path);
        driver.misfits.push(Report::Misfit {
            scope: String::new(),
            error,
            place: None,
        });
        return Ok(driver);
    }
    let mut lost: Vec<(String, Diagnostic)> = Vec::new();
    loop {
        let errors = match bench.compile(&files)? {
            Ok(classes) => {
                let (main, launcher) = launcher(bench, suite.framework)?;
                return Ok(Driver {
                    main: Some(main),
                    files: [classes, launcher].concat(),
                    ..driver
                });
            }
            Err(errors) => errors,
        };
        let cuts = errors.iter().map(|error| Cut::around(error, &files));
        // Of a method with errors in both its head and its body, the whole goes.
        let cuts = cuts
            .sorted_by_key(|cut| cut.is_body)
            .unique_by(|cut| (cut.file, cut.range.end));
        // From the back, as a new body moves all that follows it.
        for mut cut in cuts.sorted_by_key(|cut| std::cmp::Reverse(cut.range.start)) {
            if let Some((_, package)) = regex_captures!(
                r"^package ((?:org|com|net|io|junit)\.\S+) does not exist",
                &cut.error.message
            ) && !bench.classes.iter().any(|class| {
                cut.text.contains(&format!(
                    ".{};",
                    file_name(&class.path).trim_end_matches(".class")
                ))
            }) {
                return Err(Fault(format!(
                    "{} needs the package {package}; name its jar under `libraries`",
                    place(&cut.error)
                )));
            }
            // What only misses a part that was cut earlier has that part's cause.
            let earlier = lost.iter().find(|(name, _)| {
                regex!(r"[\w$]+")
                    .find_iter(&cut.error.message)
                    .any(|word| word.as_str() == name)
            });
            cut.error = earlier.map_or(cut.error, |(_, cause)| cause.clone());
            driver
                .misfits
                .extend(cut.tests(suite).map(|scope| Report::Misfit {
                    scope,
                    error: cut.error.message.clone(),
                    place: Some(place(&cut.error)),
                }));
            let Some(file) = cut.file else {
                return Ok(driver);
            };
            files[file].bytes = cut.apply(&files[file].text()).into_bytes();
            lost.extend(
                cut.name
                    .filter(|_| !cut.is_body)
                    .map(|name| (name, cut.error)),
            );
        }
    }
}

fn place(error: &Diagnostic) -> String {
    format!("{}:{}", file_name(&error.file), error.line)
}

/// In the student's package, with each line where it was.
fn moved(file: &File, folder: &str, header: &str) -> File {
    let text = file.text();
    let is_opened = |package: &str| text.contains(&format!("import {package}.*;"));
    let known = WELL_KNOWN.iter().filter(|(package, _)| is_opened(package));
    let known =
        known.flat_map(|(package, names)| names.split(' ').map(move |name| (package, name)));
    let imports = known
        .filter(|(_, name)| !text.contains(&format!(".{name};")))
        .unique_by(|(_, name)| *name);
    let imports = imports
        .map(|(package, name)| format!("import {package}.{name}; "))
        .join("");
    let text = regex!(r"(?m)^[ \t]*package[ \t]+[\w.]+[ \t]*;").replace(&text, "");
    File::new(
        format!("{folder}{}", file.path),
        format!("{header}{imports}{text}"),
    )
}

/// Our side of the framework. It is compiled once for a whole class, as that needs the framework's jars.
fn launcher(bench: &Workbench, framework: Framework) -> Result<(String, Vec<File>), Fault> {
    let (name, source) = if framework == Framework::Junit4 {
        ("Junit4", JUNIT_4)
    } else {
        ("Junit5", JUNIT_5)
    };
    let mut built = bench
        .compilers
        .launchers
        .lock()
        .unwrap_or_else(PoisonError::into_inner);
    if let Entry::Vacant(place) = built.entry(framework) {
        let file = |(name, text)| File::new(format!("testat/{name}.java"), text);
        let main = format!("junit/{name}");
        let own = [
            ("drivers/Reports", REPORTS),
            ("junit/Tally", TALLY),
            (&*main, source),
        ]
        .map(file)
        .to_vec();
        match bench.compilers.compile_anyhow(
            bench.tools,
            &Sources {
                own,
                ..Sources::default()
            },
        )? {
            Compiled::Classes(classes) => place.insert(classes),
            Compiled::Refused { log } => {
                return Err(Fault(format!(
                    "this version of JUnit can't be used: {}",
                    log.lines().next().unwrap_or_default()
                )));
            }
        };
    }
    let classes = built[&framework]
        .iter()
        .filter(|class| class.path.starts_with("testat/junit/"));
    Ok((format!("testat.junit.{name}"), classes.cloned().collect()))
}
