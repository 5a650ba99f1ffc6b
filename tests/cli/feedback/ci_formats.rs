//! `--format junit`, `github` and `gradescope`.

use assert_cmd::Command;
use serde_json::{Value, json};

use super::{NOISY, checked, checked_with};
use crate::support::{Desk, java, named};

const CASES: &str = r#"case = [
    { name = "passes", contains = ["forged"], points = 0.5 },
    { name = "<fails>, 100%: \"a\"", group = "v1.2", stdout = "plain" },
    { name = "secret", hidden = true, stdout = "plain" },
]"#;

fn noisy() -> Desk {
    let desk = Desk::with_exercise(CASES);
    desk.write("submission/main.py", NOISY);
    desk
}

/// What a Python script prints as JSON, given `xml` on stdin.
fn read_by(python: &str, script: &str, xml: String) -> Value {
    let answer = Command::new(python)
        .args(["-c", script])
        .write_stdin(xml)
        .assert()
        .success();
    serde_json::from_slice(&answer.get_output().stdout).unwrap()
}

#[test]
fn junit_is_well_formed_whatever_the_program_prints() {
    let script = "import json, sys, xml.etree.ElementTree as tree
root = tree.parse(sys.stdin.buffer).getroot()
print(json.dumps([root.get('tests'), root.get('failures'), root.find('.//failure').text]))";
    let read = read_by("python3", script, checked(&noisy(), &["--format", "junit"]));
    assert_eq!((&read[0], &read[1]), (&json!("3"), &json!("2")));
    let text = read[2].as_str().unwrap();
    assert!(
        text.contains("]]> &amp;") && text.contains(r"\u{0}\u{b}\u{c}"),
        "{text}"
    );
}

#[test]
#[ignore = "needs junitparser (Debian: python3-junitparser)"]
fn an_independent_junit_parser_reads_our_xml() {
    let has_parser = |python: &&str| {
        Command::new(python)
            .args(["-c", "import junitparser"])
            .ok()
            .is_ok()
    };
    let python = ["python3", "/usr/bin/python3"]
        .into_iter()
        .find(has_parser)
        .expect("install python3-junitparser");
    let script = "import json, sys, junitparser
report = junitparser.JUnitXml.fromstring(sys.stdin.buffer.read())
print(json.dumps([[case.classname, case.name, [[type(result).__name__, result.type] for result in case.result]]
    for suite in report for case in suite]))";
    let failure = json!([["Failure", "wrong-output"]]);
    assert_eq!(
        read_by(python, script, checked(&noisy(), &["--format", "junit"])),
        json!([
            ["submission.passes", "passes", []],
            ["submission.v1_2", "<fails>, 100%: \"a\"", failure],
            ["submission.secret", "secret", failure],
        ])
    );
}

#[test]
fn github_reads_no_output_as_a_command() {
    let desk = noisy();
    desk.write("summary.md", "earlier step\n");
    let log = checked_with(
        &desk,
        &["--format", "github"],
        &[("GITHUB_STEP_SUMMARY", "summary.md")],
    );
    let token = log
        .lines()
        .next()
        .unwrap()
        .strip_prefix("::stop-commands::")
        .unwrap();
    let (quiet, commands) = log.split_once(&format!("\n::{token}::\n")).unwrap();
    assert!(
        quiet.contains("::error::forged") && !log.contains('\r'),
        "{log}"
    );
    let starts: Vec<_> = commands
        .lines()
        .map(|line| line.split("::").nth(1).unwrap())
        .collect();
    assert_eq!(
        starts,
        [
            "error title=Wrong output%3A <fails>%2C 100%25%3A \"a\"",
            "error title=Hidden cases (only their verdict is shown)",
            "notice title=Test",
        ]
    );
    let summary = desk.read("summary.md");
    assert!(
        summary.starts_with("earlier step\n### 0.5 of 2.5 points"),
        "{summary}"
    );
    assert_eq!(summary.matches("````").count(), 2, "{summary}");
}

#[test]
fn github_annotates_the_file_where_it_lies_in_the_repository() {
    let desk = Desk::with_exercise(CASES);
    desk.write("submission/sheet/src/Main.java", java("int sum = 7"));
    let log = checked(&desk, &["--format", "github"]);
    assert!(
        log.contains(
            "\n::error file=submission/sheet/src/Main.java,line=4,title=Does not compile::"
        ),
        "{log}"
    );
}

#[test]
fn gradescope_gets_a_score_for_each_case_and_plain_text() {
    let results: Value =
        serde_json::from_str(&checked(&noisy(), &["--format", "gradescope"])).unwrap();
    assert_eq!(
        (&results["score"], &results["output_format"]),
        (&json!(0.5), &json!("text"))
    );
    assert_eq!(
        *named(&results["tests"], "name", "secret"),
        json!({
            "name": "secret", "score": 0, "max_score": 1, "status": "failed",
            "output": "Wrong output", "output_format": "text", "visibility": "visible",
        })
    );
}

#[test]
fn an_open_case_is_no_failure_in_any_format() {
    let desk = Desk::with_exercise(CASES);
    desk.write("submission/one.py", "print(1)")
        .write("submission/other.py", "print('plain')");
    assert!(
        checked(&desk, &["--format", "junit"]).contains(r#"skipped="3" failures="0" errors="0""#)
    );
    assert!(!checked(&desk, &["--format", "github"]).contains("::error"));
    let results: Value =
        serde_json::from_str(&checked(&desk, &["--format", "gradescope"])).unwrap();
    assert!(
        results["output"]
            .as_str()
            .unwrap()
            .contains("No final mark yet")
    );
    assert_eq!(results["tests"][0].get("score"), None);
}
