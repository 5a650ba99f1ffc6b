//! A canary in every part of a hidden case, and a program that repeats all it gets.

use super::unzipped;
use crate::support::Desk;

const CANARY: &str = "CANARY";
const EXERCISE: &str = r#"
pairs = "data"
# The hidden cases are about CANARY.

[[case]]
name = "open"

[[case]]
name = "paired"
hidden = true
# CANARY stands in data/paired.in.

[[case]]
name = "inline"
hidden = true
stdin = "CANARY in"
stdout = "CANARY out" # CANARY
args = ["CANARY"]
files = ["secret/words.txt"]
hint = "CANARY hint"

[[case]]
name = "crashing"
hidden = true
stdin-file = "secret/crash.txt"
contains = ["CANARY text"]

[[case]]
name = "flooding"
hidden = true
stdin = "CANARY flood"
matches = ["CANARY pattern"]
limits.output = "1 KiB"
"#;
const ECHO: &str = "import sys
text = sys.stdin.read() + ' '.join(sys.argv[1:])
print(text)
print(text, file=sys.stderr)
if 'crash' in text: raise Exception(text)
while 'flood' in text: print(text)
";

fn desk() -> Desk {
    let desk = Desk::with_exercise(EXERCISE);
    for (path, text) in [
        ("data/open.in", "plain"),
        ("data/open.out", "other"),
        ("data/paired.in", "CANARY pair"),
        ("data/paired.out", "CANARY answer"),
        ("secret/words.txt", "CANARY file"),
        ("secret/crash.txt", "CANARY crash"),
        ("solution/main.py", "print('CANARY')"),
        ("notes.md", "CANARY notes"),
    ] {
        desk.write(&format!("exercise/{path}"), text);
    }
    desk.write("class/anna/main.py", ECHO)
        .write("class/zacharias/main.py", "print('of zacharias')");
    desk
}

#[test]
fn no_format_of_check_holds_the_canary() {
    let desk = desk();
    for format in ["text", "json", "junit", "github", "gradescope"] {
        let all_that_is_written = |options: &[&str]| {
            let mut check = desk.testat();
            check
                .args(["check", "exercise", "class/anna", "--format", format])
                .args(options);
            desk.write("summary.md", "");
            let output = check
                .env("GITHUB_STEP_SUMMARY", "summary.md")
                .output()
                .unwrap();
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
                + &desk.read("summary.md")
        };
        let text = all_that_is_written(&[]);
        assert!(
            !text.contains(CANARY) && text.contains("crashing") && text.contains("plain"),
            "{text}"
        );
        assert!(
            all_that_is_written(&["--show-hidden"]).contains("CANARY crash"),
            "{format}"
        );
    }
}

#[test]
fn a_feedback_page_holds_neither_the_canary_nor_another_student() {
    let desk = desk();
    desk.grade("exercise", "class", "out", &[]);
    assert!(desk.read("out/report.html").contains("CANARY crash"));
    desk.testat()
        .args(["export", "out", "--to", "feedback", "--out", "pages.zip"])
        .assert()
        .success();
    let pages = unzipped(&desk.path("pages.zip"));
    let (_, page) = pages
        .iter()
        .find(|(path, _)| path.contains("anna"))
        .unwrap();
    assert!(
        page.contains("crashing") && page.contains("sys.stdin.read()"),
        "{page}"
    );
    assert!(
        !page.contains(CANARY) && !page.contains("zacharias"),
        "{page}"
    );
}

#[test]
fn the_students_bundle_does_not_hold_the_canary() {
    let desk = desk();
    desk.testat()
        .args(["pack", "exercise", "--out", "bundle.zip"])
        .assert()
        .success();
    let files = unzipped(&desk.path("bundle.zip"));
    assert_eq!(
        Vec::from_iter(files.keys()),
        [
            "exercise/data/open.in",
            "exercise/data/open.out",
            "exercise/exercise.toml"
        ]
    );
    assert!(
        files.values().all(|text| !text.contains(CANARY)),
        "{files:?}"
    );
}
