//! Each verdict as a student reads it, in both languages.

use regex::Regex;

use super::checked;
use crate::support::{Desk, java};

const DOUBLING: &str = r#"
    [[case]]
    name = "two"
    stdin = "2\n"
    stdout = "4\n"
    hint = { en = "Double the number.", de = "Verdopple die Zahl." }
"#;

/// One snapshot holds the English text, then the German.
fn in_both_languages(toml: &str, files: &[(&str, &str)]) -> String {
    let desk = Desk::new();
    let title = "title = { en = 'Doubling', de = 'Verdoppeln' }";
    desk.write("exercise/exercise.toml", format!("{title}\n{toml}"));
    for (path, source) in files {
        desk.write(&format!("submission/{path}"), source);
    }
    ["en", "de"]
        .map(|lang| checked(&desk, &["--lang", lang]))
        .join("\n----------\n\n")
}

fn python(toml: &str, source: &str) -> String {
    in_both_languages(toml, &[("main.py", source)])
}

#[test]
fn passed() {
    insta::assert_snapshot!(python(DOUBLING, "print(int(input()) * 2)"));
}

#[test]
fn wrong_output() {
    let cases = r#"case = [
        { name = "two", group = "small", stdin = "2\n", stdout = "4\n", hint = { en = "Double it.", de = "Verdopple sie." } },
        { name = "three", group = "small", stdin = "3\n", stdout = "6\n", points = 0.5 },
        { name = "secret", hidden = true, stdin = "70\n", stdout = "140\n" },
    ]"#;
    insta::assert_snapshot!(python(cases, "print(int(input('Number: ')) * 2)"));
}

#[test]
fn runtime_error() {
    let body = "        Scanner in = new Scanner(System.in);\n        int sum = 0;\n        while (true) {\n            sum += Integer.parseInt(in.nextLine());\n        }";
    insta::assert_snapshot!(in_both_languages(DOUBLING, &[("Main.java", &java(body))]));
}

#[test]
fn timeout_and_skipped() {
    let toml = format!(
        "skip-after-timeouts = 1\nlimits.time = '0.2s'\n{DOUBLING}\n[[case]]\nname = 'later'\nstdout = '0'"
    );
    insta::assert_snapshot!(python(&toml, "while True: pass"));
}

#[test]
fn memory_limit() {
    let toml = format!("limits.memory = '64 MiB'\n{DOUBLING}");
    let source = java("        System.out.println(new int[100_000_000].length);");
    insta::assert_snapshot!(in_both_languages(&toml, &[("Main.java", &source)]));
}

#[test]
fn output_limit() {
    let text = python(
        &format!("limits.output = '1 KiB'\n{DOUBLING}"),
        "while True: print(4)",
    );
    // How far the program got depends on timing.
    insta::assert_snapshot!(Regex::new(r"… \d+").unwrap().replace_all(&text, "… N"));
}

#[test]
fn compile_error() {
    let source = java("        int twice = 4\n        System.out.println(twice);");
    insta::assert_snapshot!(in_both_languages(DOUBLING, &[("Main.java", &source)]));
}

#[test]
fn bad_submission() {
    insta::assert_snapshot!(in_both_languages(
        &format!("[language.java]\n{DOUBLING}"),
        &[("Main.pdf", "%PDF")]
    ));
}

#[test]
fn rule_violation() {
    let rule = "[[rule]]\nname = 'no-break'\nforbid = 'break'";
    insta::assert_snapshot!(python(
        &format!("{DOUBLING}\n{rule}"),
        "while True:\n    print(int(input()) * 2)\n    break\n"
    ));
}

#[test]
fn needs_review() {
    insta::assert_snapshot!(in_both_languages(
        DOUBLING,
        &[("first.py", "print(4)"), ("second.py", "print(5)")]
    ));
}

#[test]
fn internal_error() {
    let language = "[language.own]\nextensions = ['own']\nrun = ['no-such-tool', '{main}']\ninstall = 'install it'";
    insta::assert_snapshot!(in_both_languages(
        &format!("{language}\n{DOUBLING}"),
        &[("main.own", "")]
    ));
}
