//! Suites of many styles give the same result in testat as under their framework's own launcher, test by test.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};

use regex::Regex;

use super::*;
use crate::support::PATH;

const JARS: &str = "junit4 hamcrest assertj-core apiguardian-api opentest4j picocli univocity-parsers \
    junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-vintage-engine junit-platform-commons \
    junit-platform-console junit-platform-engine junit-platform-launcher junit-platform-reporting";

/// By a test's whole name, whether all its runs have passed.
type Passes = BTreeMap<String, bool>;
type Launcher = fn(&Home) -> Vec<(String, bool)>;

/// One folder with a solution and the course's files.
struct Home<'a> {
    desk: Desk,
    course: Vec<&'a str>,
    solution: Vec<&'a str>,
}

impl Home<'_> {
    /// Returns all that it prints.
    fn run(&self, program: &str, args: &[&str]) -> String {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.desk.path(""));
        let output = command
            .env("PATH", &*PATH)
            .stdin(Stdio::null())
            .output()
            .unwrap();
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
    }

    fn python(&self, args: &[&str]) -> String {
        let is_test = |path: &&str| Regex::new(r"(^|/)test\w*\.py$").unwrap().is_match(path);
        let files: Vec<&str> = self.course.iter().copied().filter(is_test).collect();
        self.run("python3", &[args, &files].concat())
    }
}

fn found(pattern: &str, text: &str) -> Vec<String> {
    let pattern = Regex::new(pattern).unwrap();
    pattern
        .captures_iter(text)
        .map(|found| found[1].to_owned())
        .collect()
}

fn unittest(home: &Home) -> Vec<(String, bool)> {
    let log = home.python(&["-m", "unittest", "-v"]);
    let all = found(r"(?m)^\w+ \(([\w.]+)\)", &log);
    let failed = found(r"(?m)^(?:FAIL|ERROR): \w+ \(([\w.]+)\)", &log);
    all.iter()
        .map(|name| (name.clone(), !failed.contains(name)))
        .collect()
}

fn pytest(home: &Home) -> Vec<(String, bool)> {
    home.python(&["-m", "pytest", "--junitxml=report.xml"]);
    test_cases(&home.desk.read("report.xml"))
}

fn doctest(home: &Home) -> Vec<(String, bool)> {
    let mut tests = Vec::new();
    for file in &home.course {
        let log = home.run("python3", &["-m", "doctest", "-v", file]);
        let name = |name: String| match name.trim_end_matches(".txt") {
            whole if !whole.contains('.') => format!("{whole}.doctest"),
            _ => name,
        };
        let passed = found(r"(?m)^ +\d+ tests? in (\S+)$", &log);
        let failed = found(r"(?m)^ +\d+ of +\d+ in (\S+)$", &log);
        tests.extend(passed.into_iter().map(|own| (name(own), true)));
        tests.extend(failed.into_iter().map(|own| (name(own), false)));
    }
    tests
}

/// The console launcher runs the tests of JUnit 4 too.
fn junit(home: &Home) -> Vec<(String, bool)> {
    let jars = JARS
        .split_whitespace()
        .map(|jar| format!("/usr/share/java/{jar}.jar:"));
    let class_path = String::from_iter(jars) + "classes:src/test/resources";
    let files = home.course.iter().chain(&home.solution);
    let mut args = vec![
        "-J-XX:TieredStopAtLevel=1",
        "-proc:none",
        "-cp",
        &class_path,
        "-d",
        "classes",
    ];
    args.extend(files.filter(|path| path.ends_with(".java")));
    let log = home.run("javac", &args);
    assert!(!log.contains("error"), "{log}");
    let launcher = "org.junit.platform.console.ConsoleLauncher";
    let choice = [
        "--scan-classpath",
        "classes",
        "-n",
        ".*Test",
        "--reports-dir",
        ".",
    ];
    home.run(
        "java",
        &[
            &[
                "-XX:TieredStopAtLevel=1",
                "-ea",
                "-cp",
                &class_path,
                launcher,
            ],
            &choice[..],
        ]
        .concat(),
    );
    let reports =
        ["jupiter", "vintage"].map(|engine| home.desk.read(&format!("TEST-junit-{engine}.xml")));
    test_cases(&reports.concat())
}

fn test_cases(xml: &str) -> Vec<(String, bool)> {
    let test_case = |element: &str| {
        let attribute =
            |name: &str| found(&format!(r#"(?:^| ){name}="([^"]*)""#), element).remove(0);
        let name = attribute("name");
        let method = name.split(['[', '(']).next().unwrap();
        // Only JUnit 5's own id tells through which heir an inner class was reached.
        let classes = found(r"\[(?:nested-)?class:([^\]]+)\]", element);
        let class = if classes.is_empty() {
            attribute("classname")
        } else {
            classes.join(".")
        };
        let has_passed = !["<failure", "<error", "<skipped"]
            .iter()
            .any(|tag| element.contains(tag));
        (format!("{class}.{method}").replace('$', "."), has_passed)
    };
    let elements = xml.split("<testcase ").skip(1);
    elements
        .map(|rest| test_case(rest.split("</testcase>").next().unwrap()))
        .collect()
}

fn at_home(style: &str, solution: &str, launcher: Launcher) -> Passes {
    let desk = Desk::new();
    let [solution, course] = [solution, "course"].map(|folder| {
        let inside = |(path, text)| Some((str::strip_prefix(path, &format!("{folder}/"))?, text));
        let mut paths = Vec::new();
        for (path, text) in files_in(style).filter_map(inside) {
            desk.write(path, format!("{text}\n"));
            paths.push(path);
        }
        paths.sort_unstable();
        paths
    });
    let mut passes = Passes::new();
    for (name, has_passed) in launcher(&Home {
        desk,
        course,
        solution,
    }) {
        *passes.entry(name).or_insert(true) &= has_passed;
    }
    passes
}

fn in_testat(style: &str, has_reference: bool) -> Value {
    let course = files_in(style).filter_map(|(path, _)| path.strip_prefix("course/"));
    let top: BTreeSet<&str> = course.map(|path| path.split('/').next().unwrap()).collect();
    let reference = if has_reference {
        "reference = '../class/right'"
    } else {
        ""
    };
    let toml = format!("{reference}\n[[suite]]\nsource = {:?}", Vec::from_iter(top));
    let files = style
        .replace("=== course/", "=== exercise/")
        .replace("=== right/", "=== class/right/")
        .replace("=== wrong/", "=== class/wrong/");
    desk_with(&toml, &files).grade("exercise", "class", "out", &[])
}

/// Every second suite is graded without a reference.
fn assert_agreement(framework: &str, least: usize, launcher: Launcher) {
    let paths = fs::read_dir(repo("tests/data/styles")).unwrap();
    let names: BTreeSet<String> = paths
        .map(|path| path.unwrap().file_name().into_string().unwrap())
        .collect();
    let names = Vec::from_iter(names.iter().filter(|name| name.starts_with(framework)));
    assert!(names.len() >= least);
    let mut differences = Vec::new();
    for (index, name) in names.into_iter().enumerate() {
        let style = read(&format!("tests/data/styles/{name}"));
        let results = in_testat(&style, index % 2 == 0);
        for solution in ["right", "wrong"] {
            let expected = at_home(&style, solution, launcher);
            assert!(expected.values().any(|passed| *passed), "{name}");
            assert_eq!(
                expected.values().all(|passed| *passed),
                solution == "right",
                "{name}"
            );
            let cases = named(&results["submissions"], "id", solution)["cases"]
                .as_array()
                .unwrap();
            let outcome = |case: &Value| {
                let own = format!(".{}", case["name"].as_str().unwrap());
                let whole = expected
                    .keys()
                    .find(|whole| format!(".{whole}").ends_with(&own));
                let is_final = !case["points"].is_null();
                (
                    whole.filter(|_| is_final).unwrap_or(&own).clone(),
                    case["verdict"] == "passed",
                )
            };
            let actual: Passes = cases.iter().map(outcome).collect();
            if actual != expected {
                let messages =
                    Vec::from_iter(cases.iter().filter_map(|case| case["message"].as_str()));
                differences.push(format!(
                    "{name}, {solution}:\n{expected:?}\n{actual:?}\n{messages:?}"
                ));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n\n"));
}

#[test]
#[ignore = "needs JUnit"]
fn junit_4_and_testat_agree() {
    assert_agreement("junit4", 8, junit);
}

#[test]
#[ignore = "needs JUnit"]
fn junit_5_and_testat_agree() {
    assert_agreement("junit5", 10, junit);
}

#[test]
#[ignore = "needs Python 3.11, whose unittest names its tests in full"]
fn unittest_and_testat_agree() {
    assert_agreement("unittest", 12, unittest);
}

#[test]
#[ignore = "needs pytest"]
fn pytest_and_testat_agree() {
    assert_agreement("pytest", 14, pytest);
}

#[test]
fn doctest_and_testat_agree() {
    assert_agreement("doctest", 4, doctest);
}
